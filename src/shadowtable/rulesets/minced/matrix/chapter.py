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
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.core.events import Marked
from shadowtable.rulesets.minced.matrix import (
    cybercombat,
    grid,
    intrusion,
    jacking,
    moves,
    resonance,
    sheet,
    signals,
    tactics,
    upkeep,
)

_MODULES = (jacking, cybercombat, intrusion, signals, resonance, grid)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    [
        on(NodesCleared, grid.cleared),
        on_character(Joined, jacking.babble),
        on_character(TurnBegan, upkeep.turn_begins),
        on_character(Fell, upkeep.fallen),
        on_character(Leaving, upkeep.leaving),
        on_any(FightEnded, upkeep.fight_over),
        on(EffectLifted, upkeep.lifted),
        on(TimePassed, upkeep.elapse),
        on(Marked, upkeep.mark),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    nodes=grid.names,
    tactic=tactics.tactic,
    next_moment=jacking.next_to_come_out,
)
