"""The chapter's arithmetic: rams, charges and spare parts."""

from fractions import Fraction
from math import isqrt

from shadowtable.rulesets.x07.rigging.state import SPRINT

PLATING_FACTOR = Fraction(1, 10)
STRUCTURE_FACTOR = 2


def impact(strength: int, speed: int) -> int:
    """Strength at a sprint, and a quarter more for each step of speed beyond it."""
    return strength * speed // SPRINT


def charge_damage(damage: int, kilograms: int) -> int:
    """It takes 1 + 2 + ... + n kg to deal n times the damage."""
    return damage * ((isqrt(8 * kilograms + 1) - 1) // 2)


def plating_boxes(strength: int) -> int:
    """The first half of the track, rounded up. Damage beyond it is structural."""
    return -(-strength // 2)


def parts_price(price: int, strength: int, boxes: int, *, armored: bool) -> int:
    """The parts to repair the first `boxes` of a track."""
    plating = min(boxes, plating_boxes(strength))
    shares = plating * PLATING_FACTOR + (boxes - plating) * STRUCTURE_FACTOR if armored else boxes
    return int(Fraction(price, strength) * shares)
