"""Damage codes, staging, the condition monitor and fatigue."""

from bisect import bisect
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from shadowtable.rulesets.sr2.core.dice import Exploding, against
from shadowtable.rulesets.sr2.settings import BOXES, Play, Settings

DEADLY = 4
LEVEL_NAMES = ("no damage", "Light", "Moderate", "Serious", "Deadly")
LEVEL_BOXES = (0, 1, 3, 6, BOXES)
MODIFIER_STEPS = LEVEL_BOXES[1:DEADLY]  # Each adds 1 to target numbers.
HALF_BODIES = {"x2": 4, "x1.5": 3, "x1": 2}


class Code(NamedTuple):
    """`level` counts from Light, 1. Deadly is 4, and Deadly Plus 2 is 6."""

    power: int
    level: int
    stun: bool = False

    def __str__(self) -> str:
        plus = f"+{self.level - DEADLY}" if self.level > DEADLY else ""
        return f"{self.power}{'LMSD'[min(self.level, DEADLY) - 1]}{plus}{' Stun' * self.stun}"


class Victim(NamedTuple):
    body: int
    armor: int = 0
    bonus: int = 0  # Dice to resist that are not Body, such as a troll's hide.
    harder: int = 0

    def target(self, code: Code) -> int:
        return code.power - self.armor + self.harder

    def dice(self, code: Code) -> Exploding:
        return against(max(0, self.body + self.bonus), self.target(code))


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    fatigue: int = 0  # Shares the Stun track, but never knocks out or overflows.
    overflow: int = 0


class Setback(StrEnum):
    """What a Deadly wound has done to the healing that follows."""

    NONE = ""
    MAIMED = "maimed"
    ORGAN = "organ"


def level_name(level: int) -> str:
    return f"Deadly Plus {level - DEADLY}" if level > DEADLY else LEVEL_NAMES[level]


def boxes(level: int) -> int:
    return BOXES + level - DEADLY if level > DEADLY else LEVEL_BOXES[level]


def level_of(marked: int) -> int:
    """The wound that this many boxes amount to."""
    return bisect(LEVEL_BOXES, marked) - 1


def overdamage_from(settings: Settings, body: int) -> int | None:
    """The least Power whose successes go on counting past Deadly."""
    if settings.overdamage == "off":
        return None
    return body * HALF_BODIES[settings.overdamage] // 2 + (not settings.overdamage_at_threshold)


def overdamages(settings: Settings, code: Code, victim: Victim) -> bool:
    least = overdamage_from(settings, victim.body)
    return least is not None and code.power - victim.armor * settings.overdamage_after_armor >= least


def stage(settings: Settings, level: int, net: int, *, overdamage: bool) -> int:
    """Every two net successes move the level a step in the winner's favour."""
    if settings.past_deadly == "nothing" and not overdamage:
        level = min(level, DEADLY)
    if net < 0:
        return max(0, level - -net // 2)
    unbounded = overdamage or (settings.deadly_plus and settings.past_deadly == "anything")
    return level + net // 2 if unbounded else min(level + net // 2, max(level, DEADLY))


def pool_successes(play: Play, code: Code, victim: Victim, pool: int) -> int:
    return play.roll("pool", against(pool, victim.target(code))).successes if pool else 0


def resist(play: Play, code: Code, successes: int, victim: Victim, pool: int = 0) -> int:
    """The level that a shot or a blast comes to."""
    net = successes - pool_successes(play, code, victim, pool) - play.roll("body", victim.dice(code)).successes
    return stage(play.settings, code.level, net, overdamage=overdamages(play.settings, code, victim))


def wound(monitor: Monitor, boxes: int, *, stun: bool) -> Monitor:
    stunned = min(BOXES, monitor.stun + boxes) if stun else monitor.stun
    marked = monitor.physical + boxes - (stunned - monitor.stun)
    return Monitor(min(BOXES, marked), stunned, monitor.fatigue, monitor.overflow + max(0, marked - BOXES))


def tire(monitor: Monitor, boxes: int) -> Monitor:
    return replace(monitor, fatigue=min(BOXES, monitor.fatigue + boxes))


def recover(monitor: Monitor) -> Monitor:
    """One box clears, real stun before fatigue."""
    return replace(monitor, stun=monitor.stun - 1) if monitor.stun else tire(monitor, -1)


def to_sleep_off(settings: Settings, monitor: Monitor) -> int:
    return monitor.stun + monitor.fatigue * settings.extended_running


def weariness(settings: Settings, monitor: Monitor) -> tuple[int, ...]:
    """Stun and fatigue, as the one track or the two that they fill."""
    fatigue = monitor.fatigue * settings.extended_running
    return (monitor.stun + fatigue,) if settings.fatigue_shares_stun else (monitor.stun, fatigue)


def wound_modifier(settings: Settings, monitor: Monitor, numb: int = 0) -> int:
    modifier = bisect(MODIFIER_STEPS, monitor.physical - numb)
    for marked in weariness(settings, monitor) if monitor.stun or monitor.fatigue else ():
        modifier += bisect(MODIFIER_STEPS, marked - numb)
    return modifier


def boxes_left(monitor: Monitor, *, stun: bool) -> int:
    """The boxes that it takes to put them down."""
    return BOXES - (monitor.stun if stun else monitor.physical)


def is_down(monitor: Monitor) -> bool:
    return monitor.physical >= BOXES or monitor.stun >= BOXES


def is_collapsed(settings: Settings, monitor: Monitor) -> bool:
    return monitor.fatigue > 0 and max(weariness(settings, monitor)) >= BOXES and not is_down(monitor)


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


def sturdiness(rating: int) -> int:
    """What a natural attribute takes off the target numbers of medicine."""
    return max(0, min(3, (rating - 1) // 3))


def stage_hours(base: int, least: int, successes: int, setback: Setback = Setback.NONE) -> int:
    """How long a wound takes to mend by one level."""
    half_hours = base * (3 if setback is Setback.MAIMED else 2)
    hours = max(least, -(-half_hours // (2 * successes))) if successes else half_hours
    return hours * (2 if setback is Setback.ORGAN else 1)


class Hull(NamedTuple):
    body: int
    armor: int

    @property
    def bulk(self) -> int:
        return self.body + self.armor // 2

    def feels(self, code: Code, single: Code, *, anti_vehicle: bool = False) -> Code | None:
        """What a weapon does to it, if anything. `single` is the weapon's code before autofire."""
        if single.stun or single.level <= 1 or single.power <= self.armor:
            return None
        return code if anti_vehicle else code._replace(level=code.level - 1)


def resist_as_vehicle(play: Play, code: Code, successes: int, hull: Hull, pool: int = 0) -> int:
    resisted = play.roll("body", against(hull.bulk + pool, code.power - hull.body - hull.armor)).successes
    return min(DEADLY, stage(play.settings, code.level, successes - resisted, overdamage=False))
