"""How the Matrix joins the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import (
    Adjourned,
    Fell,
    FightEnded,
    Leaving,
    NodesCleared,
    on,
    on_any,
    on_character,
)
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr2.core.erratic import WareFailed
from shadowtable.rulesets.sr2.core.events import PersonaMarked
from shadowtable.rulesets.sr2.matrix import (
    alarms,
    cybercombat,
    ic,
    intrusion,
    moves,
    nodes,
    presence,
    sheet,
    tactics,
    utilities,
)

_MODULES = (presence, intrusion, utilities, cybercombat, ic, alarms, nodes)

CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)).from_afar(),
    [
        on(NodesCleared, nodes.cleared),
        on_character(Fell, presence.leave),
        on_character(Leaving, presence.leave),
        on_character(WareFailed, presence.dump_if_cut_off),
        on_character(PersonaMarked, cybercombat.crash_if_full),
        on_any(FightEnded, presence.finish_jobs),
        on_any(Adjourned, presence.adjourn),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
    board=sheet.board,
    nodes=nodes.names,
    tactic=tactics.tactic,
    attacks=moves.attacks,
)
