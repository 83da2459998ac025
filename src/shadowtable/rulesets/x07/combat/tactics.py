"""How someone fights with weapons when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming, attacks, grenades, inventory
from shadowtable.rulesets.x07.combat.pools import weapon_pool
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.rigging.control import remembered_on_foot
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Weapon


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """Open with a grenade, if there is one. Then attack the first foe with the most promising weapon."""
    turn = world.turn(actor)
    if turn is None or turn.kind not in ("", attacks.ATTACKING):
        return []
    opening = world.fight and world.fight.round == 1 and not turn.used and _can_throw(world, actor)
    if opening and len(caught := [foe.id for foe in foes if _worth_attacking(foe)]) > 1:
        values = {"caught": ",".join(caught)} | {f"metres_{key}": "3" for key in caught[1:]}
        return [Button("Grenade", "grenade", actor.id, values)]
    for foe in foes:
        if foe.kind.living or _worth_attacking(foe):
            return _best_attack(world, actor, foe.id, *turn.uses.items())
    return []


@remembered_on_foot
def _can_throw(world: World, actor: Character) -> bool:
    return attacks.can_attack(world, actor) and bool(grenades.area_weapons(world, actor))


def _worth_attacking(foe: Character) -> bool:
    return aiming.tangible(foe) and foe.kind is not Kind.STRUCTURE


@remembered_on_foot
def _best_attack(world: World, actor: Character, target: str, *uses: tuple[str, int]) -> list[Button]:
    for weapon in _best_first(world, actor):
        if not 0 < weapon.uses <= dict(uses).get(weapon.key, 0):
            return [Button("Attack", "attack", actor.id, {"target": target, "weapon": weapon.key})]
    return []


@remembered_on_foot
def _best_first(world: World, actor: Character) -> list[Weapon]:
    def promise(weapon: Weapon) -> int:
        dice = weapon_pool(world, actor, weapon).dice.value
        return dice * (inventory.base_damage(world, actor, weapon) + (0 if weapon.fixed else dice // 3))

    weapons = attacks.single_target_weapons(world, actor)
    usable = (weapon for weapon in weapons if weapon.ranged or not actor.effect(HELD))
    return sorted(usable, key=promise, reverse=True)
