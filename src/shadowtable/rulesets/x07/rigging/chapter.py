"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectSet,
    Fell,
    FightEnded,
    Leaving,
    TimePassed,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.x07.rigging import (
    chases,
    driving,
    explosives,
    garage,
    moves,
    ramming,
    repairs,
    safehouse,
    seating,
    severing,
    sheet,
    stunts,
    tactics,
)
from shadowtable.rulesets.x07.state import Character, World

_MODULES = (seating, garage, driving, ramming, chases, stunts, repairs, explosives, safehouse)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)),
    listeners=[
        on(TimePassed, driving.tire),
        on(TimePassed, chases.peter_out),
        on_character(Fell, severing.fell),
        on_character(EffectSet, severing.sever_if_astral),
        on_character(Leaving, severing.leaving),
        on_any(FightEnded, ramming.slow_down),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    tactic=tactics.tactic,
)
