"""What this chapter adds to the table."""

from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.minced.downtime import passing, rent
from shadowtable.rulesets.minced.state import Character, World

CHAPTER: Chapter[World, Character] = Chapter(
    rent.action, [on(TimePassed, rent.pass_time), on(TimePassed, passing.pass_time)]
)
DOWNTIME: Downtime[World] = Downtime(
    activities=passing.ACTIVITIES, usual_pay=lambda _world: {"karma": 5, "nuyen": 5000}
)
