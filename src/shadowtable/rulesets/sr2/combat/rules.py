"""Shots, blows and blasts."""

from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from shadowtable.rulesets.sr2.core.dice import Exploding, Result, against
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import DEADLY, Code, Hull, Victim
from shadowtable.rulesets.sr2.settings import Play, Settings

BURST = 3
BLAST_TARGET = 4


class Hit(NamedTuple):
    lands: bool
    boxes: int = 0  # With overflow.


def autofire(settings: Settings, code: Code, rounds: int) -> Code:
    if rounds < 2:
        return code
    level = code.level + rounds // BURST
    return Code(code.power + rounds, level if settings.deadly_plus else min(level, DEADLY), code.stun)


def called(code: Code) -> Code:
    return code._replace(level=max(code.level, min(DEADLY, code.level + 1)))


def dodge(play: Play, code: Code, successes: int, victim: Victim, pool: int) -> int | None:
    """What the Combat Pool dice leave of a shot's successes. If they beat them, it is a clean miss."""
    margin = successes - health.pool_successes(play, code, victim, pool)
    return margin if margin >= 0 else None


def shot(play: Play, attack: Exploding, code: Code, victim: Victim, pool: int = 0) -> Hit:
    margin = play.run(_past_the_pool, attack, code, victim, pool)
    return Hit(False) if margin is None else Hit(True, health.boxes(health.resist(play, code, margin, victim)))


def _past_the_pool(play: Play, attack: Exploding, code: Code, victim: Victim, pool: int) -> int | None:
    successes = play.roll("attack", attack).successes
    return dodge(play, code, successes, victim, pool) if successes else None


def exchange(attack: Result, defence: Result) -> int | None:
    """The attacker's net successes in melee. A tie is theirs, unless they have fumbled: then nobody hits."""
    net = attack.successes - defence.successes
    return None if attack.fumble and not attack.successes and not net else net


def resist_blow(play: Play, code: Code, net: int, victim: Victim, pool: int = 0) -> int:
    """In melee the winner stages first, and then the loser."""
    overdamage = play.settings.overdamage_in_melee and health.overdamages(play.settings, code, victim)
    level = health.stage(play.settings, code.level, net, overdamage=overdamage)
    return max(0, level - play.run(_steps_resisted, code, victim, pool))


def _steps_resisted(play: Play, code: Code, victim: Victim, pool: int) -> int:
    return (
        health.pool_successes(play, code, victim, pool) + play.roll("body", victim.dice(code)).successes
    ) // 2


def blow(play: Play, attack: Exploding, defence: Exploding, code: Code, victim: Victim, pool: int) -> Hit:
    """What a melee attack does to its target."""
    net = play.run(_clash, attack, defence)
    return (
        Hit(False)
        if net is None or net < 0
        else Hit(True, health.boxes(resist_blow(play, code, net, victim, pool)))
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


def at_a_vehicle(play: Play, attack: Exploding, felt: Code | None, hull: Hull, pool: int) -> Hit:
    """`felt` is what the hull makes of the weapon."""
    successes = play.roll("attack", attack).successes
    if not (successes and felt):
        return Hit(successes > 0)
    return Hit(True, health.boxes(health.resist_as_vehicle(play, felt, successes, hull, pool)))
