"""How fighting joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    EffectSet,
    Fell,
    FightEnded,
    Leaving,
    TurnBegan,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.d20.combat import (
    ammunition,
    attacks,
    blasts,
    cover,
    distance,
    footing,
    grenades,
    lingering,
    manoeuvres,
    moves,
    powers,
    sheet,
    tactics,
    tumbling,
    turns,
)
from shadowtable.rulesets.d20.health.injury import Wounded
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(
        attacks.action,
        blasts.action,
        grenades.action,
        ammunition.action,
        powers.action,
        lingering.action,
        tumbling.action,
        manoeuvres.action,
        cover.action,
        turns.action,
    ),
    [
        on_any(FightEnded, turns.finish),
        on_character(Leaving, turns.leaving),
        on_character(TurnBegan, lingering.turn_begins),
        on(Wounded, lingering.wounded),
        on_character(Fell, lingering.laid_out),
        on_character(EffectSet, lingering.laid_out),
    ],
    leading=moves.leading,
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
    footing=footing.FOOTING,
    square=1.5,
    ranges=lambda _: distance.RANGES,
    covers=lambda _: distance.COVERS,
)
