"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import NightBegan, on_any
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Dice
from shadowtable.rulesets.x07.core import boosts, dice_tests, sheet
from shadowtable.rulesets.x07.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(dice_tests.action), listeners=[on_any(NightBegan, boosts.refill_edge)], sheet=sheet.sheet
)
DICE = Dice(boosts=boosts.edge, secret_pools=sheet.secret_pools)
