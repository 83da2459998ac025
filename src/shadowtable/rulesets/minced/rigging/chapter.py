"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted, Fell, FightEnded, Leaving, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.rigging import chases, driving, garage, jumping, moves, sheet, tactics

CHAPTER = Chapter(
    Actions.of(garage.action, jumping.action, driving.action, chases.action),
    [
        on_character(Fell, garage.fallen),
        on_character(Leaving, garage.leaving),
        on_any(FightEnded, garage.reload_the_stowed),
        on(EffectLifted, garage.lifted),
    ],
    leading=moves.leading,
    moves=moves.moves,
    against=moves.against,
    sheet=sheet.sheet,
    board=chases.board,
    tactic=tactics.tactic,
)
