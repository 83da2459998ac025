"""How passing time joins the table."""

from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.sr6.downtime import passing
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    passing.action, listeners=[on(TimePassed, passing.elapse)], next_moment=passing.next_round
)
DOWNTIME = Downtime[World](activities=passing.ACTIVITIES, usual_pay=lambda _: {"karma": 5, "nuyen": 5000})
