"""The arithmetic of ware and Essence."""

from fractions import Fraction
from math import ceil

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.tables import Ware

LIMBS = 4


def round_half_down(amount: Fraction) -> int:
    """X.07's rounding for ware and powers. Python's `round` would make 1.5 a 2."""
    return ceil(amount - Fraction(1, 2))


def body_bonus(bonus: int, cyberlimbs: int) -> int:
    """Each cyberarm or leg takes a quarter off a whole-body bonus."""
    return round_half_down(bonus * Fraction(max(0, LIMBS - cyberlimbs), LIMBS))


def essence_cost(settings: Settings, pick: Pick) -> Fraction:
    ware: Ware = settings.row(pick)
    return Fraction(ware.essence * pick.level * pick.count * settings.grades[pick.grade or "standard"].essence)


def essence_lost(settings: Settings, build: Build) -> Fraction:
    return sum((essence_cost(settings, pick) for pick in build.picked("ware")), Fraction(0))


def cyberlimbs(settings: Settings, build: Build) -> int:
    return sum(pick.count for pick in build.picked("ware") if settings.row(pick).limb)
