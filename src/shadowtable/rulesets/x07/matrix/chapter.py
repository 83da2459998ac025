"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import NightBegan, NodesCleared, TimePassed, on, on_any
from shadowtable.engine.system import paydata
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.x07.core.events import RoundEnded
from shadowtable.rulesets.x07.matrix import (
    cybercombat,
    detection,
    hijacking,
    intrusion,
    moves,
    nodes,
    passing,
    radio,
    research,
    sheet,
    tactics,
)
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.state import Character, World

_FILES = paydata.actions(GROUP, "encryption", lambda who: who.kind.living and not who.dead)
_MODULES = (research, intrusion, cybercombat, detection, radio, nodes, passing, hijacking)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES), _FILES).from_afar(),
    listeners=[
        on(NodesCleared, nodes.cleared),
        on(TimePassed, passing.elapse),
        on_any(RoundEnded, passing.queue_fading),
        on_any(NightBegan, passing.new_night),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    nodes=nodes.names,
    tactic=tactics.tactic,
)
