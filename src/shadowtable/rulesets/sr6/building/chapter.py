"""How making and improving characters joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Importer
from shadowtable.rulesets.sr6.building import advancement, editing, opponents, sheet
from shadowtable.rulesets.sr6.building.builder import PriorityBuilder
from shadowtable.rulesets.sr6.building.importing import reading
from shadowtable.rulesets.sr6.matrix import demo
from shadowtable.rulesets.sr6.rigging import fleet
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](Actions.of(advancement.action, editing.action), sheet=sheet.sheet)
BUILDER = PriorityBuilder()
CAST = Cast(
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    furnished=demo.furnished,
    ratings=sheet.ratings,
    outline=sheet.outline,
    packed=fleet.packed,
    importer=Importer(reading.KINDS, reading.read_character),
)
