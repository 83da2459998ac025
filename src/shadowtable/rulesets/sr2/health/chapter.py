"""How wounds join the table."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectLifted,
    EffectSet,
    Fell,
    FightEnded,
    TimePassed,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.health import (
    bills,
    care,
    fatigue,
    glance,
    healing,
    hindrances,
    injury,
    mending,
    moves,
    sheet,
)

CHAPTER = Chapter(
    Actions.of(injury.action, fatigue.action, healing.action, care.action),
    [
        on_character(Fell, stage.let_go),
        on_character(EffectSet, injury.follow_stability),
        on_character(EffectLifted, injury.follow_stability),
        on(TimePassed, mending.mend),
        on_any(FightEnded, bills.after_a_fight),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=lambda _world, character: stats.is_out(character),
    damage=lambda who: who.monitor.physical + who.monitor.stun + who.monitor.overflow + who.persona.boxes,
    hindrances=hindrances.hindrances,
    mark=injury.mark,
)
