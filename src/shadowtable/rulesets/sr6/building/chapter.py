"""How making and improving characters joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Bought, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Importer, Rate
from shadowtable.rulesets.sr6.building import advancement, editing, fitting, opponents, sheet
from shadowtable.rulesets.sr6.building.builder import PriorityBuilder
from shadowtable.rulesets.sr6.building.importing import reading
from shadowtable.rulesets.sr6.rigging import garage
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(advancement.action, editing.action),
    [on_character(Bought, advancement.check_points)],
    sheet=sheet.sheet,
)
BUILDER = PriorityBuilder()
CAST = Cast[World, Character](
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    ratings=sheet.ratings,
    outline=sheet.outline,
    packed=garage.packed,
    fence=lambda world, _seller: Rate(world.settings.fence_percent),
    contacts=lambda world, who: (fitting.title(world.settings, each) for each in who.build.picked("contacts")),
    bound=("ware", "vehicles", "foci", "papers"),
    goes_with_gear=("fired", "loads", "wear", "devices"),
    importer=Importer(reading.KINDS, reading.read_character),
)
