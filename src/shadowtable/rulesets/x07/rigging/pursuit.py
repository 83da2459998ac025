"""The rules of a chase."""

from enum import StrEnum

from shadowtable.rulesets.x07.rigging.state import SPRINT

MOST_PUSH = 4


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
