"""Healing by rest."""

from shadowtable.engine.model.clock import DAY
from shadowtable.rulesets.x07.health.rules import severity
from shadowtable.rulesets.x07.settings import Settings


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
