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
    alchemy,
    astral,
    background,
    casting,
    conjuring,
    countering,
    drain,
    learning,
    moves,
    services,
    sheet,
    tactics,
)

_MODULES = (casting, countering, alchemy, conjuring, services, astral, background, learning)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    [
        on_character(TurnBegan, background.burn),
        on_character(Fell, astral.fallen),
        on_character(Leaving, astral.come_back),
        on_any(FightEnded, services.after_the_fight),
        on_any(TimePassed, services.time_passes),
        on(TimePassed, background.elapse),
        on_character(Slept, drain.recover),
        on_character(Slept, services.after_sleep),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    attacks=moves.attack_spells,
    tactic=tactics.tactic,
)
