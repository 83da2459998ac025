"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    Adjourned,
    EffectLifted,
    FightEnded,
    Leaving,
    TimePassed,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.core.events import Falling
from shadowtable.rulesets.x07.magic import (
    astral,
    casting,
    conjuring,
    detection,
    enchanting,
    moves,
    rituals,
    sensing,
    sheet,
    spirits,
    sustaining,
    tactics,
    weaving,
)
from shadowtable.rulesets.x07.state import Character, World

_MODULES = (casting, weaving, sustaining, conjuring, spirits, astral, sensing, detection, enchanting, rituals)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)).from_afar(planes.is_astral),
    listeners=[
        on_any(TimePassed, sustaining.lapse),
        on_any(Adjourned, sustaining.adjourn),
        on(EffectLifted, sustaining.lifted),
        on_character(Falling, astral.snap_back_fallen),
        on_character(Leaving, spirits.part),
        on_any(FightEnded, weaving.unravel),
        on_any(FightEnded, spirits.clear_the_disrupted),
    ],
    moves=moves.moves,
    against=moves.against,
    attacks=moves.attacks,
    sheet=sheet.sheet,
    board=sheet.board,
    style=tactics.style,
    tactic=tactics.tactic,
)
