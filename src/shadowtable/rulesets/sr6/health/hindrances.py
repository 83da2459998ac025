"""What each state forbids. A status does so through the `bars` of its row."""

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import rules
from shadowtable.rulesets.sr6.health.statuses import ACTING
from shadowtable.rulesets.sr6.state import Character, World

DEAD = Hindrance("Dead", EVERYTHING)
UNCONSCIOUS = Hindrance("Unconscious", ALL_BUT_LIFE)
SICK = Hindrance("Too sick to act", ACTING)


def hindrances(world: World, character: Character) -> tuple[Hindrance, ...]:
    own, turn = stats.of(world, character), world.turn(character)
    if character.dead:
        return (DEAD,)
    lasting = (UNCONSCIOUS,) if rules.unconscious(character.monitor, own.sizes) else own.hindrances
    return (*lasting, SICK) if turn and turn.sick else lasting


def stopping(world: World, character: Character, needs: Faculty) -> Hindrance | None:
    return in_the_way(hindrances(world, character), needs)


def able(world: World, character: Character, needs: Faculty = Faculty.BODY) -> bool:
    return not in_the_way(hindrances(world, character), needs)
