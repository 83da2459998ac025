"""Speed, crashes and ramming."""

from bisect import bisect_left

from shadowtable.rulesets.sr2.core.dice import against
from shadowtable.rulesets.sr2.health.rules import Code, Hull
from shadowtable.rulesets.sr2.settings import Play

CRASH_SPEEDS = (20, 60, 200)
"""The fastest at which a crash is Light, Moderate and Serious."""
SPEED_PERCENT = (100, 100, 75, 50)
"""By the level of damage."""


def speed(printed: int, damage: int) -> int:
    return printed * SPEED_PERCENT[damage] // 100


def crash_code(cruising: int) -> Code:
    return Code(cruising // 10, bisect_left(CRASH_SPEEDS, cruising) + 1)


def crash(play: Play, code: Code, hull: Hull) -> int:
    """The level that the vehicle takes, and passes on to those aboard."""
    return max(0, code.level - play.roll("body", against(hull.bulk, code.power - hull.armor)).successes // 2)
