"""The two damage tracks, and addiction."""

from dataclasses import dataclass

from shadowtable.engine.model.clock import DAY, WEEK
from shadowtable.rulesets.x07.core.rules import Check, hits
from shadowtable.rulesets.x07.settings import Play, Settings
from shadowtable.rulesets.x07.tables import Damage


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    overflow: int = 0
    carried: int = 0  # Excess stun that has not yet made a physical box.
    untreatable: int = 0  # Physical boxes from drain.
    treated: int = 0  # Physical boxes that first aid or magic has had its chance at.
    worst: int = 0  # The most physical boxes that rest has found since they were last whole.

    def __post_init__(self) -> None:
        # However boxes are healed, these two never count more than are left.
        untreatable = min(self.untreatable, self.physical + self.overflow)
        object.__setattr__(self, "untreatable", untreatable)
        if self.worst and not self.physical:
            object.__setattr__(self, "worst", 0)
        object.__setattr__(self, "treated", min(self.treated, self.physical + self.overflow - untreatable))

    @property
    def treatable(self) -> int:
        return self.physical + self.overflow - self.untreatable - self.treated


def wound(settings: Settings, monitor: Monitor, boxes: int, kind: Damage) -> Monitor:
    """The remainder of excess stun is carried, so several blows come to the same as one."""
    stun, carried = monitor.stun, monitor.carried if monitor.stun >= settings.boxes else 0
    if kind is Damage.STUN:
        excess = max(0, stun + boxes - settings.boxes)
        stun += boxes - excess
        boxes, carried = divmod(carried + excess, settings.stun_per_physical)
        carried *= settings.excess_stun_carries
    physical = monitor.physical + monitor.overflow + boxes
    if not settings.damage_overflows and monitor.physical < settings.boxes:
        physical = min(physical, settings.boxes)
    overflow = max(0, physical - settings.boxes)
    return Monitor(
        physical - overflow, stun, overflow, carried, monitor.untreatable, monitor.treated, monitor.worst
    )


def wound_modifier(settings: Settings, monitor: Monitor) -> int:
    """Only the worse track counts."""
    return max(monitor.physical, monitor.stun) // settings.wound_step


def severity(boxes: int, size: int) -> str:
    """Light from 1 box of 10, medium from 3, severe from 6 and deadly at 10."""
    tenths = 10 * boxes // size
    return "deadly" if tenths >= 10 else "severe" if tenths >= 6 else "medium" if tenths >= 3 else "light"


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
