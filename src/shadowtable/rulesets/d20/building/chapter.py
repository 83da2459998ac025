"""How making and improving characters joins the table."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Rate
from shadowtable.rulesets.d20.build import KIT
from shadowtable.rulesets.d20.building import advancement, builder, editing, opponents, review, sheet
from shadowtable.rulesets.d20.rigging import garage
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(editing.action, advancement.action), moves=advancement.moves, sheet=sheet.sheet
)
BUILDER = builder.Workshop()
CAST = Cast[World, Character](
    opponent=opponents.opponent,
    party=("bulwark", "tracer", "garnet", "velvet"),
    demos=opponents.DEMOS,
    ratings=review.ratings,
    packed=garage.packed,
    fence=lambda world, _seller: Rate(world.settings.fence_percent),
    bound=("implants", "vehicles"),
    goes_with_gear=("fired",),
    second_hand=lambda pick: replace(pick, grade="") if pick.grade == KIT else pick,
)
