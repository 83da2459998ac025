"""How someone fights when nobody plays them."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.engine.rules.odds import exact
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import attacks, blows, costs, inventory, manoeuvres, rules
from shadowtable.rulesets.minced.combat.rules import Attack
from shadowtable.rulesets.minced.core import pools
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
    """Put out a fire; else attack the first foe in the way that hurts most, reloading if need be."""
    turn = world.turn(actor)
    if turn is None or turn.acted:
        return None
    if actor.effect(stats.ENGULFED):
        able = not turn.moved and can_beat_out_flames(world, actor)
        return manoeuvres.douse.by(actor, actor) if able else None
    target = next(filter(stats.tangible, foes), None)
    if target is None or costs.unfit(world, actor) or not can(world, actor, Faculty.BODY):
        return None
    if actor.effect(inventory.DISARMED) and not turn.moved and inventory.weapons(world, actor):
        return manoeuvres.pick_up.by(actor, None)
    return _attack(world, actor, turn, target, ground)


def _attack(world: World, actor: Character, turn: Turn, target: Character, ground: Ground) -> Move | None:
    now, theirs, last = stats.of(world, actor), stats.of(world, target), turn.last.get("weapon")
    usable = [each for each in inventory.weapons(world, actor) if not (turn.moved and _empty(actor, each))]
    in_hand = [each for each in usable if each.key == last != inventory.UNARMED]
    guard, cover = stats.guard(world, target, Damage.PHYSICAL), blows.cover_on(world, ground, target)
    dodges, ways = can(world, target, Faculty.DEFENCE), []
    for weapon in in_hand or usable:
        dodge = pools.best_defence(theirs, 0 if weapon.melee else cover).check.dice if dodges else 0
        ways += _ways(
            now, weapon, inventory.rounds_left(actor, weapon) or weapon.rounds, turn.moved, dodge, guard
        )
    if not ways:
        return None
    _, weapon, mode = max(ways, key=itemgetter(0))
    if _empty(actor, weapon):
        return manoeuvres.reload.by(actor, weapon)
    return attacks.attack.by(actor, attacks.plain_assault(world, actor, target, weapon, mode, ground))


@kept
def _ways(
    now: Stats, weapon: Weapon, rounds: int, moved: bool, dodge: int, guard: Guard
) -> list[tuple[float, Weapon, Mode | None]]:
    """What it is worth in each firing mode for which there are the rounds and the time."""

    def worth(mode: Mode | None) -> float:
        damage = inventory.damage(now, weapon) + (mode.damage if mode else 0)
        return _worth(now.settings, inventory.pool_of(now, weapon, mode).check.dice, dodge, damage, guard)

    if not weapon.modes:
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
    return bool(weapon.rounds) and not inventory.rounds_left(actor, weapon)
