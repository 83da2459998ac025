"""What this chapter adds to the table."""

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Joined, NightBegan, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Dice
from shadowtable.rulesets.minced.core import boosts, dice_tests, quirks, sheet

CHAPTER = Chapter(
    Actions.of(dice_tests.action, boosts.action, quirks.action),
    [on_character(Joined, quirks.fight_begins), on_any(NightBegan, boosts.refill_edge)],
    sheet=sheet.sheet,
)
DICE = Dice(
    boosts=boosts.rerolls,
    secret_pools=sheet.secret_pools,
    plain_test=lambda dice, comment: Notation(Successes(dice, glitches=False), comment),
)
