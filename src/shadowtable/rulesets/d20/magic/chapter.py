"""How spells join the table."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Adjourned, EffectSet, Fell, TurnBegan, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.d20.health.injury import Wounded
from shadowtable.rulesets.d20.magic import astral, casting, conjuring, moves, sheet, sustaining, tactics
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(casting.action, astral.action, conjuring.action).from_afar(lambda who: who.plane),
    [
        on(Wounded, sustaining.hold_on),
        on_character(Fell, stage.let_go),
        on_character(Fell, conjuring.check_bond),
        on_character(EffectSet, conjuring.check_bond),
        on_character(TurnBegan, conjuring.turn_begins),
        on_any(Adjourned, sustaining.adjourn),
        on_any(Adjourned, astral.adjourn),
    ],
    sheet=sheet.sheet,
    board=sheet.board,
    tactic=tactics.tactic,
    leading=moves.leading,
    against=moves.against,
    attacks=moves.attacks,
)
