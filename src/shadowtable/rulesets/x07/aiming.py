"""The pools of an attack: range, cover, reach and ganging up."""

from collections.abc import Sequence
from dataclasses import replace

from shadowtable.engine.explained import signed
from shadowtable.engine.world import Values
from shadowtable.rulesets.x07 import costs, inventory, pools, stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.pools import Pool
from shadowtable.rulesets.x07.rows import Situation, Weapon
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.turns import change_turn

CATEGORIES = {"range": "Range", "cover": "Cover", "visibility": "Visibility", "size": "Size of target"}
UNAWARE = "unaware"


def foes_first(scene: Scene) -> list[Character]:
    """Everyone whom the actor could attack, the likeliest first."""
    actor, world = scene.actor, scene.world
    others = (each for each in scene.others() if not each.dead and each.kind is not Kind.IC)
    return sorted(others, key=lambda each: (each.npc == actor.npc, stats.is_out(world, each)))


def situation(scene: Scene, weapon: Weapon, category: str, remembered: Values) -> Situation:
    rows = {key: row for key, row in scene.world.rules.situations.items() if row.category == category}
    options = {key: _option(row, weapon) for key, row in rows.items()}
    usual = next(key for key, row in rows.items() if row.harder == 0)
    return rows[scene.ask.one(category, CATEGORIES[category], options, remembered.get(category, usual))]


def weapon_pool(
    world: World, attacker: Character, weapon: Weapon, situations: Sequence[Situation] = ()
) -> Pool:
    pool = pools.skill(
        world, attacker, "close_combat.striking" if weapon.skill == "close_combat" else weapon.skill
    )
    for each in situations:
        pool = pool.harder(each.about, each.harder)
    lacking = max(0, weapon.min_strength - stats.value(world, attacker, "str") - _bipod(attacker, weapon))
    return replace(
        pool.harder("Too weak for the weapon", lacking), topic="shooting" if weapon.ranged else "striking"
    )


def ganging_up(world: World, pool: Pool, target: Character, group: Sequence[Character] = ()) -> Pool:
    """Each attacker after the first in a round has it easier. A replica keeps its attacker's place."""
    turn = world.turn(target)
    order = list(dict.fromkeys([*(turn.attackers if turn else ()), *(each.id for each in group), pool.who.id]))
    return pool.harder("Ganging up", -min(order.index(pool.who.id), world.rules.most_ganging_up))


def joins_in(attacker: Character, target: Character) -> costs.Cost:
    """Counts the attacker for ganging up, and gives a hidden one away."""

    def pay(scene: Scene) -> None:
        if (turn := scene.now.turn(target)) and attacker.id not in turn.attackers:
            change_turn(scene, target, attackers=(*turn.attackers, attacker.id))
        if attacker.hidden and not target.hidden:
            scene.change(attacker, hidden=False)

    return pay


def cannot_dodge(world: World, target: Character) -> bool:
    return stats.is_out(world, target) or target.effect(UNAWARE) is not None


def dodge_pool(
    world: World, target: Character, attacker: Character | None = None, weapon: Weapon | None = None
) -> Pool:
    """Against a blow, each point of longer reach is a die. Shorter reach costs nothing."""
    pool = replace(pools.skill(world, target, "dodge"), topic="dodge")
    if attacker is None or weapon is None or weapon.ranged:
        return pool
    longest = max((each.reach for each in inventory.weapons(world, target)), default=0)
    advantage = (
        longest + stats.value(world, target, "reach") - weapon.reach - stats.value(world, attacker, "reach")
    )
    return pool.plus("Longer reach", max(0, advantage))


def _bipod(attacker: Character, weapon: Weapon) -> int:
    return int(weapon.skill == "heavy_weapons" and attacker.build.has("gear", "bipod") is not None)


def _option(row: Situation, weapon: Weapon) -> str:
    metres = f" {row.short_ranges * weapon.short_range} m" if row.short_ranges else ""
    return f"{row.name}{metres}{f' ({signed(row.harder)})' if row.harder else ''}"
