"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast
from shadowtable.rulesets.minced.building import advancement, editing, opponents, sheet, techniques
from shadowtable.rulesets.minced.building.builder import RunnerBuilder, ratings
from shadowtable.rulesets.minced.rigging import fleet

CHAPTER = Chapter(Actions.of(editing.action, advancement.action, techniques.action), sheet=sheet.sheet)
BUILDER = RunnerBuilder()
CAST = Cast(
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    party=opponents.PARTY,
    ratings=ratings,
    packed=fleet.packed,
)
