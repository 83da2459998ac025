"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted, FightEnded, TimePassed, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core.events import RoundEnded
from shadowtable.rulesets.x07.health import doses, glance, healing, hindrances, injury, moves, sheet
from shadowtable.rulesets.x07.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(injury.action, healing.action, doses.action),
    listeners=[
        on(TimePassed, injury.regenerate_over),
        on_any(RoundEnded, injury.queue_regeneration),
        on_character(EffectLifted, injury.bleed_again),
        on_any(FightEnded, injury.leave_wounds),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=stats.is_out,
    damage=lambda who: who.monitor.physical + who.monitor.stun + who.monitor.overflow,
    hindrances=hindrances.hindrances,
    mark=injury.mark,
)
