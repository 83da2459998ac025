"""How fighting joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import FightEnded, Leaving, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.d20.combat import (
    areas,
    arms,
    attacks,
    blasts,
    cover,
    ground,
    manoeuvres,
    moves,
    sheet,
    tactics,
    turns,
)
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(
        attacks.action, areas.action, blasts.action, arms.action, manoeuvres.action, cover.action, turns.action
    ),
    [on_any(FightEnded, turns.finish), on_character(Leaving, turns.leaving)],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    tactic=tactics.tactic,
)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=ROUND,
    against=moves.against,
    ready=tactics.ready,
    ranges=lambda _: ground.RANGES,
    covers=lambda _: ground.COVERS,
)
