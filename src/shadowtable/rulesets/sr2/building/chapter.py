"""How building joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Rate
from shadowtable.rulesets.sr2.building import advancement, builder, editing, opponents, sheet
from shadowtable.rulesets.sr2.rigging import garage
from shadowtable.rulesets.sr2.state import Character, World

CHAPTER = Chapter(Actions.of(advancement.action, editing.action), sheet=sheet.sheet)
BUILDER = builder.Priorities()
CAST = Cast[World, Character](
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    ratings=sheet.ratings,
    packed=garage.packed,
    fence=lambda world, _seller: Rate(world.settings.fence_percent),
    contacts=lambda world, who: (
        each.option or world.settings.row(each).name for each in who.build.picked("contacts")
    ),
    bound=("ware", "vehicles", "foci", "lore"),
    goes_with_gear=("fired", "loads"),
)
