"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectLifted,
    EffectSet,
    Fell,
    FightEnded,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core.events import Marked, TurnEnded
from shadowtable.rulesets.minced.health import (
    by_hand,
    doses,
    elements,
    glance,
    hazards,
    healing,
    hindrances,
    injury,
)

CHAPTER = Chapter(
    Actions.of(hazards.action, healing.action, doses.action, injury.action),
    [
        on_character(TurnBegan, elements.turn_begins),
        on_character(TurnEnded, elements.turn_ends),
        on_character(Fell, elements.leave_the_dead),
        on_any(FightEnded, elements.outlast_the_fight),
        on(EffectSet, injury.effects_changed),
        on(EffectLifted, injury.effects_changed),
        on(Marked, by_hand.mark),
    ],
    moves=healing.moves,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=stats.is_out,
    damage=lambda who: who.harm.hp_lost,
    hindrances=hindrances.hindrances,
    mark=lambda scene, character, track, marked: scene.tell(Marked(character.id, track, marked)),
)
