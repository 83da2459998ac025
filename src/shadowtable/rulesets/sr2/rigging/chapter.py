"""How vehicles join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Adjourned, Fell, Leaving, TimePassed, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr2.core.erratic import WareFailed
from shadowtable.rulesets.sr2.rigging import chases, driving, garage, sheet

CHAPTER = Chapter(
    Actions.of(garage.action, driving.action, chases.action),
    [
        on_character(Fell, driving.after_a_fall),
        on_character(Leaving, garage.leaving),
        on_character(WareFailed, garage.dump_if_cut_off),
        on_any(TimePassed, chases.stop_everything),
        on_any(Adjourned, garage.adjourn),
    ],
    moves=sheet.moves,
    sheet=sheet.sheet,
    board=chases.board,
    tactic=driving.tactic,
)
