"""What wears out: a runner's legs, and cyberware that nobody services."""

from enum import StrEnum

from shadowtable.rulesets.sr2.exploding import Exploding, Result, against
from shadowtable.rulesets.sr2.settings import Play, Settings

UPKEEP_TARGET = 2
ERRATIC_TARGET = 4


class Outcome(StrEnum):
    HOLDS = "holds"
    DEGRADES = "degrades"
    FAILS = "fails"


def interval(settings: Settings, body: int, pace: str) -> int:
    """The turns that one can keep up a pace between fatigue tests."""
    return (
        max(1, (body + settings.sprints_round_up) // 2)
        * {"sprint": 1, "run": settings.running_lasts, "jog": settings.jogging_lasts}[pace]
    )


def fatigue_power(settings: Settings, nth: int) -> int:
    return settings.fatigue_power + settings.fatigue_step * (nth - 1)


def fatigue(play: Play, athletics: Exploding) -> int:
    """The boxes from one Light fatigue wound, which two successes stage away."""
    result = play.roll("athletics", athletics)
    return int(result.fumble or result.successes < 2)


def monthly_upkeep(settings: Settings, price: int) -> int:
    return -(-price * settings.upkeep_per_thousand // 1000)


def neglect(play: Play, dice: int, months: int) -> Outcome:
    return _outcome(play.roll("upkeep", against(dice, UPKEEP_TARGET + months)))


def erratic(play: Play, dice: int) -> Outcome:
    return _outcome(play.roll("erratic", against(dice, ERRATIC_TARGET)))


def _outcome(result: Result) -> Outcome:
    return Outcome.FAILS if result.fumble else Outcome.HOLDS if result.successes else Outcome.DEGRADES
