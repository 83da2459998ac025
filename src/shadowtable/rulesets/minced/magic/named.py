"""This chapter's rules that scripts call by name."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from shadowtable.engine.rules.named import Count
from shadowtable.errors import InputError
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.magic import rules
from shadowtable.rulesets.minced.magic.rules import WHOLE_ESSENCE, Drain
from shadowtable.rulesets.minced.settings import Play

Positive = Annotated[int, range(1, 1001)]


class Awakened(StrEnum):
    ADEPT = Talent.ADEPT.value
    ASPECTED = Talent.ASPECTED.value
    MYSTIC = Talent.MYSTIC.value
    MAGICIAN = Talent.MAGICIAN.value


class Potency(NamedTuple):
    potency: int


def potency(
    play: Play, *, kind: Awakened, skill: Count, essence: Fraction = Fraction(WHOLE_ESSENCE)
) -> Potency:
    """Force Potency, from the casting skill and the Essence that is left."""
    if essence > WHOLE_ESSENCE:
        raise InputError(f"essence is at most {WHOLE_ESSENCE}.")
    return Potency(rules.potency(play.settings, Talent(kind), skill, essence).value)


def drain(play: Play, *, force: Positive, potency: Count, casting: Positive) -> Drain:
    """The stage of fatigue after the nth casting of the day's only spell, and that casting's damage."""
    over = rules.overage({"spell": force * casting}, {"spell": potency})
    return rules.drain(play.settings, force, over)


ADAPTERS = (potency, drain)
