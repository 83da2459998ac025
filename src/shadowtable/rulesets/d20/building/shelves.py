"""What is picked from a list: talents, feats and goods, from the tables or of one's own."""

from dataclasses import replace
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import listed
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import KEEN, KIT
from shadowtable.rulesets.d20.building import prerequisites, review, rules
from shadowtable.rulesets.d20.building.sheet import possession
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.core.traits import free_knacks
from shadowtable.rulesets.d20.magic.tables import Spell
from shadowtable.rulesets.d20.rigging.tables import Vehicle
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import ARMOR_KINDS, CLOTHING, TREES, WEAPON_GROUPS, Implant, Knack, Weapon
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VEHICLE_SKILLS, Harm


def _describe(world: World, who: Character, pick: Pick) -> Item:
    settings, row = world.settings, world.settings.row(pick)
    item = possession(settings, pick)
    if pick.table in review.SHOP:
        untrained = getattr(row, "group", CLOTHING) not in (CLOTHING, *stats.of(world, who).proficiencies)
        return replace(
            item,
            label=f"{item.label} {item.value}".strip(),
            value="from the class" if pick.grade == KIT else yen(review.price(world, who, pick)),
            note=item.note + " Not proficient." * untrained,
        )
    if pick.table == "spells":
        return item
    bonus = pick.table == "feats" and pick.key in review.bonus_feat_list(settings, who.build)
    lacking = list(prerequisites.unmet(settings, who.build, row))
    return replace(
        item,
        value=" ".join(filter(None, (item.value, "class list" * bonus, "core ability" * row.core))),
        note=item.note + (f" Needs {listed(lacking)}." if lacking else ""),
    )


def is_open_to(world: World, who: Character, row: Knack) -> bool:
    settings, build = world.settings, who.build
    if not row.offered or row.tree not in prerequisites.open_trees(settings, build):
        return False
    if (row.teaches and set(row.teaches) <= stats.of(world, who).proficiencies) or (
        row.chooses and not options_of(world, who, row)
    ):
        return False
    return row.repeats or all(pick.key != row.key for pick in free_knacks(settings, build))


def options_of(world: World, who: Character, row: Knack, had: str = "") -> dict[str, str]:
    """What a talent or a feat may still apply to."""
    own = stats.of(world, who)
    trained = [key for key in VEHICLE_SKILLS if key in own.skills] or VEHICLE_SKILLS
    names, taken = {
        "weapon-group": (WEAPON_GROUPS, own.proficiencies),
        "save": (ABILITIES, own.saves),
        "vehicle-skill": ({key: world.settings.skills[key].name for key in trained}, ()),
    }[row.chooses]
    return {key: name for key, name in names.items() if key == had or key not in taken}


def configure_knack(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    if row.chooses:
        return replace(
            pick, option=ask.one("group", "In", options_of(world, who, row, pick.option), pick.option)
        )
    return (
        replace(pick, count=ask.number("count", "Times taken", 1, rules.HIGHEST, pick.count))
        if pick.count > 1
        else pick
    )


def _comes_in_numbers(row: Any) -> bool:
    return any(getattr(row, column, False) for column in ("thrown", "used_up", "box"))


def _asks(row: Any) -> bool:
    return bool(
        _comes_in_numbers(row)
        or getattr(row, "levels", 1) > 1
        or getattr(row, "bladed", False)
        or getattr(row, "makes", ())
    )


def _configure_goods(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    if pick.grade == KIT:
        ask.note("It comes with the class, and is changed under Class equipment.")
        return pick
    if isinstance(row, Implant) and row.levels > 1:
        pick = replace(pick, level=ask.scale("level", "Level", range(1, row.levels + 1), pick.level))
    if isinstance(row, Weapon) and row.makes:
        makes = {"": "Any"} | {each: each for each in row.makes}
        pick = replace(pick, option=ask.one("make", "Make", makes, pick.option))
    elif isinstance(row, Weapon) and row.bladed:
        keen = ask.switch("keen", f"{KEEN}: +1 damage, for {yen(review.KEEN_PRICE)}", pick.option == KEEN)
        pick = replace(pick, option=KEEN * keen)
    if _comes_in_numbers(row) or pick.count > 1:
        usual = pick.count if pick.count > 1 else getattr(row, "box", 0) or 1
        pick = replace(pick, count=ask.number("count", "How many", 1, 9999, usual))
    return pick


def _cannot_implant(world: World, who: Character, pick: Pick) -> str:
    if pick.table != "implants":
        return ""
    own = stats.unaffected(world.settings, replace(who.build, picks=(*who.build.picks, pick)))
    deadly = own.excess_strain and own.excess_strain + who.exhaustion >= stats.FATAL
    return f"Strain {own.strain} against a limit of {own.strain_limit} would kill {who.name}." if deadly else ""


def _heading(row: Any) -> str:
    if isinstance(row, Vehicle):
        return "Drones" if row.skill == "drone-pilot" else "Vehicles"
    return str((WEAPON_GROUPS | ARMOR_KINDS).get(getattr(row, "group", "")) or row.heading)


def _own_knack(ask: Form, _world: World) -> dict[str, Any]:
    return {"about": ask.text("about", "What it does")}


def _own_gear(ask: Form, _world: World) -> dict[str, Any]:
    price, weight = ask.number("cost", "List price", 0, 10**8), ask.number("weight", "Weight in lb", 0, 10_000)
    return {"price": price, "weight": weight, "about": ask.text("about", "What it is")}


def _own_armor(ask: Form, world: World) -> dict[str, Any]:
    figures = {
        "group": ask.one("group", "Group", ARMOR_KINDS, "light"),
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
        "harm": ask.member("harm", "Kind of damage", Harm).value,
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


def _own_implant(ask: Form, _world: World) -> dict[str, Any]:
    strain, price = ask.number("strain", "Strain", 0, 50, 1), ask.number("cost", "List price", 0, 10**8)
    return {"strain": strain, "price": price, "about": ask.text("about", "What it does")}


def knacks(table: str) -> Shelf[World, Character]:
    return Shelf(
        table,
        _describe,
        offers=is_open_to,
        repeats=lambda row: row.repeats,
        asks=lambda row: bool(row.chooses),
        configure=configure_knack,
        invent=_own_knack,
        group=lambda row: TREES[row.tree] if table == "talents" else "",
    )


def goods(table: str) -> Shelf[World, Character]:
    return Shelf(
        table,
        _describe,
        offers=lambda _world, _who, row: not getattr(row, "built_in", False),
        repeats=lambda row: bool(row.replaces) if table == "implants" else table != "armor",
        asks=_asks,
        configure=_configure_goods,
        invent={"weapons": _own_weapon, "armor": _own_armor, "gear": _own_gear, "implants": _own_implant}.get(
            table
        ),
        price=review.price,
        cannot_buy=_cannot_implant,
        group=_heading,
    )


def can_learn(world: World, who: Character, spell: Spell) -> bool:
    return spell.learned and spell.cost <= stats.of(world, who).proficiency


SPELLS = Shelf[World, Character](
    "spells", _describe, offers=can_learn, group=lambda row: f"Magnitude {row.cost}" if row.cost else "At will"
)
