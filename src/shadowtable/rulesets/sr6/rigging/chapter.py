"""How vehicles and drones join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Adjourned, Fell, FightEnded, Leaving, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr6.core.events import RoundEnded
from shadowtable.rulesets.sr6.rigging import driving, garage, jumping, sheet, tactics
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(garage.action, driving.action, jumping.action),
    listeners=[
        on_character(Leaving, garage.on_leaving),
        on_character(Fell, driving.stop),
        on_character(Fell, jumping.on_wreck),
        on_any(RoundEnded, driving.roll_on),
        on_any(FightEnded, driving.end_of_the_road),
        on_any(Adjourned, jumping.adjourn),
    ],
    moves=sheet.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    tactic=tactics.tactic,
)
