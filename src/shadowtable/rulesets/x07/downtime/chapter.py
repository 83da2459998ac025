"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.x07.downtime import drugs, moves, passing, sheet
from shadowtable.rulesets.x07.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(drugs.action, passing.action),
    listeners=[on(TimePassed, passing.elapse)],
    moves=moves.moves,
    sheet=sheet.sheet,
    next_moment=passing.rent_day,
)
DOWNTIME = Downtime(activities=passing.ACTIVITIES, usual_pay=passing.usual_pay)
