"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast
from shadowtable.rulesets.minced.building import advancement, editing, opponents, sheet, techniques
from shadowtable.rulesets.minced.building.builder import RunnerBuilder, ratings
from shadowtable.rulesets.minced.downtime import rent
from shadowtable.rulesets.minced.legwork import contacts
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.state import Character, World

CHAPTER = Chapter(Actions.of(editing.action, advancement.action, techniques.action), sheet=sheet.sheet)
BUILDER = RunnerBuilder()
CAST = Cast[World, Character](
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    party=opponents.PARTY,
    ratings=ratings,
    packed=garage.packed,
    contacts=lambda world, who: (each.name for each in contacts.known(world, who).values()),
    fence=rent.fence_rate,
    bound=("ware", "drones", "foci"),
    goes_with_gear=("fired",),
)
