"""Damage codes, staging and overdamage."""

from bisect import bisect
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from shadowtable.rulesets.sr2.exploding import Exploding, Result, against
from shadowtable.rulesets.sr2.settings import BOXES, Play, Settings

DEADLY = 4
BURST = 3
BLAST_TARGET = 4
LEVEL_NAMES = ("no damage", "Light", "Moderate", "Serious", "Deadly")
LEVEL_BOXES = (0, 1, 3, 6, BOXES)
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


class Hit(NamedTuple):
    lands: bool
    boxes: int = 0  # With overflow.


def level_name(level: int) -> str:
    return f"Deadly Plus {level - DEADLY}" if level > DEADLY else LEVEL_NAMES[level]


def boxes(level: int) -> int:
    return BOXES + level - DEADLY if level > DEADLY else LEVEL_BOXES[level]


def level_of(marked: int) -> int:
    """The wound that this many boxes amount to."""
    return bisect(LEVEL_BOXES, marked) - 1


def autofire(settings: Settings, code: Code, rounds: int) -> Code:
    if rounds < 2:
        return code
    level = code.level + rounds // BURST
    return Code(code.power + rounds, level if settings.deadly_plus else min(level, DEADLY), code.stun)


def called(code: Code) -> Code:
    return code._replace(level=max(code.level, min(DEADLY, code.level + 1)))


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


def dodge(play: Play, code: Code, successes: int, victim: Victim, pool: int) -> int | None:
    """What the Combat Pool dice leave of a shot's successes. If they beat them, it is a clean miss."""
    margin = successes - pool_successes(play, code, victim, pool)
    return margin if margin >= 0 else None


def resist(play: Play, code: Code, successes: int, victim: Victim, pool: int = 0) -> int:
    """The level that a shot or a blast comes to."""
    net = successes - pool_successes(play, code, victim, pool) - play.roll("body", victim.dice(code)).successes
    return stage(play.settings, code.level, net, overdamage=overdamages(play.settings, code, victim))


def shot(play: Play, attack: Exploding, code: Code, victim: Victim, pool: int = 0) -> Hit:
    margin = play.run(_past_the_pool, attack, code, victim, pool)
    return Hit(False) if margin is None else Hit(True, boxes(resist(play, code, margin, victim)))


def _past_the_pool(play: Play, attack: Exploding, code: Code, victim: Victim, pool: int) -> int | None:
    successes = play.roll("attack", attack).successes
    return dodge(play, code, successes, victim, pool) if successes else None


def exchange(attack: Result, defence: Result) -> int | None:
    """The attacker's net successes in melee. A tie is theirs, unless they have fumbled: then nobody hits."""
    net = attack.successes - defence.successes
    return None if attack.fumble and not attack.successes and not net else net


def resist_blow(play: Play, code: Code, net: int, victim: Victim, pool: int = 0) -> int:
    """In melee the winner stages first, and then the loser."""
    overdamage = play.settings.overdamage_in_melee and overdamages(play.settings, code, victim)
    level = stage(play.settings, code.level, net, overdamage=overdamage)
    return max(0, level - play.run(_steps_resisted, code, victim, pool))


def _steps_resisted(play: Play, code: Code, victim: Victim, pool: int) -> int:
    return (pool_successes(play, code, victim, pool) + play.roll("body", victim.dice(code)).successes) // 2


def blow(play: Play, attack: Exploding, defence: Exploding, code: Code, victim: Victim, pool: int) -> Hit:
    """What a melee attack does to its target."""
    net = play.run(_clash, attack, defence)
    return (
        Hit(False) if net is None or net < 0 else Hit(True, boxes(resist_blow(play, code, net, victim, pool)))
    )


def _clash(play: Play, attack: Exploding, defence: Exploding) -> int | None:
    return exchange(play.roll("attack", attack), play.roll("defence", defence))


def charge_power(settings: Settings, rating: int, kilograms: Fraction | int) -> int:
    """Rating × √kilograms, to the nearest whole number, in exact arithmetic."""
    square = rating**2 * kilograms
    nearest = (isqrt(int(4 * square)) + 1) // 2
    return nearest + (settings.charges_round_up and nearest**2 < square)


def blast_dice(power: int) -> Exploding:
    return against(-(-power // 2), BLAST_TARGET)
