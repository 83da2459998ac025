"""How devices and conditioning join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TurnBegan, on, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr6.core.events import Sneaked, StatusSet
from shadowtable.rulesets.sr6.matrix import conditioning, cures, devices, sheet
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(cures.action, devices.action, conditioning.action),
    listeners=[
        on(StatusSet, devices.infect),
        on_character(TurnBegan, devices.call_home),
        on_character(Sneaked, conditioning.tempt_to_tell),
    ],
    board=sheet.board,
)
