"""How wounds and recovery join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Bought, EffectSet, TurnBegan, on, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.health import (
    by_hand,
    dying,
    glance,
    healing,
    hindrances,
    moves,
    reeling,
    replacements,
    sheet,
    tactics,
)
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(reeling.action, healing.action, dying.action, by_hand.action),
    [
        on_character(TurnBegan, reeling.turn_begins),
        on_character(TurnBegan, dying.turn_begins),
        on_character(EffectSet, by_hand.affected),
        on(Bought, replacements.fitted),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    tactic=tactics.tactic,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=lambda _, who: stats.is_out(who),
    damage=lambda who: who.damage,
    hindrances=hindrances.hindrances,
    mark=by_hand.mark,
)
