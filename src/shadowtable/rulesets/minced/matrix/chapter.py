"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectLifted,
    Fell,
    FightEnded,
    Joined,
    Leaving,
    NodesCleared,
    TimePassed,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system import paydata
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.core.events import Marked
from shadowtable.rulesets.minced.matrix import (
    cybercombat,
    intrusion,
    moves,
    nodes,
    passing,
    presence,
    resonance,
    sheet,
    signals,
    tactics,
)

_FILES = paydata.actions("Matrix", "matrix-actions", lambda who: who.kind.living and not who.dead)
_MODULES = (presence, cybercombat, intrusion, signals, resonance, nodes)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES), _FILES).from_afar(),
    [
        on(NodesCleared, nodes.cleared),
        on_character(Joined, presence.babble),
        on_character(TurnBegan, passing.turn_begins),
        on_character(Fell, passing.fallen),
        on_character(Leaving, passing.leaving),
        on_any(FightEnded, passing.fight_over),
        on(EffectLifted, passing.lifted),
        on(TimePassed, passing.elapse),
        on(Marked, passing.mark),
    ],
    moves=moves.moves,
    glance=sheet.glance,
    sheet=sheet.sheet,
    board=sheet.board,
    nodes=nodes.names,
    tactic=tactics.tactic,
    next_moment=presence.next_to_come_out,
)
