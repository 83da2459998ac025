"""The lists from which a runner picks, in the builder and in the shop."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import inventions, prices, review
from shadowtable.rulesets.x07.building.rules import essence_cost
from shadowtable.rulesets.x07.combat import arms
from shadowtable.rulesets.x07.health.doses import DRUG_SHELF
from shadowtable.rulesets.x07.rigging.design import VEHICLE_SHELF
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Armor, Gear, Power, Quality, Ware, Weapon
from shadowtable.rulesets.x07.vocabulary import NAMED_USES, SENSES, SKILLS, label

RunnerShelf = Shelf[World, Character]
Check = Callable[[Settings, Build], Iterable[str]]

OPTIONS = {
    "use": {use: label(use) for use in NAMED_USES},
    "skill": {name: label(name) for name in SKILLS if name not in review.MAGICAL_SKILLS},
    "sense": {sense: sense.capitalize() for sense in SENSES},
    "vision": {"low-light": "Low-light vision", "infrared": "Infrared vision"},
}


def new_fault(settings: Settings, before: Build, after: Build, *checks: Check) -> str:
    """The first rule that a change in play would break. What was waived before stays so."""
    worse = (fault for check in checks for fault in worsened(check(settings, before), check(settings, after)))
    return next(worse, "")


def out_of_reach(world: World, buyer: Character, pick: Pick) -> str:
    settings, build = world.settings, buyer.build
    rarity, reach = prices.availability(settings, pick, build.ware_access), prices.reach(settings, build)
    if rarity <= reach:
        return ""
    return f"{prices.name(settings, pick)} has availability {rarity}. {buyer.name}'s contacts reach {reach}."


def _sentences(*parts: object) -> str:
    return " ".join(part for part in parts if isinstance(part, str) and part)


def ask_option(ask: Form, world: World, pick: Pick) -> Pick:
    kind = world.settings.row(pick).applies_to
    if kind == "text":
        return replace(pick, option=ask.text("option", "Of what", pick.option, most=40))
    drugs = {key: drug.name for key, drug in world.settings.drugs.items()}
    options: Mapping[str, str] = drugs if kind == "drug" else OPTIONS.get(kind, {})
    return replace(pick, option=ask.one("option", kind.capitalize(), options, pick.option)) if options else pick


def _ask_level(ask: Form, pick: Pick, most: int) -> Pick:
    return (
        replace(pick, level=ask.scale("level", "Level", range(1, most + 1), pick.level)) if most > 1 else pick
    )


def _ask_count(ask: Form, pick: Pick, title: str = "How many") -> Pick:
    return replace(pick, count=ask.number("count", title, 1, max(1000, pick.count), pick.count))


# Qualities and magic


def _quality(world: World, _character: Character, pick: Pick) -> Item:
    row: Quality = world.settings.row(pick)
    return Item(
        prices.name(world.settings, pick), signed(row.points * pick.count), row.about, origin=row.origin
    )


def _spell(world: World, _character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(row.name, f"Drain {row.drain_code}", row.about, origin=row.origin)


def _totem(world: World, _character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(row.name, note=prices.effect(world.settings, pick), origin=row.origin)


def _power(world: World, _character: Character, pick: Pick) -> Item:
    settings = world.settings
    cost = str(prices.power_cost(settings, pick))
    return Item(
        prices.name(settings, pick), cost, prices.effect(settings, pick), origin=settings.row(pick).origin
    )


def _ask_power(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    row: Power = world.settings.row(pick)
    most = max(each.power_level for each in world.settings.campaign_levels.values()) if row.levelled else 1
    return _ask_level(ask, ask_option(ask, world, pick), most)


QUALITIES = RunnerShelf(
    "qualities",
    _quality,
    repeats=lambda row: row.repeatable,
    asks=lambda row: bool(row.applies_to),
    configure=lambda ask, world, _character, pick: ask_option(ask, world, pick),
    invent=inventions.quality,
    group=lambda row: "Qualities" if row.points > 0 else "Handicaps",
)
SPELLS = RunnerShelf("spells", _spell, group=lambda row: str(row.category).capitalize())
TOTEMS = RunnerShelf(
    "totems", _totem, offers=lambda _world, who, _row: not who.build.picked("totems"), title="Totem"
)
POWERS = RunnerShelf(
    "powers",
    _power,
    repeats=lambda row: bool(row.applies_to),
    asks=lambda row: bool(row.applies_to or row.levelled),
    configure=_ask_power,
    invent=inventions.power,
)


# Things that money buys


def _price(world: World, _character: Character, pick: Pick) -> int:
    return prices.price(world.settings, pick)


def _for_sale(world: World, character: Character, pick: Pick, *facts: object) -> Item:
    settings = world.settings
    rarity = f"Availability {prices.availability(settings, pick, character.build.ware_access)}."
    note = _sentences(*facts, prices.effect(settings, pick), rarity)
    return Item(
        prices.name(settings, pick), yen(prices.price(settings, pick)), note, origin=settings.row(pick).origin
    )


def _ware(world: World, character: Character, pick: Pick) -> Item:
    row: Ware = world.settings.row(pick)
    essence = f"Essence {prices.decimal(essence_cost(world.settings, pick))}."
    return _for_sale(
        world, character, pick, essence, row.obvious and "Obvious.", row.permanent and "Permanent."
    )


def ask_ware(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    pick = _ask_level(ask, pick, world.settings.row(pick).levels)
    grade = ask.row("grade", "Grade", world.settings.grades.values(), pick.grade)
    ask.note(grade.about)
    return prices.graded(pick, grade.key)


def _cannot_fit(world: World, buyer: Character, pick: Pick) -> str:
    fitted = replace(buyer.build, picks=(*buyer.build.picks, pick))
    fault = new_fault(world.settings, buyer.build, fitted, review.ware_faults, review.power_faults)
    return out_of_reach(world, buyer, pick) or fault


def _cannot_remove(world: World, owner: Character, pick: Pick) -> str:
    row: Ware = world.settings.row(pick)
    if row.permanent:
        return f"{row.name} is part of the brain or spine, and can never be removed."
    return new_fault(world.settings, owner.build, owner.build.less(pick), review.ware_faults)


def _weapon(world: World, character: Character, pick: Pick) -> Item:
    row: Weapon = world.settings.row(pick)
    facts = f"{arms.traits(world, character, row)}."
    return _for_sale(
        world,
        character,
        pick,
        facts,
        row.size and f"Size {row.size}.",
        row.min_strength and f"Needs Strength {row.min_strength}.",
    )


def _ask_weapon(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    return _ask_count(ask, pick) if world.settings.row(pick).thrown or pick.count > 1 else pick


def _armor(world: World, character: Character, pick: Pick) -> Item:
    row: Armor = world.settings.row(pick)
    points = f"Armor {row.armor if row.suit else signed(row.armor)}."
    return _for_sale(world, character, pick, points, row.hides and f"Hides {row.hides} items.")


def _ask_gear(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    row: Gear = world.settings.row(pick)
    return _ask_count(ask, _ask_level(ask, pick, row.levels), f"How many {row.unit}".strip())


WARE = RunnerShelf(
    "ware",
    _ware,
    repeats=lambda row: row.limb,
    asks=bool,
    configure=ask_ware,
    invent=inventions.ware,
    price=_price,
    cannot_buy=_cannot_fit,
    cannot_sell=_cannot_remove,
    group=lambda row: row.group or ("Bioware" if row.bioware else "Cyberware"),
)
WEAPONS = RunnerShelf(
    "weapons",
    _weapon,
    offers=lambda _world, _character, row: not row.natural,
    repeats=lambda row: row.thrown,
    asks=lambda row: row.thrown,
    configure=_ask_weapon,
    invent=inventions.weapon,
    price=_price,
    cannot_buy=out_of_reach,
    group=lambda row: label(row.skill),
)
ARMOR = RunnerShelf(
    "armor",
    _armor,
    invent=inventions.armor,
    price=_price,
    cannot_buy=out_of_reach,
    group=lambda row: "Suits" if row.suit else "Worn over a suit",
)
GEAR = RunnerShelf(
    "gear",
    _for_sale,
    repeats=bool,
    asks=lambda row: row.levels > 1 or row.used_up or bool(row.unit),
    configure=_ask_gear,
    invent=inventions.gear,
    group=lambda row: row.group or "Other gear",
    price=_price,
    cannot_buy=out_of_reach,
)
VEHICLES = replace(VEHICLE_SHELF, cannot_buy=out_of_reach)
DRUGS = replace(DRUG_SHELF, cannot_buy=out_of_reach)
