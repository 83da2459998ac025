"""What each state forbids. Actions, defences, buttons and tactics all go by this."""

from collections.abc import Iterator

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.state import Character, World

SURPRISED, HELPLESS = "surprised", "helpless"
STANDING_BY = "standing-by"
"""The effect on a drone or the like that takes no turns of its own."""

_FLESH = Faculty.BODY | Faculty.DEFENCE
_BY_EFFECT = {
    SURPRISED: _FLESH | Faculty.MAGIC | Faculty.MATRIX,
    stats.ENGULFED: _FLESH | Faculty.MAGIC | Faculty.MATRIX,
    stats.PROJECTING: _FLESH | Faculty.MATRIX,
    stats.ONLINE: _FLESH | Faculty.MAGIC,
    stats.JUMPED_IN: _FLESH | Faculty.MAGIC,
    STANDING_BY: Faculty.BODY | Faculty.MIND,
    HELPLESS: Faculty.DEFENCE,
}


@remembered
def hindrances(world: World, character: Character) -> tuple[Hindrance, ...]:
    if character.dead:
        return (Hindrance("Dead" if character.kind.living else "Destroyed", EVERYTHING),)
    if stats.is_out(world, character):
        cause = character.effect(stats.UNCONSCIOUS)
        return (Hindrance("Knocked out", ALL_BUT_LIFE, bool(cause and cause.secret)),)
    return tuple(_while_standing(world, character))


def _while_standing(world: World, character: Character) -> Iterator[Hindrance]:
    if character.kind is Kind.BARRIER:
        yield Hindrance("A barrier", ALL_BUT_LIFE)
    elif not stats.tangible(character):
        yield Hindrance("In the Matrix", _BY_EFFECT[stats.ONLINE])
    for key, forbids in _BY_EFFECT.items() if character.effects else ():
        if effect := character.effect(key):
            yield Hindrance(effect.name, forbids, effect.secret)
    if world.settings.wounds_stop_dodging and stats.wound(world, character):
        yield Hindrance((injury.injury(world, character) or "wounded").capitalize(), Faculty.DEFENCE)
    if character.fatigue:
        yield Hindrance(fatigue.stage_name(stats.fatigue(world, character)).capitalize(), Faculty.DEFENCE)


def can(world: World, character: Character, needs: Faculty) -> bool:
    found = hindrances(world, character)
    return not found or in_the_way(found, needs) is None


def can_beat_out_flames(world: World, character: Character) -> bool:
    """It is the one thing that the engulfed can still do with their body."""
    return can(world, character.without(stats.ENGULFED), Faculty.BODY)
