"""Defences on a sheet."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import pools
from shadowtable.rulesets.minced.core.sheet import stat_tile
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Damage
from shadowtable.rulesets.minced.vocabulary import REPUTATION

IF_ANY = ("mr", "er", "biofeedback", "object_resistance", "concealability", *REPUTATION)


def defences(world: World, character: Character) -> Iterator[Item]:
    yield from (stat_tile(world, character, name) for name in ("hp", "armor"))
    if character.kind.living:
        yield stat_tile(world, character, "dr")
        yield Item("Wound Threshold", str(stats.guard(world, character, Damage.PHYSICAL).threshold))
        yield stat_tile(world, character, "stun_threshold")
        for pool in (pools.dodge(world, character), pools.defend(world, character)):
            yield Item(f"{pool.title} dice", str(pool.dice.value), explained=pool.dice)
    yield from (stat_tile(world, character, name) for name in IF_ANY if stats.value(world, character, name))
