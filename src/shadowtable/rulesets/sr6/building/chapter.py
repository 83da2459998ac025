"""How making and improving characters joins the table."""

from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Importer
from shadowtable.rulesets.sr6.building import advancement, opponents, sheet
from shadowtable.rulesets.sr6.building.builder import PriorityBuilder
from shadowtable.rulesets.sr6.building.importing import reading
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](advancement.action, sheet=sheet.sheet)
BUILDER = PriorityBuilder()
CAST = Cast(
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    ratings=sheet.ratings,
    importer=Importer(reading.KINDS, reading.read_character),
)
