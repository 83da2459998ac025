"""The two damage tracks."""

from dataclasses import dataclass

from shadowtable.rulesets.x07.rows import Damage
from shadowtable.rulesets.x07.rules import Rules


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    overflow: int = 0
    carried: int = 0  # Excess stun that has not yet made a physical box.


def wound(rules: Rules, monitor: Monitor, boxes: int, kind: Damage) -> Monitor:
    """The remainder of excess stun is carried, so several blows come to the same as one."""
    stun, carried = monitor.stun, monitor.carried if monitor.stun >= rules.boxes else 0
    if kind is Damage.STUN:
        excess = max(0, stun + boxes - rules.boxes)
        stun += boxes - excess
        boxes, carried = divmod(carried + excess, rules.stun_per_physical)
    physical = monitor.physical + monitor.overflow + boxes
    return Monitor(min(physical, rules.boxes), stun, max(0, physical - rules.boxes), carried)


def wound_modifier(rules: Rules, monitor: Monitor) -> int:
    """Only the worse track counts."""
    return max(monitor.physical, monitor.stun) // rules.wound_step


def severity(boxes: int, size: int) -> str:
    """Light from 1 box of 10, medium from 3, severe from 6 and deadly at 10."""
    tenths = 10 * boxes // size
    return "deadly" if tenths >= 10 else "severe" if tenths >= 6 else "medium" if tenths >= 3 else "light"
