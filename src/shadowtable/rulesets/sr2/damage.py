"""Damage codes, staging and overdamage."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from shadowtable.rulesets.sr2.exploding import Exploding, against
from shadowtable.rulesets.sr2.rules import BOXES, Play, Rules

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


class Staged(NamedTuple):
    level: int
    clean_miss: bool = False


def level_name(level: int) -> str:
    return f"Deadly Plus {level - DEADLY}" if level > DEADLY else LEVEL_NAMES[level]


def boxes(level: int) -> int:
    return BOXES + level - DEADLY if level > DEADLY else LEVEL_BOXES[level]


def level_of(marked: int) -> int:
    """The wound that this many boxes amount to."""
    return sum(marked >= least for least in LEVEL_BOXES[1:])


def autofire(rules: Rules, code: Code, rounds: int) -> Code:
    if rounds < 2:
        return code
    level = code.level + rounds // BURST
    return Code(code.power + rounds, level if rules.deadly_plus else min(level, DEADLY), code.stun)


def called(code: Code) -> Code:
    return code._replace(level=max(code.level, min(DEADLY, code.level + 1)))


def overdamage_from(rules: Rules, body: int) -> int | None:
    """The least Power whose successes go on counting past Deadly."""
    if rules.overdamage == "off":
        return None
    return body * HALF_BODIES[rules.overdamage] // 2 + (not rules.overdamage_at_threshold)


def overdamages(rules: Rules, code: Code, victim: Victim) -> bool:
    least = overdamage_from(rules, victim.body)
    return least is not None and code.power - victim.armor * rules.overdamage_after_armor >= least


def stage(level: int, net: int, *, overdamage: bool) -> int:
    """Every two net successes move the level a step in the winner's favour."""
    if net < 0:
        return max(0, level - -net // 2)
    return level + net // 2 if overdamage else min(level + net // 2, max(level, DEADLY))


def resist(
    play: Play, code: Code, successes: int, victim: Victim, pool: int = 0, dodging: bool = False
) -> Staged:
    """Resist a shot or a blast. When `dodging`, the Combat Pool dice alone can make it miss."""
    dodged = play.roll("pool", against(pool, victim.target(code))).successes if pool else 0
    if dodging and dodged > successes:
        return Staged(0, clean_miss=True)
    net = successes - dodged - play.roll("body", victim.dice(code)).successes
    return Staged(stage(code.level, net, overdamage=overdamages(play.rules, code, victim)))


def shot(play: Play, attack: Exploding, code: Code, victim: Victim) -> int:
    """The level that a shot comes to, if the target spends no Combat Pool."""
    successes = play.roll("attack", attack).successes
    return play.run(resist, code, successes, victim).level if successes else 0


def resist_blow(play: Play, code: Code, net: int, victim: Victim, pool: int = 0) -> Staged:
    """In melee the winner stages first, and then the loser."""
    overdamage = play.rules.overdamage_in_melee and overdamages(play.rules, code, victim)
    resisted = play.roll("pool", against(pool, victim.target(code))).successes if pool else 0
    resisted += play.roll("body", victim.dice(code)).successes
    return Staged(max(0, stage(code.level, net, overdamage=overdamage) - resisted // 2))


def charge_power(rating: int, kilograms: Fraction) -> int:
    """Rating × √kilograms, to the nearest whole number, in exact arithmetic."""
    return (isqrt(int(4 * rating**2 * kilograms)) + 1) // 2


def blast_successes(play: Play, power: int, thrown: int = 0) -> int:
    """What stages a blast: its own dice, or in the base game the successes of the throw."""
    if not play.rules.blast_dice:
        return thrown
    return play.roll("blast", against(-(-power // 2), BLAST_TARGET)).successes
