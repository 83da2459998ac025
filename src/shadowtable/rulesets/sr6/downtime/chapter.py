"""How passing time, rent and papers join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.sr6.downtime import papers, passing, rent
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(passing.action, rent.action, papers.action),
    listeners=[on(TimePassed, passing.elapse), on(TimePassed, rent.live)],
    next_moment=lambda world: min(
        filter(None, (passing.next_round(world), rent.next_bill(world))), default=None
    ),
)
DOWNTIME = Downtime[World](activities=passing.ACTIVITIES, usual_pay=lambda _: {"karma": 5, "nuyen": 5000})
