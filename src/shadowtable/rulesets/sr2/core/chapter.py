"""How tests join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import Fell, FightEnded, Leaving, NightBegan, on_any, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Dice
from shadowtable.rulesets.sr2.core import (
    boosts,
    devices,
    dice_tests,
    erratic,
    house_rules,
    moves,
    sheet,
    stealth,
)

CHAPTER = Chapter(
    Actions.of(dice_tests.action, stealth.action, devices.action, boosts.action, house_rules.action),
    [
        on_character(Fell, stealth.break_cover),
        on_character(Leaving, erratic.settle),
        on_any(FightEnded, erratic.settle_everyone),
        on_any(FightEnded, boosts.refill),
        on_any(NightBegan, boosts.refill),
    ],
    moves=moves.moves,
    sheet=sheet.sheet,
)
DICE = Dice(
    boosts=boosts.rerolls, luck="Karma", secret_pools=moves.secret_pools, plain_test=dice_tests.plain_test
)
