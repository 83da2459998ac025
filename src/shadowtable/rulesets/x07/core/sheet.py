"""The pools on a sheet."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.core.dice_tests import pool_for
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.vocabulary import SKILLS, label

MAGICAL = ("sorcery", "conjuring")
SECRET = ("perception", "stealth", "defiance")


POOLS_OF_THINGS = {Kind.VEHICLE: ("perception", "driving", "stealth"), Kind.STRUCTURE: ()}


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    own = stats.of(world, character)
    tests = POOLS_OF_THINGS.get(character.kind, ("perception", "defiance", *_skills(own).trained))
    defences = _pools(world, character, ("soak",) if character.kind is Kind.STRUCTURE else ("dodge", "soak"))
    return [
        Section("In a fight", (*defences, *_figures(own)), "tiles"),
        Section("Pools", tuple(_pools(world, character, tests)), "tiles"),
    ]


@kept
def _figures(own: Stats) -> list[Item]:
    armor, initiative = own.stat("armor"), own.stat("initiative")
    speed = Item("Initiative", f"{initiative.value}+{own.values['initiative_dice']}d6", explained=initiative)
    return [Item("Armor", str(armor.value), explained=armor), *[speed] * (own.build.kind is not Kind.STRUCTURE)]


def secret_pools(world: World, character: Character) -> list[Item]:
    return [
        replace(
            tile, button=Button(tile.label, "ask-test", "", {"test": test, "who": character.id, "secret": "on"})
        )
        for test, tile in zip(SECRET, _pools(world, character, SECRET), strict=True)
    ]


def untrained(world: World, character: Character) -> Section:
    """Seldom needed, so it goes far down the sheet."""
    tests = _skills(stats.of(world, character)).untrained
    return Section("Untrained", tuple(_pools(world, character, tests)), "tiles")


class _Skills(NamedTuple):
    trained: list[str]
    untrained: list[str]


@kept
def _skills(own: Stats) -> _Skills:
    build = own.build
    known = [name for name in SKILLS if name not in MAGICAL or build.is_magician]
    trained = [name for name in known if build.skills.get(name) or build.kind is not Kind.RUNNER]
    return _Skills(trained, [name for name in known if name not in trained])


def _pools(world: World, character: Character, tests: Iterable[str]) -> Iterator[Item]:
    own, linked = stats.of(world, character), pools.is_linked(world, character)
    wounds = stats.wounds(world, character)
    for test in tests:
        if linked or test == "soak":
            pool = pool_for(world, character, test)
            yield _tile(stats.of(world, pool.who), character.id, test, pool.dice, pool.limit)
        else:
            yield _own_skill(own, wounds, character.id, test)


@kept
def _own_skill(roller: Stats, wounds: int, character: str, test: str) -> Item:
    _title, dice, limit = pools.own_skill(roller, wounds, test)
    return _tile(roller, character, test, dice, limit)


def _tile(roller: Stats, character: str, test: str, dice: Explained, limit: Explained) -> Item:
    rolled = pools.as_rolled(roller.settings, dice, limit)[0].value
    shown = (f"½d6 + {rolled}" if rolled else "½d6") if roller.build.kind is Kind.HENCHMAN else str(rolled)
    note = f"{signed(limit.value)} harder" if limit.value > 0 else ""
    return Item(label(test), shown, note, button=Button(label(test), "test", character, {"test": test}))
