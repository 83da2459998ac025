"""The lists that the builder and the shop pick from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import signed
from shadowtable.rulesets.sr6.building import budget, sheet
from shadowtable.rulesets.sr6.building.rules import ESSENCE, spent_on
from shadowtable.rulesets.sr6.combat.sheet import weapon_line
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Damage, Element, Range, Slot
from shadowtable.rulesets.sr6.vocabulary import EIGHT, SKILLS

Invent = Callable[[Form, World], Mapping[str, Any]]
OPTIONS = {"aptitude": SKILLS, "exceptional-attribute": EIGHT}
WEAPON_SKILLS = ("firearms", "close_combat", "athletics", "exotic_weapons")


def _describe(world: World, _who: Character, pick: Pick) -> Item:
    item, row = sheet.possession(world.settings, pick), world.settings.row(pick)
    cost = yen(budget.price(world.settings, pick)) if hasattr(row, "price") else item.value
    item = replace(item, label=f"{item.label} × {pick.count}" if pick.count > 1 else item.label, value=cost)
    match pick.table:
        case "weapons":
            return replace(item, note=weapon_line(row) + ", plus Strength" * row.adds_strength)
        case "armor":
            return replace(item, note=f"Defense Rating {signed(row.defense)}, {row.slot}")
        case "ware":
            return replace(item, note=f"{row.cost * pick.level} Essence. {item.note}")
        case "qualities":
            return replace(
                item, value=f"{'costs' if row.karma >= 0 else 'gives'} {abs(row.karma * pick.level)} karma"
            )
    return item


def _asks(row: Any) -> bool:
    return getattr(row, "levels", 1) > 1 or row.key in OPTIONS


def _configure(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    if pick.table == "contacts":
        connection = ask.number("connection", "Connection", 1, 12, pick.level)
        return replace(
            pick, level=connection, grade=str(ask.number("loyalty", "Loyalty", 1, 12, budget.loyalty(pick)))
        )
    if getattr(row, "levels", 1) > 1:
        pick = replace(pick, level=ask.scale("level", "Level", range(1, row.levels + 1), pick.level))
    if pick.table == "qualities" and pick.key in OPTIONS:
        pick = replace(pick, option=ask.one("option", "In", OPTIONS[pick.key], pick.option))
    return (
        replace(pick, count=ask.number("count", "How many", 1, 99, pick.count))
        if pick.table == "gear"
        else pick
    )


def _choice(ask: Form, name: str, label: str, options: Any) -> str:
    return ask.one(name, label, {str(each): str(each).replace("_", " ").title() for each in options})


def _goods(ask: Form, _world: World) -> dict[str, Any]:
    return {
        "price": ask.number("list_price", "Price", 0, 10_000_000),
        "availability": ask.number("availability", "Availability", 0, 20),
    }


def _weapon(ask: Form, world: World) -> dict[str, Any]:
    skill = _choice(ask, "skill", "Skill", WEAPON_SKILLS)
    melee = skill == "close_combat"
    columns = {
        "skill": skill,
        "damage": ask.number("damage", "Damage Value", 0, 50, 3),
        "kind": _choice(ask, "kind", "Kind", Damage),
        "element": _choice(ask, "element", "Damage type", Element),
        "status_rating": ask.number("status_rating", "Rating of its status (0 for the net hits)", 0, 99),
        "attack_ratings": [
            ask.number(
                band,
                f"Attack Rating at {band.capitalize()}",
                int(band is Range.CLOSE),
                50,
                8 * (band is Range.CLOSE),
            )
            for band in ([Range.CLOSE] if melee else Range)
        ],
        "adds_strength": melee,
    }
    if not melee:
        modes = ask.many("modes", "Modes", {key: key.upper() for key in ("ss", "sa", "bf", "fa")}, ["ss"])
        columns |= {"modes": modes, "ammo": ask.number("ammo", "Ammunition (0 is not counted)", 0, 500)}
    return columns | _goods(ask, world)


def _armor(ask: Form, world: World) -> dict[str, Any]:
    return {
        "defense": ask.number("defense", "Defense Rating", 0, 20, 2),
        "slot": _choice(ask, "slot", "Slot", Slot),
        **_goods(ask, world),
    }


def _quality(ask: Form, _world: World) -> dict[str, Any]:
    return {
        "karma": ask.number("karma", "Karma it costs (below 0, it gives karma)", -50, 50),
        "about": ask.text("about", "What it does"),
    }


def _just_a_name(_ask: Form, _world: World) -> dict[str, Any]:
    return {}


def _no_essence_left(world: World, who: Character, pick: Pick) -> str:
    build = replace(who.build, picks=(*who.build.picks, pick))
    return "That would leave no Essence." if spent_on(world.settings, build, "ware") >= ESSENCE else ""


def _shelf(table: str, invent: Invent | None = None, **more: Any) -> Shelf[World, Character]:
    return Shelf(table, _describe, configure=_configure, invent=invent, **{"asks": _asks, **more})


def _for_sale(table: str, invent: Invent | None = None, **more: Any) -> Shelf[World, Character]:
    return _shelf(table, invent, price=lambda world, _who, pick: budget.price(world.settings, pick), **more)


QUALITIES = _shelf("qualities", _quality)
WARE = _for_sale("ware", cannot_buy=_no_essence_left)
ARMS = (_for_sale("weapons", _weapon), _for_sale("armor", _armor))
GEAR = (_for_sale("gear", _goods, repeats=lambda _row: True),)
BACKGROUND = (_shelf("knowledge", _just_a_name), _shelf("contacts", _just_a_name, asks=lambda _row: True))
