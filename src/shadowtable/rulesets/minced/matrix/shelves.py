"""This chapter in the builder."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Budget, Shelf, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.magic.shelves import allowance
from shadowtable.rulesets.minced.matrix import personas, resonance
from shadowtable.rulesets.minced.matrix.tables import Deck, Program
from shadowtable.rulesets.minced.state import Character, World


def resource_points(world: World, character: Character) -> int:
    settings, build = world.settings, character.build
    return settings.spell_points * max(0, len(build.picked("forms")) - allowance(settings, build))


def budgets(world: World, character: Character) -> list[Budget]:
    if not personas.is_technomancer(character):
        return []
    free = allowance(world.settings, character.build)
    return [Budget("Free Complex Forms", min(free, len(character.build.picked("forms"))), free, forfeit=True)]


def faults(_world: World, character: Character) -> list[str]:
    misplaced = character.build.picked("forms") and not personas.is_technomancer(character)
    return ["Only a technomancer has Complex Forms."] if misplaced else []


def figures(world: World, character: Character) -> list[Item]:
    if not personas.is_technomancer(character):
        return []
    found = stats.stat(world, character, "resonance")
    return [Item("Resonance", str(found.value), explained=found)]


def _describe_form(world: World, _character: Character, pick: Pick) -> Item:
    form = world.settings.row(pick)
    return Item(form.name, f"Force {form.force}", resonance.describe(world, form), origin=form.origin)


def describe_program(world: World, program: Program) -> str:
    helps = (
        program.helps
        and f" Dice {signed(program.dice)} on {world.settings.matrix_actions[program.helps].name}."
    )
    sears = f" {program.biofeedback} more biofeedback with each hit." if program.biofeedback else ""
    return f"{program.about}{helps}{sears}".strip()


def _describe_goods(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    note = (
        f"{row.about} Device Rating {row.rating}, {personas.describe(row)}".strip()
        if isinstance(row, Deck)
        else describe_program(world, row)
    )
    return prices.on_offer(world, character, pick, note)


FORMS: Shelf[World, Character] = Shelf(
    "forms", _describe_form, lambda _, character, _form: personas.is_technomancer(character)
)
DECKS: Shelf[World, Character] = Shelf("decks", _describe_goods, price=prices.for_character)
PROGRAMS: Shelf[World, Character] = Shelf("programs", _describe_goods, price=prices.for_character)

STEP = Step(
    "forms",
    "Complex Forms",
    shelves=(FORMS,),
    applies=lambda _, character: personas.is_technomancer(character) or character.build.picked("forms"),
)
