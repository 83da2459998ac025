"""The condition monitor."""

from dataclasses import dataclass, replace

from shadowtable.rulesets.sr2.damage import level_of
from shadowtable.rulesets.sr2.rules import BOXES, Rules

WORST_MODIFIER = 3


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    fatigue: int = 0  # Shares the Stun track, but never knocks out or overflows.
    overflow: int = 0


def wound(monitor: Monitor, boxes: int, *, stun: bool) -> Monitor:
    if stun:
        marked = monitor.stun + boxes
        monitor, boxes = replace(monitor, stun=min(BOXES, marked)), max(0, marked - BOXES)
    marked = monitor.physical + boxes
    return replace(monitor, physical=min(BOXES, marked), overflow=monitor.overflow + max(0, marked - BOXES))


def tire(monitor: Monitor, boxes: int) -> Monitor:
    return replace(monitor, fatigue=min(BOXES, monitor.fatigue + boxes))


def recover(monitor: Monitor) -> Monitor:
    """One box clears, real stun before fatigue."""
    return replace(monitor, stun=monitor.stun - 1) if monitor.stun else tire(monitor, -1)


def weariness(rules: Rules, monitor: Monitor) -> int:
    return monitor.stun + monitor.fatigue * rules.extended_running


def wound_modifier(rules: Rules, monitor: Monitor) -> int:
    return sum(
        min(WORST_MODIFIER, level_of(marked)) for marked in (monitor.physical, weariness(rules, monitor))
    )


def is_down(monitor: Monitor) -> bool:
    return max(monitor.physical, monitor.stun) >= BOXES


def is_collapsed(rules: Rules, monitor: Monitor) -> bool:
    return weariness(rules, monitor) >= BOXES and not is_down(monitor)


def is_fatal(rules: Rules, monitor: Monitor, natural_body: int) -> bool:
    return monitor.overflow + rules.dies_at_body > natural_body
