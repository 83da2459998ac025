"""What this chapter adds to the table."""

from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.minced.downtime import obligations, rest
from shadowtable.rulesets.minced.state import Character, World

CHAPTER: Chapter[World, Character] = Chapter(
    obligations.action, [on(TimePassed, obligations.pass_time), on(TimePassed, rest.pass_time)]
)
DOWNTIME: Downtime[World] = Downtime(
    activities=rest.ACTIVITIES, usual_pay=lambda _world: {"karma": 5, "nuyen": 5000}
)
