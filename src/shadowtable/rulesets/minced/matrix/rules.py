"""IP, biofeedback and dump shock, as plain arithmetic."""

from math import ceil
from typing import NamedTuple

from shadowtable.rulesets.minced.settings import Settings

STEP = 25
"""Matrix damage comes in steps of this size."""
MOST_SPRITES = 5
WHOLE_RESONANCE = 6


class Shock(NamedTuple):
    biofeedback: int
    stun: int


def integrity(settings: Settings, rating: int) -> int:
    """The IP of a device."""
    return settings.base_ip + settings.ip_per_rating * rating


def matrix_damage(net: int, attack: int) -> int:
    return STEP * max(0, min(net, attack))


def biofeedback(settings: Settings, damage: int) -> int:
    """The HP that one Matrix hit costs, before Biofeedback Resistance."""
    return max(0, (damage - settings.biofeedback_above) // STEP)


def dump_shock(settings: Settings, last_hit: int, matrix_turns: int) -> Shock:
    """Before Biofeedback Resistance."""
    return Shock(last_hit // 5 if last_hit else 1, matrix_turns // settings.matrix_turns)


def trace(settings: Settings, successes: int, sleaze: int) -> int:
    """What the successes against an illegal action add to the Trace. Sleaze slows it, but never stops it."""
    return max(1, successes - ceil(sleaze / settings.sleaze_per_trace))


def sprite_cap(resonance: int) -> int:
    return max(0, MOST_SPRITES - max(0, WHOLE_RESONANCE - resonance))
