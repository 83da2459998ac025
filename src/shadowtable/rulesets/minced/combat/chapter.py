"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Fell, FightEnded, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.minced.combat import (
    attacks,
    blasts,
    blows,
    disarming,
    distance,
    footing,
    grenades,
    manoeuvres,
    moves,
    sheet,
    surprise,
    tactics,
    turns,
)
from shadowtable.rulesets.minced.settings import ROUND

CHAPTER = Chapter(
    Actions.of(
        attacks.action, grenades.action, blasts.action, disarming.action, manoeuvres.action, surprise.action
    ),
    [on_character(Fell, manoeuvres.drop_guard), on_any(FightEnded, manoeuvres.stand_down)],
    leading=moves.leading,
    moves=moves.moves,
    sheet=sheet.sheet,
    tactic=tactics.tactic,
)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=ROUND,
    against=moves.against,
    ready=tactics.ready,
    footing=footing.FOOTING,
    ranges=distance.distances,
    covers=lambda world: {blows.NO_COVER: "None"} | blows.covers(world.settings),
)
