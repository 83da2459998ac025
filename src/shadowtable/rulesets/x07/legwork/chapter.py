"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import FightEnded, TimePassed, on, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.x07.core import stealth
from shadowtable.rulesets.x07.core.events import EtiquetteAsked, Falling
from shadowtable.rulesets.x07.legwork import (
    contacts,
    etiquette,
    locks,
    moves,
    passing,
    sheet,
    talking,
    threats,
    watching,
)
from shadowtable.rulesets.x07.state import Character, World

_MODULES = (talking, threats, stealth, locks, etiquette, watching, contacts)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)),
    listeners=[
        on_any(EtiquetteAsked, etiquette.team_etiquette),
        on(TimePassed, passing.elapse),
        on_character(Falling, passing.stop_sneaking),
        on_any(FightEnded, passing.fight_over),
    ],
    moves=moves.moves,
    board=sheet.board,
)
