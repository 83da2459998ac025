"""What each state forbids. Actions, defences, buttons and tactics all go by this."""

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.health import fatigue, rules
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.stats import Stats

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


def hindrances(world: World, character: Character) -> tuple[Hindrance, ...]:
    if character.dead:
        return (Hindrance("Dead" if character.kind.living else "Destroyed", EVERYTHING),)
    if stats.is_out(world, character):
        cause = character.effect(stats.UNCONSCIOUS)
        return (Hindrance("Knocked out", ALL_BUT_LIFE, bool(cause and cause.secret)),)
    stage = stats.fatigue(world, character) if character.fatigue else 0
    return _while_standing(stats.of(world, character), character.harm.wound, stage)


@kept
def _while_standing(now: Stats, wound: int, stage: int) -> tuple[Hindrance, ...]:
    found, effects = [], {each.key: each for each in now.effects}
    if now.build.kind is Kind.BARRIER:
        found.append(Hindrance("A barrier", ALL_BUT_LIFE))
    elif now.build.kind.digital:
        found.append(Hindrance("In the Matrix", _BY_EFFECT[stats.ONLINE]))
    for key, forbids in _BY_EFFECT.items():
        if effect := effects.get(key):
            found.append(Hindrance(effect.name, forbids, effect.secret))
    if now.settings.wounds_stop_dodging and (felt := now.felt(wound)):
        found.append(Hindrance((rules.injury(felt) or "wounded").capitalize(), Faculty.DEFENCE))
    if stage:
        found.append(Hindrance(fatigue.stage_name(stage).capitalize(), Faculty.DEFENCE))
    return tuple(found)


def can(world: World, character: Character, needs: Faculty) -> bool:
    return not in_the_way(hindrances(world, character), needs)


def can_beat_out_flames(world: World, character: Character) -> bool:
    """It is the one thing that the engulfed can still do with their body."""
    return can(world, character.without(stats.ENGULFED), Faculty.BODY)
