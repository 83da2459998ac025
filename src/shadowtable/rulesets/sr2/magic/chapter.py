"""How magic joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    Bought,
    EffectLifted,
    Fell,
    FightEnded,
    Leaving,
    TimePassed,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.core.events import EssenceDrained
from shadowtable.rulesets.sr2.magic import (
    adepts,
    astral,
    astral_combat,
    casting,
    conjuring,
    control,
    defence,
    detection,
    drain,
    flight,
    learning,
    mending,
    moves,
    sheet,
    spirits,
    strays,
    sustaining,
    tactics,
)

_MODULES = (
    *(casting, strays, sustaining, defence, mending, detection, control, drain),
    *(conjuring, spirits, astral, astral_combat, flight, learning, adepts),
)

CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)).from_afar(planes.is_astral),
    [
        on(EffectLifted, sustaining.lifted),
        on_character(Leaving, sustaining.part),
        on(TimePassed, sustaining.lapse),
        on_character(Fell, drain.shake),
        on_any(TimePassed, drain.test_the_shaken),
        on_character(Fell, spirits.disrupt),
        on_character(Bought, adepts.check_points),
        on_character(EssenceDrained, adepts.check_points),
        on_any(FightEnded, mending.finish_all),
        on_any(FightEnded, spirits.settle),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    style=tactics.style,
    tactic=tactics.tactic,
    attacks=moves.attacks,
)
