"""What each state forbids."""

from shadowtable.engine.faculties import ALL_BUT_LIFE, EVERYTHING, Hindrance
from shadowtable.rulesets.x07 import injury, stats
from shadowtable.rulesets.x07.state import Character, World


def hindrances(world: World, character: Character) -> list[Hindrance]:
    if character.dead:
        return [Hindrance("Dead", EVERYTHING)]
    if injury.is_dying(world, character):
        return [Hindrance("Dying", ALL_BUT_LIFE)]
    if stats.is_out(world, character):
        return [Hindrance(injury.FALLEN.get(character.kind, "unconscious").capitalize(), ALL_BUT_LIFE)]
    return []
