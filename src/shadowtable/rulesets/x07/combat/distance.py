"""How far apart the sides of a simulated fight stand, and what that leaves in reach."""

from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming, arms
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.rigging.rules import SPRINT
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Situation, Weapon


def between(world: World, one: Character, other: Character, ground: Ground) -> float:
    line = world.map and positions.between(world, crew.body(world, one), other)
    return line.metres if line else metres(world, ground)


def metres(world: World, ground: Ground) -> int:
    """A range is a multiple of a weapon's short range. The ground's is measured by the shortest firearm."""
    band = world.settings.situations.get(ground.range)
    return band.short_ranges * world.settings.shortest_firearm if band else 0


def carries(world: World, weapon: Weapon, apart: float) -> bool:
    return weapon.ranged and aiming.longest(world, weapon) >= apart


def in_touch(world: World, mover: Character, foe: Character, apart: float, *, busy: bool = False) -> bool:
    """After a sprint in each round so far, or a walk for one who was `busy` shooting, and a walk in this."""
    if world.map:
        return positions.in_reach(world, crew.body(world, mover), foe)
    if not apart or _has_struck(world, foe):
        return True
    rounds = world.fight.round - 1 if world.fight else 0
    return stats.value(world, crew.body(world, mover), "qui") * (rounds * (1 if busy else SPRINT) + 1) >= apart


def situations(
    world: World, attacker: Character, weapon: Weapon, foe: Character, ground: Ground
) -> list[Situation]:
    """As the attack's form would open, but for the ground. A foe who has come to blows is no longer far off."""
    if line := world.map and positions.between(world, crew.body(world, attacker), foe):
        return list(aiming.on_the_map(world, weapon, line).values())
    rows, aim = world.settings.situations, {**aiming.aim_at(world, attacker, foe)}
    if ground.range:
        aim["range"] = ground.range
        if metres(world, ground) and _has_struck(world, foe):
            aim["range"] = min(
                (each for each in rows.values() if each.short_ranges), key=lambda each: each.short_ranges
            ).key
    if ground.cover:
        aim["cover"] = ground.cover
    return [rows[key] for key in aim.values() if key in rows]


def _has_struck(world: World, character: Character) -> bool:
    turn = world.turn(character)
    used = turn.last.get("weapon") if turn else None
    return any(each.key == used and not each.ranged for each in arms.weapons(world, character))
