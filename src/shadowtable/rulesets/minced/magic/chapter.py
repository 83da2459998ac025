"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    Fell,
    FightEnded,
    Leaving,
    TimePassed,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.core.events import Slept
from shadowtable.rulesets.minced.magic import (
    astral,
    background,
    casting,
    conjuring,
    defence,
    drain,
    enchanting,
    learning,
    moves,
    sheet,
    spirits,
    tactics,
)

_MODULES = (casting, defence, enchanting, conjuring, spirits, astral, background, learning)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    [
        on_character(TurnBegan, background.burn),
        on_character(Fell, astral.fallen),
        on_character(Leaving, astral.come_back),
        on_any(FightEnded, spirits.after_the_fight),
        on_any(TimePassed, spirits.time_passes),
        on(TimePassed, background.elapse),
        on_character(Slept, drain.recover),
        on_character(Slept, spirits.after_sleep),
    ],
    leading=moves.leading,
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    attacks=moves.attacks,
    style=tactics.style,
    tactic=tactics.tactic,
)
