"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted, Fell, FightEnded, Leaving, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.rigging import chases, driving, fleet, moves, piloting, sheet, tactics

CHAPTER = Chapter(
    Actions.of(fleet.action, piloting.action, driving.action, chases.action),
    [
        on_character(Fell, fleet.fallen),
        on_character(Leaving, fleet.leaving),
        on_any(FightEnded, fleet.reload_the_stowed),
        on(EffectLifted, fleet.lifted),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=chases.board,
    tactic=tactics.tactic,
)
