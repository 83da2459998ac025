"""How building joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast
from shadowtable.rulesets.sr2.building import advancement, builder, editing, opponents, sheet
from shadowtable.rulesets.sr2.rigging import garage

CHAPTER = Chapter(Actions.of(advancement.action, editing.action), sheet=sheet.sheet)
BUILDER = builder.Priorities()
CAST = Cast(opponent=opponents.opponent, demos=opponents.DEMOS, ratings=sheet.ratings, packed=garage.packed)
