"""The tables that a character picks from, in the builder and in the shop."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced.building import prices, qualities, sheet
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.core import dice_tests, passives
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Element, Legality, Quality, Sign, Ware, Weapon
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

ELEMENTS = {each.value: each.capitalize() for each in Element}
HEADINGS = {
    Sign.POSITIVE: "Positive: cost RP",
    Sign.INTERMEDIATE: "Intermediate: free",
    Sign.NEGATIVE: "Negative: give RP",
}
COMFORTABLE = 3


def ask_quality(ask: Form, world: World, character: Character, pick: Pick) -> Pick:
    """Its level, and what it is taken for."""
    quality: Quality = world.settings.row(pick)
    if quality.levels:
        levels = {str(n): f"{name}: {_points(quality, n)}" for n, name in enumerate(quality.levels, 1)}
        pick = replace(pick, level=int(ask.one("level", "Level", levels, str(pick.level))))
    if quality.names in qualities.CHOSEN:
        label = "Item on credit" if quality.names == "credit" else quality.names.replace("_", " ").capitalize()
        options = _options(world, character, quality.names)
        return replace(pick, option=ask.one("option", label, options, pick.option))
    if quality.names:
        return replace(pick, option=ask.text("option", quality.names.capitalize(), pick.option, most=MAX_NAME))
    return pick


def _points(quality: Quality, level: int) -> str:
    return f"{signed(gain) if (gain := quality.gain(level)) else 0} RP"


def _describe_quality(world: World, character: Character, pick: Pick) -> Item:
    quality: Quality = world.settings.row(pick)
    note = f"{quality.about} {qualities.closed(world.settings, character.build, quality)}".strip()
    if quality.levels and pick not in character.build.picks and pick == Pick(pick.table, pick.key):
        return Item(quality.name, f"from {_points(quality, 1)}", note)
    return Item(qualities.name(world.settings, pick), _points(quality, pick.level), note)


def _options(world: World, character: Character, names: str) -> Mapping[str, str]:
    settings = world.settings
    skills = [row for row in settings.skills.values() if dice_tests.may_learn(character.build, row)]
    match names:
        case "skill" | "vehicle_skill":
            return {row.key: row.name for row in skills if names == "skill" or "driving" in row.kinds}
        case "attribute":
            return ATTRIBUTES | {"edge": "Edge"}
        case "element":
            return {key: label for key, label in ELEMENTS.items() if key != Element.NONE}
        case "skill_group":
            groups = sorted({row.group for row in skills if row.group})
            return {
                each: f"{each.capitalize()}: {', '.join(row.name for row in skills if row.group == each)}"
                for each in groups
            }
        case "spirit":
            return {key: row.name for key, row in settings.spirits.items()}
        case "matrix_action":
            return {key: row.name for key, row in settings.matrix_actions.items() if row.pool}
        case "lifestyle":
            return {key: row.name for key, row in settings.lifestyles.items() if row.level >= COMFORTABLE}
    return {
        f"{table}/{key}": row.name
        for table in settings.tables()
        for key, row in getattr(settings, table).items()
        if getattr(row, "legality", Legality.RESTRICTED) != Legality.RESTRICTED and row.price
    }


def _describe(world: World, character: Character, pick: Pick) -> Item:
    settings, row = world.settings, world.settings.row(pick)
    item, legality = sheet.possession(settings, pick), prices.legality(settings, pick)
    facts = [item.value if pick.table == "armor" else "", "" if legality is Legality.OPEN else legality]
    if isinstance(row, Weapon):
        facts[0] = _weapon_facts(world, character, row)
    elif isinstance(row, Ware):
        facts[0] = f"Essence {passives.essence_cost(settings, character.build, pick).normalize():f}"
        if row.weapon:
            facts.append(arms.damage_code(world, character, settings.weapons[row.weapon]))
    if pounds := getattr(row, "pounds", 0):
        facts.append(f"{pounds} lb")
    if getattr(row, "metal", False):
        facts.append("metal")
    label = f"{item.label} × {pick.count}" if pick.count > 1 else item.label
    note = " · ".join(filter(None, (*facts, item.note)))
    return Item(label, yen(prices.for_character(world, character, pick)), note, origin=row.origin)


def _weapon_facts(world: World, character: Character, weapon: Weapon) -> str:
    settings = world.settings
    facts = (
        *arms.traits(world, character, weapon),
        settings.skills[weapon.skill].name + (f" {signed(weapon.dice)}" if weapon.dice else ""),
        "up to " + settings.modes[weapon.modes[-1]].name.lower() if len(weapon.modes) > 1 else "",
        "used once" if weapon.single_use else counted(weapon.rounds, "round") if weapon.rounds else "",
    )
    return ", ".join(filter(None, facts))


def _levelled(row: Any) -> bool:
    return bool(getattr(row, "levels", 1) > 1)


def _configure(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    row = world.settings.row(pick)
    if _levelled(row):
        pick = replace(pick, level=ask.scale("level", "Level", range(1, row.levels + 1), pick.level))
    return replace(pick, count=ask.number("count", "How many", 1, 99, pick.count)) if pick.count > 1 else pick


def _cannot_buy(world: World, character: Character, pick: Pick) -> str:
    settings, build = world.settings, character.build
    connected = any(build.quality(key) for key in ("restricted-gear", "black-market-pipeline", "made-man"))
    if prices.legality(settings, pick) is Legality.RESTRICTED and not connected:
        return f"{settings.row(pick).name} is restricted: only the GM can find a seller."
    if pick.table != "ware":
        return ""
    if passives.essence_cost(settings, build, pick) >= passives.essence(settings, build):
        return "That would leave no Essence."
    return qualities.ware_refused(settings, build, pick)


def _own_goods(ask: Form, _world: World) -> dict[str, Any]:
    return {
        "price": ask.number("list_price", "Price", 0, 10_000_000),
        "legality": ask.member("legality", "Legality", Legality).value,
        "about": ask.text("about", "What it does"),
    }


def _own_weapon(ask: Form, world: World) -> dict[str, Any]:
    groups = ("firearms", "close combat", "heavy arms", "projectiles")
    skills = (
        row for row in world.settings.skills.values() if row.group in groups or row.key == "exotic_weapon"
    )
    skill = ask.row("skill", "Skill", skills, "pistols")
    melee = skill.group == "close combat" or (skill.key == "exotic_weapon" and ask.switch("melee", "For melee"))
    columns: dict[str, Any] = {"skill": skill.key, "melee": melee, "adds_strength": melee}
    columns["damage"] = ask.number("damage", "DV, on top of half Strength" if melee else "DV", 0, 100, 5)
    columns["element"] = ask.one("element", "Element", ELEMENTS)
    if melee:
        columns["reach"] = ask.scale("reach", "Reach", range(4))
    else:
        modes = {key: row.name for key, row in world.settings.modes.items()}
        columns["modes"] = ask.many("modes", "Firing modes", modes, ["single"])
        columns["rounds"] = ask.number("rounds", "Rounds (0 if they are not counted)", 0, 1000, 10)
        columns["blast"] = ask.number("blast", "Metres of blast (0 for one target)", 0, 100)
        like = {row.key: row for row in world.settings.weapons.values() if row.ranges and not row.natural}
        if like:
            columns["ranges"] = list(
                ask.row("like", "It carries as far as", like.values(), "heavy-pistol").ranges
            )
    return columns | _own_goods(ask, world)


def _own_armor(ask: Form, world: World) -> dict[str, Any]:
    columns = {"armor": ask.number("armor", "Armor", 1, 50, 3), "metal": ask.switch("metal", "Made of metal")}
    return columns | _own_goods(ask, world)


def _own_ware(ask: Form, world: World) -> dict[str, Any]:
    essence = Decimal(ask.number("essence", "Essence, in hundredths", 0, 600, 50)) / 100
    return {"essence": str(essence), "bioware": ask.switch("bioware", "Bioware")} | _own_goods(ask, world)


def _shelf(table: str, invent: Callable[[Form, World], Mapping[str, Any]]) -> Shelf[World, Character]:
    return Shelf(
        table,
        _describe,
        offers=lambda _world, _character, row: not isinstance(row, Weapon) or arms.droppable(row),
        group=lambda row: row.group,
        repeats=lambda _row: table in ("weapons", "gear"),
        asks=_levelled,
        configure=_configure,
        invent=invent,
        price=prices.for_character,
        cannot_buy=_cannot_buy,
    )


WEAPONS, ARMOR = _shelf("weapons", _own_weapon), _shelf("armor", _own_armor)
WARE, GEAR = _shelf("ware", _own_ware), _shelf("gear", _own_goods)


QUALITIES: Shelf[World, Character] = Shelf(
    "qualities",
    _describe_quality,
    asks=lambda row: bool(row.levels or row.names),
    configure=ask_quality,
    group=lambda row: HEADINGS[row.sign],
)
