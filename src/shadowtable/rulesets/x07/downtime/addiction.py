"""The rules of addiction."""

from shadowtable.engine.model.clock import DAY, WEEK
from shadowtable.rulesets.x07.checks import Check, hits
from shadowtable.rulesets.x07.settings import Play

MOST_BOXES = 50
"""Our limit. Each relapse adds boxes and so brings the next one sooner, until time could no longer pass."""


def boxes_from_a_dose(play: Play, resistance: Check, level: int) -> int:
    return 0 if hits(play, "addiction", resistance.harder(level)) else max(1, level)


def dose_interval(boxes: int) -> int:
    return {1: WEEK, 2: 2 * DAY}.get(boxes) or DAY // (boxes - 2)


def withdraw(play: Play, resistance: Check, boxes: int) -> int:
    """Above 0 removes a box, 0 changes nothing, and below 0 is a relapse."""
    check = resistance.harder(boxes)
    return check.over(play.roll("withdrawal", check.roll(play.settings)))
