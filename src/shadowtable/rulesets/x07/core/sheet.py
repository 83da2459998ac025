"""The pools on a sheet."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core.dice_tests import pool_for
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.vocabulary import PSEUDO_SKILLS, SKILLS, label

MAGICAL = ("sorcery", "conjuring")


POOLS_OF_THINGS = {
    Kind.VEHICLE: ("dodge", "perception", "soak", "driving", "stealth"),
    Kind.STRUCTURE: ("soak",),
}


def sheet(world: World, character: Character) -> list[Section]:
    tests = POOLS_OF_THINGS.get(character.kind, (*PSEUDO_SKILLS, "soak", *_skills(character, trained=True)))
    return [Section("Pools", tuple(_pool(world, character, test) for test in tests), "tiles")]


def untrained(world: World, character: Character) -> Section:
    """Seldom needed, so it goes far down the sheet."""
    return Section(
        "Untrained", tuple(_pool(world, character, test) for test in _skills(character, trained=False)), "tiles"
    )


def _skills(character: Character, *, trained: bool) -> list[str]:
    build = character.build
    known = (name for name in SKILLS if name not in MAGICAL or build.is_magician)
    return [name for name in known if trained == bool(build.skills.get(name) or build.kind is not Kind.RUNNER)]


def _dice(pool: Pool) -> str:
    dice = pool.numbers[0].value
    return (f"½d6 + {dice}" if dice else "½d6") if pool.check.henchman else str(dice)


def _pool(world: World, character: Character, test: str) -> Item:
    pool = pool_for(world, character, test)
    note = f"{signed(pool.limit.value)} harder" if pool.limit.value > 0 else ""
    return Item(
        label(test), _dice(pool), note, button=Button(label(test), "test", character.id, {"test": test})
    )
