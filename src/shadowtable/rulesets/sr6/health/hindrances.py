"""What each state forbids. A status does so through the `bars` of its row."""

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import rules
from shadowtable.rulesets.sr6.health.statuses import ACTING
from shadowtable.rulesets.sr6.state import Character, World

DEAD = Hindrance("Dead", EVERYTHING)
UNCONSCIOUS = Hindrance("Unconscious", ALL_BUT_LIFE)
WRECKED = Hindrance("Wrecked", ALL_BUT_LIFE)
DISRUPTED = Hindrance("Disrupted", ALL_BUT_LIFE)
CRASHED = Hindrance("Crashed", ALL_BUT_LIFE)
SICK = Hindrance("Too sick to act", ACTING)
IN_AGONY = Hindrance("In agony", ACTING)
ANY_ACTION = Faculty.BODY | Faculty.MAGIC | Faculty.MATRIX


def _when_full(character: Character) -> Hindrance:
    if character.build.force:
        return CRASHED if character.digital else DISRUPTED
    return WRECKED if character.machine else UNCONSCIOUS


def hindrances(world: World, character: Character) -> tuple[Hindrance, ...]:
    own, turn = stats.of(world, character), world.turn(character)
    if character.dead:
        return (DEAD,)
    lasting = (_when_full(character),) if rules.unconscious(character.monitor, own.sizes) else own.hindrances
    if own.phantom_boxes and rules.unconscious(
        rules.as_felt(character.monitor, own.sizes, own.phantom_boxes), own.sizes
    ):
        lasting = (*lasting, IN_AGONY)
    return (*lasting, SICK) if turn and turn.sick else lasting


def stopping(world: World, character: Character, needs: Faculty) -> Hindrance | None:
    return in_the_way(hindrances(world, character), needs)


def able(world: World, character: Character, needs: Faculty = Faculty.BODY) -> bool:
    return not in_the_way(hindrances(world, character), needs)


def idling(world: World, character: Character) -> Hindrance | None:
    """What keeps them from any action at all, in the flesh, on the astral or in the Matrix."""
    for each in hindrances(world, character):
        if ANY_ACTION in each.forbids:
            return each
    return None
