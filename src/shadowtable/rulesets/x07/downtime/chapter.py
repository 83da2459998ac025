"""What this chapter adds to the table."""

from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.x07.downtime import passing, rent
from shadowtable.rulesets.x07.state import Character, World

CHAPTER = Chapter[World, Character](
    rent.action,
    listeners=[on(TimePassed, passing.elapse), on(TimePassed, rent.elapse)],
    next_moment=rent.rent_day,
)
DOWNTIME = Downtime(activities=passing.ACTIVITIES, usual_pay=passing.usual_pay)
