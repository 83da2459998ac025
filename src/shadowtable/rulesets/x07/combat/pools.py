"""The pools of an attack and its Dodge: range, cover, reach and ganging up."""

from collections.abc import Sequence

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import arms
from shadowtable.rulesets.x07.combat.rules import steps_easier
from shadowtable.rulesets.x07.core import crew, pools, sight
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Situation, Weapon


def weapon_pool(
    world: World, attacker: Character, weapon: Weapon, situations: Sequence[Situation] = ()
) -> Pool:
    body = crew.body(world, attacker)
    mounted = body.kind is Kind.VEHICLE and body.build.has("weapons", weapon.key.partition(":")[0]) is not None
    topic = "shooting" if weapon.ranged else "striking"
    pool = pools.skill(world, body if mounted else attacker, weapon.test, topic=topic)
    pool = pool.plus("Accuracy", weapon.accuracy)
    counted = situations if world.settings.situations_stack else _best_and_worst(situations)
    for each in counted:
        pool = pool.harder(each.about, each.harder)
        if each.category == "visibility":
            pool = sight.through_darkness(world, pool, body, each.harder)
    if weapon.min_strength and not mounted:
        lacking = weapon.min_strength - stats.value(world, attacker, "str") - _bipod(attacker, weapon)
        pool = pool.harder("Too weak for the weapon", max(0, lacking))
    return pool


def ganging_up(world: World, pool: Pool, target: Character, group: Sequence[Character] = ()) -> Pool:
    """Each attacker after the first in a round has it easier. A replica keeps its attacker's place."""
    turn = world.turn(target)
    order = list(dict.fromkeys([*(turn.attackers if turn else ()), *(each.id for each in group), pool.who.id]))
    return pool.harder("Ganging up", -steps_easier(world.settings, order.index(pool.who.id)))


def cannot_dodge(world: World, target: Character) -> bool:
    return not hindrances.can(world, target, Faculty.DEFENCE)


def astral_dodge(world: World, target: Character, their_reach: int | None = None) -> Pool | None:
    """An astral form gets out of the way, though the body that it has left cannot."""
    if cannot_dodge(world, target.without(ASTRAL)):
        return None
    return replace(dodge_pool(world, target, their_reach), needs=Faculty.MIND)


def reach(world: World, attacker: Character, weapon: Weapon) -> int | None:
    """Of a blow. A shot has none."""
    return None if weapon.ranged else weapon.reach + stats.value(world, attacker, "reach")


def dodge_pool(world: World, target: Character, their_reach: int | None = None) -> Pool:
    """Against a blow, each point of longer reach is a die. Shorter reach costs nothing."""
    # A driver dodges with the vehicle, and needs no body of their own for it.
    needs = Faculty.MIND if crew.driver_of(world, target) else Faculty.DEFENCE
    pool = pools.skill(world, target, "dodge", topic="dodge", needs=needs)
    if their_reach is None:
        return pool
    return pool.plus("Longer reach", max(0, _longest_reach(stats.of(world, target)) - their_reach))


@kept
def _longest_reach(stats: Stats) -> int:
    return max((each.reach for each in arms.to_hand(stats)), default=0) + stats.values["reach"]


def _best_and_worst(situations: Sequence[Situation]) -> list[Situation]:
    ranked = sorted(situations, key=lambda each: each.harder)
    return [
        *(each for each in ranked[:1] if each.harder < 0),
        *(each for each in ranked[-1:] if each.harder > 0),
    ]


def _bipod(attacker: Character, weapon: Weapon) -> int:
    return int(weapon.skill == "heavy_weapons" and attacker.build.has("gear", "bipod") is not None)
