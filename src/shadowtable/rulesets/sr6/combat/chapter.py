"""How fighting joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import CloudsCleared, FightEnded, on, on_any
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.sr6.combat import (
    aiming,
    attacks,
    blasts,
    costs,
    footing,
    grenades,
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
    Actions.of(attacks.action, grenades.action, blasts.action, manoeuvres.action, rounds.action),
    listeners=[on_any(FightEnded, turns.finish), on(CloudsCleared, blasts.disperse)],
    leading=moves.leading,
    moves=moves.moves,
    sheet=sheet.sheet,
    board=blasts.board,
    clouds=lambda world: {key: cloud.name for key, cloud in blasts.hanging(world).items()},
    tactic=tactics.tactic,
)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=ROUND,
    against=moves.against,
    ready=costs.can_attack,
    footing=footing.FOOTING,
    ranges=lambda _: aiming.RANGES,
    covers=lambda _: aiming.COVER,
)
