"""How checks, saves and Karma join the table."""

from shadowtable.dice.notation import Notation
from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TurnBegan, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Dice
from shadowtable.rulesets.d20.core import boosts, dice_tests, sheet
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(dice_tests.action, boosts.action),
    [on_character(TurnBegan, boosts.turn_begins)],
    sheet=sheet.sheet,
)
DICE = Dice(
    boosts=boosts.boosts,
    luck="Karma",
    secret_pools=sheet.secret_pools,
    plain_test=lambda bonus, comment: Notation(total(1, 20, bonus=bonus), comment),
)
