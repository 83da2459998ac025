"""The SR2 rules that scripts call by name. Each adapts the rule that the table plays."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, NamedTuple

from shadowtable.dice.roll import Roll
from shadowtable.engine.rules.named import Count, Dice, NamedRule, Offset
from shadowtable.engine.rules.play import T
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.combat import rules as combat
from shadowtable.rulesets.sr2.core import rules as core
from shadowtable.rulesets.sr2.core.dice import Result, against
from shadowtable.rulesets.sr2.downtime import rules as downtime
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code, Hull, Victim
from shadowtable.rulesets.sr2.rigging import rules as rigging
from shadowtable.rulesets.sr2.settings import Play, Settings
from shadowtable.rulesets.sr2.tables import Level

Small = Annotated[int, range(101)]
Positive = Annotated[int, range(1, 101)]
Rounds = Annotated[int, range(1, 11)]


class Overdamage(StrEnum):
    OFF = "off"
    DOUBLE = "x2"
    DEADLIER = "x1.5"
    DEADLIEST = "x1"


class Grade(StrEnum):
    NORMAL = "normal"
    ALPHA = "alpha"
    BETA = "beta"
    DELTA = "delta"


class Marked(NamedTuple):
    boxes: int


class Blasted(NamedTuple):
    power: int
    boxes: int


class Mended(NamedTuple):
    hours: int


class Serviced(NamedTuple):
    outcome: core.Outcome


class _Under(Play):
    """The same dice, at another threshold of overdamage."""

    def __init__(self, play: Play, overdamage: Overdamage) -> None:
        self.play, self.settings = (
            play,
            Settings.of({**play.settings.house_rules, "overdamage": str(overdamage)}),
        )

    def roll(self, label: str, dice: Roll[T]) -> T:
        return self.play.roll(label, dice)


def test(
    play: Play, *, rating: Dice, target: Offset, pool: Dice = 0, dots: Small = 0, partial_skill: Small = 0
) -> Result:
    """A skill test. With `dots` it is a default, and with `partial_skill` too, a partial one."""
    if partial_skill:
        rolled = core.partly_defaulting(play.settings, rating, partial_skill, dots)
    else:
        rolled = core.defaulting(play.settings, rating, dots)
    return play.roll("test", core.dice_for(play.settings, rolled, target, pool))


def attack(
    play: Play,
    *,
    skill: Dice,
    target: Offset,
    power: Small,
    level: Level,
    body: Dice,
    armor: Count = 0,
    rounds: Rounds = 1,
    overdamage: Overdamage = Overdamage.DEADLIER,
) -> Marked:
    """A shot, a burst or full auto, and its resistance. The boxes include overflow."""
    dice = core.dice_for(play.settings, core.skilled(skill), target)
    code = combat.autofire(play.settings, Code(power, level.step), rounds)
    return Marked(combat.shot(_Under(play, overdamage), dice, code, Victim(body, armor)).boxes)


def explosion(
    play: Play,
    *,
    rating: Positive,
    kilograms: Fraction,
    body: Dice,
    armor: Count = 0,
    overdamage: Overdamage = Overdamage.DEADLIER,
) -> Blasted:
    """A charge going off beside someone."""
    code = Code(combat.charge_power(play.settings, rating, kilograms), health.DEADLY)
    if not code.power:
        raise InputError("kilograms is too little for the charge to have any Power.")
    successes = play.roll("blast", combat.blast_dice(code.power)).successes if play.settings.blast_dice else 0
    level = health.resist(_Under(play, overdamage), code, successes, Victim(body, armor))
    return Blasted(code.power, health.boxes(level))


def sprint(play: Play, *, athletics: Dice, interval: Positive) -> Marked:
    """The fatigue at the end of a sprint's nth interval."""
    dice = core.dice_for(play.settings, core.skilled(athletics), health.fatigue_power(play.settings, interval))
    return Marked(health.fatigue(play, dice))


def upkeep(play: Play, *, grade: Grade, months: Positive) -> Serviced:
    """What becomes of cyberware whose upkeep has gone unpaid for this many months."""
    return Serviced(downtime.neglect(play, play.settings.grades[grade].dice, months))


def heal(play: Play, *, body: Dice, level: Level, modifier: Offset = 0) -> Mended:
    """How long one stage of healing takes. `modifier` is what care and lifestyle add to its target number."""
    wound = play.settings.wounds[level.name.lower()]
    successes = play.roll("body", against(body, wound.target + modifier)).successes
    return Mended(health.stage_hours(wound.base_hours, wound.least_hours, successes))


def crash(play: Play, *, speed: Annotated[int, range(1, 10_001)], body: Dice, armor: Count = 0) -> Marked:
    """What a crash at this cruising speed does to a vehicle."""
    return Marked(health.boxes(rigging.crash(play, rigging.crash_code(speed), Hull(body, armor))))


RULES = [
    NamedRule(f"sr2.{rule.__name__}", rule, Settings.of({}))
    for rule in (test, attack, explosion, sprint, upkeep, heal, crash)
]
