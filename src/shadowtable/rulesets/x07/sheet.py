"""The character sheet."""

from collections.abc import Iterator
from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07 import aiming, inventory, stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.dice_tests import pool_for
from shadowtable.rulesets.x07.passives import essence_lost
from shadowtable.rulesets.x07.pools import Pool
from shadowtable.rulesets.x07.rows import Armor, Weapon
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PSEUDO_SKILLS, SKILLS, VOCABULARY, label

POSSESSIONS = {
    "Armor and gear": ("armor", "gear"),
    "Ware": ("ware",),
    "Qualities": ("qualities", "traits"),
    "Magic": ("totems", "powers"),
}
MAGICAL = ("sorcery", "conjuring")
POOLS_OF_THINGS = {
    Kind.VEHICLE: ("dodge", "perception", "soak", "driving", "stealth"),
    Kind.STRUCTURE: ("soak",),
}


def sheet(world: World, character: Character, from_chapters: list[Section]) -> list[Section]:
    # Only a vehicle ties one character's pools to another's.
    tied = character.kind is Kind.VEHICLE or character.rig.steering or character.inside
    weapons, pools, *rest = (_sections if tied else _own_sections)(world, character)
    return [section for section in (weapons, pools, *from_chapters, *rest) if section.items]


def _sections(world: World, character: Character) -> list[Section]:
    build = character.build
    tests = [name for name in SKILLS if name not in MAGICAL or build.has("qualities", "magician")]
    trained = [name for name in tests if build.skills.get(name) or character.kind is not Kind.RUNNER]
    pools = POOLS_OF_THINGS.get(character.kind, (*PSEUDO_SKILLS, "soak", *trained))
    return [
        Section("Weapons", tuple(_weapon(world, character, each) for each in aiming.weapons(world, character))),
        Section("Pools", tuple(_pool(world, character, test) for test in pools), "tiles"),
        Section(
            "Untrained", tuple(_pool(world, character, test) for test in tests if test not in trained), "tiles"
        ),
        Section("Attributes", tuple(_attributes(world, character)), "tiles"),
        *(
            Section(
                title,
                tuple(_possession(world.settings, pick) for table in tables for pick in build.picked(table)),
            )
            for title, tables in POSSESSIONS.items()
        ),
    ]


_own_sections = remembered(_sections)


def _dice(pool: Pool) -> str:
    dice = pool.numbers[0].value
    return (f"½d6 + {dice}" if dice else "½d6") if pool.check.henchman else str(dice)


def _pool(world: World, character: Character, test: str) -> Item:
    pool = pool_for(world, character, test)
    note = f"{signed(pool.limit.value)} harder" if pool.limit.value > 0 else ""
    return Item(
        label(test), _dice(pool), note, button=Button(label(test), "test", character.id, {"test": test})
    )


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    pool = aiming.weapon_pool(world, character, weapon)
    traits = [
        inventory.damage_code(world, character, weapon),
        f"short range {weapon.short_range} m" if weapon.ranged else f"reach {weapon.reach}",
        *(["area"] if weapon.area else ["hits add no damage"] if weapon.fixed else []),
    ]
    button = Button(weapon.name, "grenade" if weapon.area else "attack", character.id, {"weapon": weapon.key})
    name = weapon.name + inventory.left(character, weapon)
    return Item(name, pool.summary, ", ".join(traits), origin=weapon.origin_of("damage"), button=button)


def _attributes(world: World, character: Character) -> Iterator[Item]:
    names = {Kind.VEHICLE: ("str", "qui"), Kind.STRUCTURE: ("str",)}.get(character.kind, ATTRIBUTES)
    for name in (*names, "armor"):
        stat = stats.stat(world, character, name)
        yield Item(stat.name, str(stat.value), explained=stat)
    if character.kind is Kind.STRUCTURE:
        return
    initiative = stats.stat(world, character, "initiative")
    yield Item(
        "Initiative",
        f"{initiative.value}+{stats.value(world, character, 'initiative_dice')}d6",
        explained=initiative,
    )
    if character.kind is Kind.RUNNER:
        essence = world.settings.essence - essence_lost(world.settings, character.build)
        yield Item("Essence", str(Decimal(essence.numerator) / essence.denominator))


def _possession(settings: Settings, pick: Pick) -> Item:
    row = settings.row(pick)
    levelled = getattr(row, "levels", 1) > 1 or getattr(row, "levelled", False)
    name = f"{row.name} {pick.level}" if levelled else row.name
    details = [text for text in (VOCABULARY.targets.get(pick.option, pick.option), pick.grade) if text]
    does = [VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers]
    value = signed(row.armor) if isinstance(row, Armor) else f"× {pick.count}" if pick.count > 1 else ""
    return Item(
        f"{name} ({', '.join(details)})" if details else name,
        value,
        row.about or ", ".join(does),
        origin=row.origin,
    )
