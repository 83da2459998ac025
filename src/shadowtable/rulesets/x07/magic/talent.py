"""What a character can do with magic."""

from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.building.rules import essence_lost
from shadowtable.rulesets.x07.magic import rules
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats

MAGIC = "Magic"


def can_work_magic(world: World, character: Character) -> bool:
    return character.build.is_magician and most_force(world, character) > 0


def can_cast(world: World, character: Character) -> bool:
    return can_work_magic(world, character) and bool(character.build.picked("spells"))


def spells(world: World, character: Character) -> list[Spell]:
    return [world.settings.row(pick) for pick in character.build.picked("spells")]


def grade(character: Character) -> int:
    return character.build.initiations.get("magician", 0)


def metamagic(character: Character, key: str) -> int:
    """Their grade, if they have learnt it."""
    return grade(character) if character.build.has("metamagics", key) else 0


def essence(world: World, character: Character) -> int:
    return whole_essence(stats.of(world, character))


@kept
def whole_essence(stats: Stats) -> int:
    return rules.whole_essence(stats.settings, essence_lost(stats.settings, stats.build))


def most_force(world: World, character: Character) -> int:
    return essence(world, character) + grade(character)
