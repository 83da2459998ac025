"""How vehicles and drones join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.d20.rigging import driving, garage, sheet
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(garage.action, driving.action), moves=sheet.moves, sheet=sheet.sheet
)
