"""How tests and Edge join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import FightEnded, NightBegan, on_any
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Dice
from shadowtable.rulesets.sr6.core import boosts, dice_tests, edge, luck, sheet
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(dice_tests.action, luck.action),
    listeners=[on_any(FightEnded, edge.drop_surplus), on_any(NightBegan, edge.refill)],
    sheet=sheet.sheet,
)
DICE = Dice(boosts=boosts.boosts, secret_pools=sheet.secret_pools)
