"""How the time between runs joins the table."""

from shadowtable.engine.actions.events import Joined, NightBegan, TimePassed, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.d20.downtime import passing, rests
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    rests.action,
    [
        on(TimePassed, passing.elapse),
        on_character(Joined, passing.interrupt),
        on_any(NightBegan, passing.new_night),
    ],
    next_moment=passing.next_moment,
)
DOWNTIME = Downtime[World](activities=passing.ACTIVITIES, usual_pay=lambda _: {"nuyen": passing.USUAL_PAY})
