"""Tests: what is rolled, against what, and how many ones spoil it."""

from enum import StrEnum
from typing import NamedTuple

from shadowtable.rulesets.sr2.core.dice import Exploding, Result, against
from shadowtable.rulesets.sr2.settings import Play, Settings

ERRATIC_TARGET = 4


class Rating(NamedTuple):
    """What a character brings to a test, by whichever way along the skill web."""

    dice: int
    effective: int = 0  # The skill as the Rule of One sees it, or 0 where no skill is involved.
    penalty: int = 0  # Added to the target number.


class Outcome(StrEnum):
    HOLDS = "holds"
    DEGRADES = "degrades"
    FAILS = "fails"


def skilled(rating: int) -> Rating:
    return Rating(rating, rating)


def defaulting(settings: Settings, rating: int, dots: int) -> Rating:
    return Rating(rating, max(1, rating - settings.skill_per_dot * dots), settings.target_per_dot * dots)


def partly_defaulting(settings: Settings, attribute: int, skill: int, dots: int) -> Rating:
    average = (attribute + skill + settings.averages_round_up) // 2
    return Rating(
        average, max(1, average - settings.partial_skill_per_dot * dots), settings.partial_per_dot * dots
    )


def dice_for(settings: Settings, rating: Rating, target: int, extra: int = 0) -> Exploding:
    """`target` is before the penalty for defaulting, and `extra` dice come from pools and modifiers."""
    by_skill = rating.effective > 0 and settings.rule_of_one != "off"
    dice = max(0, rating.dice + extra)
    ones = min(dice, rating.effective) if by_skill else 0
    spared = max(0, extra) if by_skill and settings.rule_of_one == "skill-dice" else 0
    return against(dice, target + rating.penalty, ones, spared, settings.fumbles_spoil)


def erratic(play: Play, dice: int) -> Outcome:
    return outcome_of(play.roll("erratic", against(dice, ERRATIC_TARGET)))


def outcome_of(result: Result) -> Outcome:
    return Outcome.FAILS if result.fumble else Outcome.HOLDS if result.successes else Outcome.DEGRADES
