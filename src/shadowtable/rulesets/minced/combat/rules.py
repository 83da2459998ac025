"""An attack, as plain numbers."""

from enum import StrEnum
from typing import NamedTuple

from shadowtable.rulesets.minced.core.rules import UNSKILLED, Check, successes
from shadowtable.rulesets.minced.core.rules import net as net_successes
from shadowtable.rulesets.minced.health.rules import Guard, loss
from shadowtable.rulesets.minced.settings import Play, Settings


class Outcome(StrEnum):
    MISS = "miss"
    HIT = "hit"
    CRITICAL = "critical"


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


class Hit(NamedTuple):
    outcome: Outcome
    hp_lost: int
    wound: int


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
    tenths = successes(play, "critical", Check(attack.skill, UNSKILLED))
    return Struck(Outcome.CRITICAL, net, raw + multiplied * tenths // 10)


def _net(play: Play, attack: Check, defence: Check) -> int | None:
    """None for a glitch, which needs no defence."""
    rolled = successes(play, "attack", attack)
    if not rolled:
        return None
    return net_successes(play.settings, rolled, successes(play, "defense", defence))


def blast(play: Play, scored: int, defence: Check, damage: int) -> Struck:
    """On one of those who are caught by an attack with `scored` successes. It is never critical."""
    net = net_successes(play.settings, scored, successes(play, "defense", defence))
    return Struck(Outcome.HIT, net, damage + net) if net else Struck(Outcome.MISS)


def hit(settings: Settings, struck: Struck, guard: Guard) -> Hit:
    return Hit(struck.outcome, *loss(settings, struck.raw, guard))
