"""How downtime joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TimePassed, on
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Downtime
from shadowtable.rulesets.sr2.downtime import passing, repairs, sheet, upkeep
from shadowtable.rulesets.sr2.state import World

CHAPTER = Chapter(
    Actions.of(upkeep.action, repairs.action),
    [on(TimePassed, passing.recover), on(TimePassed, upkeep.send_bills)],
    sheet=sheet.sheet,
    next_moment=upkeep.next_bill,
)
DOWNTIME: Downtime[World] = Downtime(
    activities=passing.ACTIVITIES, usual_pay=lambda _world: {"karma": 4, "nuyen": 5000}
)
