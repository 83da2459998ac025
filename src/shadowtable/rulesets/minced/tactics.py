"""How someone fights when nobody plays them."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.rules.odds import exact
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import attacks, blows, combat, costs, inventory, stats
from shadowtable.rulesets.minced.checks import Check
from shadowtable.rulesets.minced.combat import Attack, Guard
from shadowtable.rulesets.minced.hindrances import can_beat_out_flames
from shadowtable.rulesets.minced.rows import Damage, Mode, Weapon
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World

MOST_WEIGHED = 20
"""Larger pools are judged as if they had this many dice, which keeps the odds quick."""


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """Put out a fire; else attack the first foe in the way that hurts most, reloading if need be."""
    turn = world.turn(actor)
    if turn is None or turn.acted:
        return []
    if actor.effect(stats.ENGULFED):
        able = not turn.moved and can_beat_out_flames(world, actor)
        return [Button("Put it out", "douse", actor.id, {"target": actor.id})] if able else []
    target = next(filter(stats.tangible, foes), None)
    if target is None or costs.unfit(world, actor) or not attacks.can_attack(world, actor):
        return []
    if actor.effect(inventory.DISARMED) and not turn.moved:
        return [Button("Pick up the weapon", "pick-up", actor.id)]
    return _attack(world, actor, target.id, *_toughness(world, target), turn.moved, turn.last.get("weapon"))


@remembered
def _toughness(world: World, target: Character) -> tuple[int, Guard]:
    return blows.defence_check(world, target, 0).dice, stats.guard(world, target, Damage.PHYSICAL)


@remembered
def _attack(
    world: World, actor: Character, target: str, dodge: int, guard: Guard, moved: bool, last: str | None
) -> list[Button]:
    usable = [each for each in inventory.weapons(world, actor) if not (moved and _empty(actor, each))]
    in_hand = [each for each in usable if each.key == last != inventory.UNARMED]
    ways = []
    for weapon in in_hand or usable:
        left = inventory.rounds_left(actor, weapon) or weapon.rounds
        for worth, mode in _ways(world, stats.rested(world, actor), weapon, dodge, guard):
            if mode is None or ((not left or mode.rounds <= left) and not (mode.full_turn and moved)):
                ways.append((worth, weapon, mode.key if mode else ""))
    if not ways:
        return []
    _, weapon, key = max(ways, key=itemgetter(0))
    if _empty(actor, weapon):
        return [Button("Reload", "reload", actor.id, {"weapon": weapon.key})]
    return [Button("Attack", "attack", actor.id, {"target": target, "weapon": weapon.key, "mode": key})]


@remembered
def _ways(
    world: World, actor: Character, weapon: Weapon, dodge: int, guard: Guard
) -> list[tuple[float, Mode | None]]:
    """What each of its firing modes is worth."""
    settings, damage = world.settings, inventory.damage(world, actor, weapon)
    dice = inventory.weapon_pool(world, actor, weapon).check.dice
    modes = (settings.modes[key] for key in weapon.modes)
    ways = [(_worth(settings, dice + mode.dice, dodge, damage + mode.damage, guard), mode) for mode in modes]
    return [*ways] or [(_worth(settings, dice, dodge, damage, guard), None)]


@lru_cache(maxsize=4096)
def _worth(settings: Settings, dice: int, dodge: int, damage: int, guard: Guard) -> float:
    """The HP that an attack takes on average, critical hits aside."""
    attack = Attack(Check(min(dice, MOST_WEIGHED)), Check(min(dodge, MOST_WEIGHED)), guard, damage, skill=0)
    odds = exact(settings, combat.strike, attack)
    return (
        sum(combat.loss(settings, each.raw, guard).hp_lost * ways for each, ways in odds.ways.items())
        / odds.total
    )


def _empty(actor: Character, weapon: Weapon) -> bool:
    return bool(weapon.rounds) and not inventory.rounds_left(actor, weapon)
