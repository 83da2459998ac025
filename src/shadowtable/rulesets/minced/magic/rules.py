"""Force Potency and drain, as plain arithmetic."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.settings import Settings

WHOLE_ESSENCE = 6
MAJOR_FATIGUE = 3
BASES = {Talent.ADEPT: 3, Talent.ASPECTED: 6, Talent.MYSTIC: 5, Talent.MAGICIAN: 5}


class Drain(NamedTuple):
    fatigue: int
    damage: int


def essence_lost(settings: Settings, essence: Decimal | Fraction) -> int:
    """In whole points."""
    return max(0, (ceil if settings.essence_rounds_up else floor)(WHOLE_ESSENCE - essence))


def potency(settings: Settings, talent: Talent, skill: int, essence: Decimal | Fraction) -> Explained:
    if talent not in BASES or essence < settings.least_magic_essence:
        return Explained("Force Potency", (Part("No magic", 0),))
    each_point = -2 if talent is not Talent.ADEPT or settings.essence_costs_adepts else 2
    total = (
        Explained("Force Potency", (Part(talent.capitalize(), BASES[talent]),))
        .plus("Casting skill", skill)
        .plus("Lost Essence", each_point * essence_lost(settings, essence))
    )
    return total.plus("Never below 0", max(0, -total.value))


def overage(tallies: Mapping[str, int], potencies: Mapping[str, int]) -> int:
    """Each spell is measured against Force Potency by itself, and what runs over is summed."""
    return sum(max(0, tally - potencies[spell]) for spell, tally in tallies.items())


def drain(settings: Settings, force: int, over: int) -> Drain:
    """The stage of fatigue at this total overage, and the damage of a casting that ends there."""
    if over <= MAJOR_FATIGUE:
        return Drain(over, 0)
    times = {"all": over, "past-three": over - MAJOR_FATIGUE, "once": 1}[settings.overcasting]
    return Drain(MAJOR_FATIGUE, force * times)
