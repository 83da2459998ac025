"""What is picked from a list: talents, feats and goods, from the tables or of one's own."""

from dataclasses import replace
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.building import review, rules
from shadowtable.rulesets.d20.building.sheet import possession
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.core.traits import class_proficiencies, free_knacks
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import ARMOR_GROUPS, WEAPON_GROUPS, Harm, Knack


def _describe(world: World, who: Character, pick: Pick) -> Item:
    item = possession(world.settings, pick)
    if pick.table in review.SHOP:
        group = getattr(world.settings.row(pick), "group", "")
        untrained = ", not proficient" if group and group not in stats.of(world, who).proficiencies else ""
        return replace(
            item,
            label=f"{item.label} {item.value}".strip(),
            value=yen(review.price(world, who, pick)),
            note=item.note + untrained,
        )
    bonus = pick.table == "feats" and pick.key in review.bonus_feat_list(world.settings, who.build)
    return replace(item, value=" ".join(filter(None, (item.value, "class list" * bonus))))


def is_open_to(world: World, who: Character, row: Knack) -> bool:
    return row.repeats or all(pick.key != row.key for pick in free_knacks(world.settings, who.build))


def configure_knack(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    if pick.key != "weapon-training":
        return (
            replace(pick, count=ask.number("count", "Times taken", 1, rules.HIGHEST, pick.count))
            if pick.count > 1
            else pick
        )
    known = class_proficiencies(world.settings, who.build) | stats.of(world, who).proficiencies - {pick.option}
    groups = {key: name for key, name in WEAPON_GROUPS.items() if key not in known}
    return replace(pick, option=ask.one("group", "Weapon group", groups, pick.option))


def _count(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    several = getattr(world.settings.row(pick), "thrown", False) or pick.count > 1
    return replace(pick, count=ask.number("count", "How many", 1, 999, pick.count)) if several else pick


def _own_knack(ask: Form, _world: World) -> dict[str, Any]:
    return {"about": ask.text("about", "What it does")}


def _own_gear(ask: Form, _world: World) -> dict[str, Any]:
    return {"price": ask.number("cost", "List price", 0, 10**8), "about": ask.text("about", "What it is")}


def _own_armor(ask: Form, world: World) -> dict[str, Any]:
    figures = {
        "group": ask.one("group", "Group", ARMOR_GROUPS),
        "ac": ask.number("ac", "AC, or a shield's bonus", 0, 30, 11),
    }
    return figures | {"ballistic": ask.number("ballistic", "Ballistic Hardness", 0, 30)} | _own_gear(ask, world)


def _own_weapon(ask: Form, world: World) -> dict[str, Any]:
    group, damage = ask.one("group", "Group", WEAPON_GROUPS), ask.text("damage", "Damage dice", "1d6", most=40)
    try:
        damage_dice(damage)
    except InputError as error:
        ask.mark(str(error))
        damage = "1d6"
    own: dict[str, Any] = {
        "group": group,
        "damage": damage,
        "harm": ask.one("harm", "Kind of damage", {each.value: each.capitalize() for each in Harm}),
    }
    if feet := ask.number("normal_range", "Normal range in feet (0 for melee)", 0, 10_000):
        own |= {
            "normal_range": feet,
            "long_range": ask.number("long_range", "Long range", feet, 50_000, 3 * feet),
            "rounds": ask.number("rounds", "Rounds", 0, 1000),
            "radius": ask.number("radius", "Blast radius", 0, 1000),
            "autofire": ask.switch("autofire", "Autofire"),
        }
    else:
        own |= {
            "finesse": ask.switch("finesse", "Finesse"),
            "two_handed": ask.switch("two_handed", "Two-handed"),
        }
    return own | _own_gear(ask, world)


def knacks(table: str) -> Shelf[World, Character]:
    return Shelf(
        table,
        _describe,
        offers=is_open_to,
        repeats=lambda row: row.repeats,
        asks=lambda row: row.key == "weapon-training",
        configure=configure_knack,
        invent=_own_knack,
    )


def goods(table: str) -> Shelf[World, Character]:
    invent = {"weapons": _own_weapon, "armor": _own_armor, "gear": _own_gear}[table]
    return Shelf(
        table,
        _describe,
        repeats=lambda _: table != "armor",
        asks=lambda row: getattr(row, "thrown", False),
        configure=_count,
        invent=invent,
        price=review.price,
    )
