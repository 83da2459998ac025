"""How magic joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectLifted,
    Fell,
    FightEnded,
    Leaving,
    Moved,
    TimePassed,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr6.core.events import EdgeEarned, StatusSet
from shadowtable.rulesets.sr6.magic import (
    adepts,
    areas,
    astral,
    astral_combat,
    barriers,
    casting,
    conjuring,
    control,
    defence,
    detection,
    flight,
    moves,
    sensing,
    servants,
    sheet,
    spirits,
    sustaining,
    tactics,
)
from shadowtable.rulesets.sr6.state import Character, World

_MODULES = (
    casting,
    areas,
    barriers,
    detection,
    control,
    defence,
    conjuring,
    servants,
    spirits,
    astral,
    flight,
    astral_combat,
    sensing,
    adepts,
)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)),
    listeners=[
        on_character(Fell, sustaining.drop_all),
        on_character(Fell, astral.snap_back),
        on_character(Fell, servants.on_fall),
        on_character(Leaving, sustaining.drop_all),
        on_character(Leaving, servants.on_leaving),
        on_character(TurnBegan, servants.on_turn),
        on_character(TurnBegan, spirits.on_turn),
        on_character(TurnBegan, control.on_turn),
        on_character(Moved, areas.on_moved),
        on(StatusSet, sustaining.on_status),
        on(EffectLifted, sustaining.on_lifted),
        on(EdgeEarned, adepts.on_edge_earned),
        on_any(TimePassed, adepts.after_the_encounter),
        on_any(FightEnded, adepts.after_the_encounter),
        on_any(FightEnded, servants.after_the_fight),
    ],
    leading=moves.leading,
    moves=moves.moves,
    against=moves.against,
    sheet=sheet.sheet,
    board=sheet.board,
    tactic=tactics.tactic,
    attacks=moves.attacks,
)
