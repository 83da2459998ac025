"""How the Matrix joins the table."""

from shadowtable.engine.actions.events import Fell, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.d20.matrix import personas
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    personas.action, [on_character(Fell, personas.vehicle_fell)], sheet=personas.sheet
)
