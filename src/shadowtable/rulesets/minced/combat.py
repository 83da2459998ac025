"""Hits, wounds and falls, as plain numbers."""

from enum import StrEnum
from typing import NamedTuple

from shadowtable.rulesets.minced import checks
from shadowtable.rulesets.minced.checks import UNSKILLED, Check
from shadowtable.rulesets.minced.settings import Play, Settings


class Outcome(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"


class Guard(NamedTuple):
    """What stands between a character and one kind of damage."""

    body: int
    reduction: int = 0

    @property
    def threshold(self) -> int:
        return self.body + self.reduction


class Attack(NamedTuple):
    check: Check
    defence: Check
    guard: Guard
    damage: int
    skill: int  # The dice of a critical hit.
    fixed: bool = False  # An autopilot's successes add no damage.


class Struck(NamedTuple):
    outcome: Outcome
    net: int = 0
    raw: int = 0
    glitch: bool = False


class Loss(NamedTuple):
    hp_lost: int
    wound: int


class Hit(NamedTuple):
    outcome: Outcome
    hp_lost: int
    wound: int


def hit_points(settings: Settings, body: int) -> int:
    return settings.hp_per_body * body + settings.base_hp


def damage_resistance(body: int) -> int:
    return max(0, (body - 1) // 2)


def strike(play: Play, attack: Attack) -> Struck:
    net = play.run(_net, attack.check, attack.defence)
    if not net:
        return Struck(Outcome.MISS, glitch=net is None)
    if attack.fixed:
        return Struck(Outcome.HIT, net, attack.damage)
    raw = attack.damage + net
    if net < play.settings.critical_net:
        return Struck(Outcome.HIT, net, raw)
    multiplied = max(0, raw - attack.guard.reduction) if play.settings.critical_after_armor else raw
    tenths = checks.successes(play, "critical", Check(attack.skill, UNSKILLED))
    return Struck(Outcome.CRITICAL, net, raw + multiplied * tenths // 10)


def _net(play: Play, attack: Check, defence: Check) -> int | None:
    """None for a glitch, which needs no defence."""
    successes = checks.successes(play, "attack", attack)
    if not successes:
        return None
    return checks.net(play.settings, successes, checks.successes(play, "defense", defence))


def hit(settings: Settings, struck: Struck, guard: Guard) -> Hit:
    return Hit(struck.outcome, *loss(settings, struck.raw, guard))


def loss(settings: Settings, raw: int, guard: Guard) -> Loss:
    hp_lost = max(0, raw - guard.reduction)
    return Loss(hp_lost, max(0, (hp_lost if settings.wounds_after_armor else raw) - guard.threshold))


def fall(play: Play, feet: int, body: int, freefall: Check) -> int:
    """The raw physical damage."""
    settings = play.settings
    if feet <= settings.safe_fall:
        return 0
    counted = feet if settings.whole_fall_counts else feet - settings.safe_fall
    return max(0, counted - body * checks.successes(play, "freefall", freefall))
