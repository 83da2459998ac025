"""How fighting joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import FightEnded, on_any
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.sr6.combat import (
    attacks,
    blows,
    costs,
    manoeuvres,
    moves,
    rounds,
    sheet,
    tactics,
    turns,
)
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(attacks.action, manoeuvres.action, rounds.action),
    listeners=[on_any(FightEnded, turns.finish)],
    moves=moves.moves,
    sheet=sheet.sheet,
    tactic=lambda world, actor, foes, _: tactics.tactic(world, actor, foes),  # type: ignore[arg-type, return-value]
)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=ROUND,
    against=moves.against,
    ready=costs.can_attack,
    ranges=lambda _: blows.RANGES,
    covers=lambda _: blows.COVER,
)
