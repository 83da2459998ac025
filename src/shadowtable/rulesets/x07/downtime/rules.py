"""The rules of addiction and of healing by rest."""

from shadowtable.engine.model.clock import DAY, WEEK
from shadowtable.rulesets.x07.core.rules import Check, hits
from shadowtable.rulesets.x07.health.rules import severity
from shadowtable.rulesets.x07.settings import Play, Settings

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


def time_to_heal(settings: Settings, boxes: int, activity: str) -> int | None:
    """How long the topmost of these physical boxes takes, if it heals at all."""
    if activity == "clinic":
        return DAY
    days = {"light": settings.days_light, "medium": settings.days_medium, "severe": settings.days_severe}
    wound = severity(boxes, settings.boxes)
    return days[wound] * DAY if activity == "rest" and wound in days else None


def mend(
    settings: Settings, boxes: int, rested: int, length: int, activity: str, worst: int = 0
) -> tuple[int, int]:
    """The boxes healed in this time, and the rest that counts towards the next one."""
    healed = 0
    # The pace is never quicker than that of a wound of `worst` boxes.
    while healed < boxes and (needed := time_to_heal(settings, max(boxes - healed, worst), activity)):
        # Weeks of rest at home shorten a stay in the clinic by one day at most.
        needed -= min(rested, needed - 1)
        if length < needed:
            return healed, rested + length
        healed, rested, length = healed + 1, 0, length - needed
    return healed, rested if healed < boxes else 0
