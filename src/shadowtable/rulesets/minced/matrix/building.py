"""This chapter in the builder."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Budget, Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.magic.building import allowance, price
from shadowtable.rulesets.minced.matrix import fleet, personas, resonance
from shadowtable.rulesets.minced.matrix.tables import Deck, Drone
from shadowtable.rulesets.minced.rows import Legality
from shadowtable.rulesets.minced.state import Character, World

MOST_OF_A_MODEL = 20


def resource_points(world: World, character: Character) -> int:
    settings, build = world.settings, character.build
    return settings.spell_points * max(0, len(build.picked("forms")) - allowance(settings, build))


def budgets(world: World, character: Character) -> list[Budget]:
    if not personas.is_technomancer(character):
        return []
    free = allowance(world.settings, character.build)
    return [Budget("Free Complex Forms", min(free, len(character.build.picked("forms"))), free)]


def faults(_world: World, character: Character) -> list[str]:
    misplaced = character.build.picked("forms") and not personas.is_technomancer(character)
    return ["Only a technomancer has Complex Forms."] if misplaced else []


def figures(world: World, character: Character) -> list[Item]:
    if not personas.is_technomancer(character):
        return []
    found = stats.stat(world, character, "resonance")
    return [Item("Resonance", str(found.value), explained=found)]


def summary(world: World, model: Drone) -> str:
    armed = f", {world.settings.weapons[model.weapon].name}" if model.weapon else ""
    return f"HP {model.hp}, Armor {model.armor}, autopilot {model.autopilot}, Firewall {model.firewall}{armed}"


def _describe_form(world: World, _character: Character, pick: Pick) -> Item:
    form = world.settings.row(pick)
    return Item(form.name, f"Force {form.force}", resonance.describe(world, form), origin=form.origin)


def _describe_goods(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    note = row.about
    if isinstance(row, Drone):
        note = summary(world, row)
    elif isinstance(row, Deck):
        note = f"Device Rating {row.rating}, {personas.describe(row)}"
    legality = "" if row.legality is Legality.OPEN else f" ({row.legality})"
    name = row.name + (f" × {pick.count}" if pick.count > 1 else "")
    return Item(name, yen(price(world, character, pick)), note + legality, origin=row.origin)


def _count(ask: Form, _world: World, _character: Character, pick: Pick) -> Pick:
    return replace(pick, count=ask.number("count", "How many", 1, MOST_OF_A_MODEL, pick.count))


def _is_out(world: World, character: Character, pick: Pick) -> str:
    in_store = fleet.stowed(world, character).get(pick.key, 0)
    return "Stow it first." if in_store < pick.count else ""


FORMS: Shelf[World, Character] = Shelf(
    "forms", _describe_form, lambda _, character, _form: personas.is_technomancer(character)
)
DECKS: Shelf[World, Character] = Shelf("decks", _describe_goods, price=price)
PROGRAMS: Shelf[World, Character] = Shelf("programs", _describe_goods, price=price)
DRONES: Shelf[World, Character] = Shelf(
    "drones", _describe_goods, repeats=lambda _: True, configure=_count, price=price, cannot_sell=_is_out
)
STEPS: tuple[Step[World, Character], ...] = (
    Step(
        "forms",
        "Complex Forms",
        shelves=(FORMS,),
        applies=lambda _, character: personas.is_technomancer(character) or character.build.picked("forms"),
    ),
    Step("electronics", "Decks and drones", shelves=(DECKS, PROGRAMS, DRONES)),
)
