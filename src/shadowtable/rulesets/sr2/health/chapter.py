"""How wounds join the table."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted, EffectSet, Fell, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.health import fatigue, glance, healing, hindrances, injury, moves

CHAPTER = Chapter(
    Actions.of(injury.action, fatigue.action, healing.action),
    [
        on_character(Fell, stage.let_go),
        on_character(EffectSet, injury.follow_stability),
        on_character(EffectLifted, injury.follow_stability),
    ],
    moves=moves.moves,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=lambda _world, character: stats.is_out(character),
    damage=lambda who: who.monitor.physical + who.monitor.stun + who.monitor.overflow,
    hindrances=hindrances.hindrances,
    mark=injury.mark,
)
