"""What each state forbids. A status does so through the `bars` of its row."""

from functools import reduce
from operator import or_

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Bar

ACTING = Faculty.BODY | Faculty.MAGIC | Faculty.MATRIX | Faculty.MOVEMENT | Faculty.EXERTION
BARRED = {
    Bar.ACTIONS: ACTING,
    Bar.DEFENSE: Faculty.DEFENCE,
    Bar.MOVING: Faculty.MOVEMENT | Faculty.EXERTION,
    Bar.SPRINTING: Faculty.EXERTION,
}
SICK = Hindrance("Too sick to act", ACTING)


def hindrances(world: World, character: Character) -> tuple[Hindrance, ...]:
    turn, lasting = world.turn(character), _lasting(world, character)
    return (*lasting, SICK) if turn and turn.sick else lasting


@remembered
def _lasting(world: World, character: Character) -> tuple[Hindrance, ...]:
    if character.dead:
        return (Hindrance("Dead", EVERYTHING),)
    if stats.is_out(world, character):
        return (Hindrance("Unconscious", ALL_BUT_LIFE),)
    # What is no secret comes first, so that it is the reason given.
    return tuple(
        Hindrance(effect.name, reduce(or_, barred), effect.secret)
        for effect in sorted(character.effects, key=lambda each: each.secret)
        if (barred := [faculty for bar, faculty in BARRED.items() if statuses.barring([effect], bar)])
    )


def stopping(world: World, character: Character, needs: Faculty) -> Hindrance | None:
    return in_the_way(found, needs) if (found := hindrances(world, character)) else None


def able(world: World, character: Character, needs: Faculty = Faculty.BODY) -> bool:
    return not ((found := hindrances(world, character)) and in_the_way(found, needs))
