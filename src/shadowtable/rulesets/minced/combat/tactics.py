"""How someone fights when nobody plays them."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf
from operator import itemgetter

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.engine.rules.odds import exact
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import (
    arms,
    attacks,
    blasts,
    blows,
    costs,
    distance,
    grenades,
    manoeuvres,
    rules,
)
from shadowtable.rulesets.minced.combat.rules import Attack
from shadowtable.rulesets.minced.core import pools
from shadowtable.rulesets.minced.core.quirks import FLASHBACK
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.health.hindrances import can, can_beat_out_flames
from shadowtable.rulesets.minced.health.rules import Guard, loss
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Turn, World
from shadowtable.rulesets.minced.stats import Stats
from shadowtable.rulesets.minced.tables import Damage, Mode, Weapon

MOST_WEIGHED = 20
"""Larger pools are judged as if they had this many dice, which keeps the odds quick."""


def ready(world: World, actor: Character) -> bool:
    """After their action, only someone out of their body may have more to do."""
    turn = world.turn(actor)
    spent = turn and turn.acted and not stats.absent(actor) and stats.tangible(actor)
    return not spent and can(world, actor, Faculty.MIND)


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Put out a fire; else attack the first foe in the way that hurts most, closing in or reloading first."""
    turn = world.turn(actor)
    if turn is None or turn.acted:
        return None
    if actor.effect(stats.ENGULFED):
        able = not turn.moved and can_beat_out_flames(world, actor)
        return manoeuvres.douse.by(actor, actor) if able else None
    target = next(filter(stats.tangible, foes), None)
    if target is None or costs.unfit(world, actor) or not can(world, actor, Faculty.BODY):
        return None
    if actor.effect(arms.DISARMED) and not turn.moved and arms.weapons(world, actor):
        return manoeuvres.pick_up.by(actor, None)
    return _attack(world, actor, turn, blasts.in_a_blast(foes, ground), ground)


def _attack(world: World, actor: Character, turn: Turn, near: list[Character], ground: Ground) -> Move | None:
    """`near` is the target, and then whom else a blast would catch."""
    target, metres = near[0], distance.gap(world, ground, actor, near[0])
    now, theirs, last = stats.of(world, actor), stats.of(world, target), turn.last.get("weapon")
    reaching = [each for each in arms.weapons(world, actor) if not metres or distance.carries(each, metres)]
    catches = {
        each.key: blasts.worth_catching(world, actor, near, each.blast) for each in reaching if each.blast
    }
    if world.map:
        reaching = [each for each in reaching if _of_use(world, actor, target, each, catches.get(each.key))]
    if not reaching:
        return _close_in(world, actor, turn, metres)
    usable = [each for each in reaching if not (turn.moved and _empty(actor, each))]
    if any(each.key == last != arms.UNARMED for each in usable):
        usable = [each for each in usable if each.key == last or each.blast]
    cover = blows.cover_between(world, ground, actor, target)
    dodges = can(world, target, Faculty.DEFENCE)
    ways = []
    for weapon in usable:
        dodge = pools.best_defence(theirs, 0 if weapon.melee else cover).check.dice if dodges else 0
        guard = stats.guard(world, target, Damage.PHYSICAL, pierce=weapon.pierce)
        rounds = arms.rounds_left(actor, weapon) or weapon.rounds
        lost = metres and distance.penalty(now.settings, weapon, metres, now.value("scope"))
        targets = sum(map(actor.opposes, catches[weapon.key].caught)) if weapon.blast else 1
        ways += _ways(now, weapon, rounds, turn.moved, dodge, guard, lost, targets)
    if not ways:
        return None
    worth, weapon, mode = max(ways, key=itemgetter(0))
    if metres > distance.CLOSE and not worth:
        return _close_in(world, actor, turn, metres)
    if _empty(actor, weapon):
        return manoeuvres.reload.by(actor, weapon)
    if weapon.blast:
        return grenades.grenade.by(
            actor, grenades.plain_throw(world, actor, catches[weapon.key], weapon, ground)
        )
    return attacks.attack.by(actor, attacks.plain_assault(world, actor, target, weapon, mode, ground))


def _of_use(
    world: World, actor: Character, target: Character, weapon: Weapon, catch: blasts.Catch | None
) -> bool:
    """On a map."""
    if catch is not None:
        return bool(catch.caught) and distance.carries(
            weapon, distance.gap(world, Ground(), actor, catch.caught[0])
        )
    return not weapon.melee or positions.in_reach(world, actor, target, arms.reach(world, actor, weapon))


@kept
def liked_ranges(now: Stats) -> tuple[float, float]:
    """The medium range of the weapon that promises most, and the longest range of any."""
    aimed = [each for each in arms.carried(now) if not each.blast]

    def promise(weapon: Weapon) -> int:
        return arms.pool_of(now, weapon, None).check.dice * arms.damage(now, weapon)

    def reach(weapon: Weapon | None, band: int) -> float:
        return 0 if weapon is None or weapon.melee else weapon.ranges[:band][-1] if weapon.ranges else inf

    return reach(max(aimed, key=promise, default=None), 2), max((reach(each, 4) for each in aimed), default=0)


def _close_in(world: World, actor: Character, turn: Turn, metres: int) -> Move | None:
    """At a run, unless a walk will do or running would tire them."""
    if world.map or turn.moved or actor.effect(FLASHBACK):
        return None
    far = metres - distance.in_metres(stats.value(world, actor, "movement")) > distance.CLOSE
    return (manoeuvres.run if far and can_run(world, actor, turn) else manoeuvres.move).by(actor, True)


def can_run(world: World, actor: Character, turn: Turn) -> bool:
    fresh = turn.ran < stats.value(world, actor, "body") and not actor.build.quality("paraplegic")
    return fresh and can(world, actor, Faculty.DEFENCE)


@kept
def _ways(
    now: Stats, weapon: Weapon, rounds: int, moved: bool, dodge: int, guard: Guard, lost: int, targets: int
) -> list[tuple[float, Weapon, Mode | None]]:
    """What it is worth in each firing mode for which there are the rounds and the time."""

    def worth(mode: Mode | None) -> float:
        damage = arms.damage(now, weapon) + (mode.damage if mode else 0)
        dice = max(0, arms.pool_of(now, weapon, mode).check.dice - lost)
        return targets * _worth(now.settings, dice, dodge, damage, guard)

    if weapon.blast or not weapon.modes:
        return [(worth(None), weapon, None)]
    modes = (now.settings.modes[key] for key in weapon.modes)
    possible = (
        each for each in modes if (not rounds or each.rounds <= rounds) and not (each.full_turn and moved)
    )
    return [(worth(mode), weapon, mode) for mode in possible]


@lru_cache(maxsize=4096)
def _worth(settings: Settings, dice: int, dodge: int, damage: int, guard: Guard) -> float:
    """The HP that an attack takes on average, critical hits aside."""
    attack = Attack(Check(min(dice, MOST_WEIGHED)), Check(min(dodge, MOST_WEIGHED)), guard, damage, skill=0)
    odds = exact(settings, rules.strike, attack)
    return sum(loss(settings, each.raw, guard).hp_lost * ways for each, ways in odds.ways.items()) / odds.total


def _empty(actor: Character, weapon: Weapon) -> bool:
    return bool(weapon.rounds) and not arms.rounds_left(actor, weapon)
