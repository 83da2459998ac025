"""What this chapter adds to the table."""

from functools import partial

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectSet, TimePassed, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.rulesets.x07.combat import (
    aiming,
    ammunition,
    attacks,
    costs,
    footing,
    footwork,
    grappling,
    grenades,
    manoeuvres,
    moves,
    sheet,
    structures,
    tactics,
    turns,
)
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(
        attacks.action,
        ammunition.action,
        grenades.action,
        grappling.action,
        manoeuvres.action,
        structures.action,
        footwork.action,
    ),
    listeners=[on_any(TimePassed, grappling.lapse), on_character(EffectSet, grappling.loosen_if_unable)],
    moves=moves.moves,
    sheet=sheet.sheet,
    tactic=tactics.tactic,
)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=ROUND,
    against=moves.against,
    ready=costs.can_act,
    footing=footing.FOOTING,
    ranges=partial(aiming.names_of, "range"),
    covers=partial(aiming.names_of, "cover"),
)
