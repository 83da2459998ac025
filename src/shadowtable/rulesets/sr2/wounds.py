"""The condition monitor."""

from dataclasses import dataclass, replace
from functools import lru_cache

from shadowtable.rulesets.sr2.damage import level_of
from shadowtable.rulesets.sr2.settings import BOXES, Settings

WORST_MODIFIER = 3


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    fatigue: int = 0  # Shares the Stun track, but never knocks out or overflows.
    overflow: int = 0


def wound(monitor: Monitor, boxes: int, *, stun: bool) -> Monitor:
    stunned = min(BOXES, monitor.stun + boxes) if stun else monitor.stun
    marked = monitor.physical + boxes - (stunned - monitor.stun)
    return Monitor(min(BOXES, marked), stunned, monitor.fatigue, monitor.overflow + max(0, marked - BOXES))


def tire(monitor: Monitor, boxes: int) -> Monitor:
    return replace(monitor, fatigue=min(BOXES, monitor.fatigue + boxes))


def recover(monitor: Monitor) -> Monitor:
    """One box clears, real stun before fatigue."""
    return replace(monitor, stun=monitor.stun - 1) if monitor.stun else tire(monitor, -1)


def to_sleep_off(settings: Settings, monitor: Monitor) -> int:
    return monitor.stun + monitor.fatigue * settings.extended_running


def weariness(settings: Settings, monitor: Monitor) -> tuple[int, ...]:
    """Stun and fatigue, as the one track or the two that they fill."""
    fatigue = monitor.fatigue * settings.extended_running
    return (monitor.stun + fatigue,) if settings.fatigue_shares_stun else (monitor.stun, fatigue)


@lru_cache(maxsize=4096)
def wound_modifier(settings: Settings, monitor: Monitor) -> int:
    tracks = (monitor.physical, *weariness(settings, monitor))
    return sum(min(WORST_MODIFIER, level_of(marked)) for marked in tracks)


def boxes_left(monitor: Monitor, *, stun: bool) -> int:
    """The boxes that it takes to put them down."""
    return BOXES - (monitor.stun if stun else monitor.physical)


def is_down(monitor: Monitor) -> bool:
    return monitor.physical >= BOXES or monitor.stun >= BOXES


def is_collapsed(settings: Settings, monitor: Monitor) -> bool:
    return max(weariness(settings, monitor)) >= BOXES and not is_down(monitor)
