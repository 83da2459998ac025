"""The rules of rams, charges, spare parts and chases."""

from enum import StrEnum
from fractions import Fraction
from math import isqrt

SPRINT = 4  # Times Quickness.
TOP_SPEED = 8
MOST_PUSH = 4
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


class Fate(StrEnum):
    """How a stretch ends for one chaser."""

    CATCHES = "catches"
    LOSES = "loses"
    GAINS = "gains"  # The escaper must go faster from now on.
    FOLLOWS = "follows"


def most_push(quickness: int, traffic: int) -> int:
    """Each step is a quarter of the traffic's speed, and none may go beyond a sprint."""
    return max(0, min(MOST_PUSH, 4 * quickness * SPRINT // traffic - 4)) if traffic else 0


def race(escaper: int, chaser: int) -> Fate:
    """Where there is no traffic to weave through, Quickness decides."""
    return Fate.CATCHES if chaser > escaper else Fate.LOSES if chaser < escaper else Fate.FOLLOWS


def weave(escaper: int | None, chaser: int | None, *, flat_out: bool) -> Fate:
    """From each one's hits, or None for whoever is above the traffic. Without a hit, they stumble."""
    if escaper == 0 or chaser == 0:
        return Fate.FOLLOWS if escaper == chaser else Fate.CATCHES if escaper == 0 else Fate.LOSES
    if escaper is None or chaser is None or chaser <= escaper:
        return Fate.FOLLOWS
    return Fate.CATCHES if flat_out else Fate.GAINS


def trail(escaper: int | None) -> Fate:
    """For a chaser who cannot match the pace, and so can only hope for a stumble."""
    return Fate.CATCHES if escaper == 0 else Fate.LOSES
