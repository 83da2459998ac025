"""How combat joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import CloudsCleared, Fell, FightEnded, TimePassed, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.sr2.combat import (
    ammunition,
    attacks,
    blasts,
    costs,
    critters,
    footing,
    grenades,
    holding,
    manoeuvres,
    moves,
    sheet,
    tactics,
    turns,
)
from shadowtable.rulesets.sr2.settings import COMBAT_TURN

CHAPTER = Chapter(
    Actions.of(
        attacks.action,
        grenades.action,
        blasts.action,
        ammunition.action,
        critters.action,
        holding.action,
        manoeuvres.action,
    ),
    [
        on_character(Fell, attacks.lose_aim),
        on_any(FightEnded, turns.finish),
        on_any(FightEnded, critters.regenerate),
        on_any(TimePassed, critters.regenerate),
        on_any(CloudsCleared, grenades.clear_smoke),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    tactic=tactics.tactic,
    clouds=grenades.smoke,
)
COMBAT = Combat(
    turn_order=turns.Phases(),
    round_length=COMBAT_TURN,
    against=moves.against,
    ready=costs.actions_left,
    footing=footing.FOOTING,
    ranges=lambda world: world.settings.ranges,
    covers=lambda world: world.settings.situations_of["cover"],
)
