"""This chapter in the builder and the shop."""

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.rigging.tables import Drone
from shadowtable.rulesets.minced.state import Character, World

MOST_OF_A_MODEL = 20


def summary(world: World, model: Drone) -> str:
    armed = f", {world.settings.weapons[model.weapon].name}" if model.weapon else ""
    return f"HP {model.hp}, Armor {model.armor}, autopilot {model.autopilot}, Firewall {model.firewall}{armed}"


def _count(ask: Form, _world: World, _character: Character, pick: Pick) -> Pick:
    return replace(pick, count=ask.number("count", "How many", 1, MOST_OF_A_MODEL, pick.count))


def _is_out(world: World, character: Character, pick: Pick) -> str:
    in_store = garage.stowed(world, character).get(pick.key, 0)
    return "Stow it first." if in_store < pick.count else ""


def _describe(world: World, character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return prices.on_offer(world, character, pick, f"{row.about} {summary(world, row)}".strip())


DRONES: Shelf[World, Character] = Shelf(
    "drones",
    _describe,
    repeats=lambda _: True,
    configure=_count,
    price=prices.for_character,
    cannot_sell=_is_out,
    group=lambda row: row.group,
)
