"""Condition monitors."""

from dataclasses import dataclass
from typing import NamedTuple

from shadowtable.rulesets.sr6.rows import Damage
from shadowtable.rulesets.sr6.settings import Settings


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    overflow: int = 0


class Sizes(NamedTuple):
    physical: int
    stun: int  # A grunt has none: both kinds of damage go on the one monitor.
    overflow: int


def wound(monitor: Monitor, sizes: Sizes, boxes: int, kind: Damage) -> Monitor:
    stun = monitor.stun
    if kind is Damage.STUN:
        room = max(0, sizes.stun - stun)
        stun, boxes = stun + min(room, boxes), max(0, boxes - room)
    room = max(0, sizes.physical - monitor.physical)
    spills = sizes.stun or kind is Damage.PHYSICAL
    overflow = monitor.overflow + (max(0, boxes - room) if spills else 0)
    return Monitor(monitor.physical + min(room, boxes), stun, overflow)


def heal(monitor: Monitor, sizes: Sizes, boxes: int, kind: Damage) -> Monitor:
    """Overflow heals before the Physical monitor."""
    if kind is Damage.STUN and sizes.stun:
        return Monitor(monitor.physical, max(0, monitor.stun - boxes), monitor.overflow)
    left = max(0, boxes - monitor.overflow)
    return Monitor(max(0, monitor.physical - left), monitor.stun, max(0, monitor.overflow - boxes))


def penalty(settings: Settings, monitor: Monitor) -> int:
    return -(monitor.physical // settings.wound_step + monitor.stun // settings.wound_step)


def unconscious(monitor: Monitor, sizes: Sizes) -> bool:
    return monitor.physical >= sizes.physical or 0 < sizes.stun <= monitor.stun


def fatal(settings: Settings, monitor: Monitor, sizes: Sizes) -> bool:
    return monitor.overflow >= sizes.overflow + settings.dies_a_box_later


def marked(monitor: Monitor) -> int:
    return monitor.physical + monitor.stun + monitor.overflow
