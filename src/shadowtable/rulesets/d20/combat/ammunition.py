"""Reloading, from the spare rounds and magazines that someone carries."""

from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, costs
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import Weapon

MAGAZINE = "spare-magazine"
_QUICK_BY_HAND = 2  # Rounds that need no magazine.

action = Actions()


def _carried(world: World, who: Character, key: str) -> int:
    return sum(pick.count for pick in stats.of(world, who).carried("gear") if pick.key == key)


def spare(world: World, who: Character, weapon: Weapon) -> int | None:
    """None where nobody counts, as for an opponent."""
    if who.build.block or not (weapon.ammunition and world.settings.spare_ammunition):
        return None
    return _carried(world, who, weapon.ammunition)


def reloadable(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(stats.of(world, who)) if who.fired.get(each.key)]


def run_dry(world: World, who: Character) -> list[Weapon]:
    """Those that have too few rounds left for their heaviest fire, and can be reloaded now."""
    burst = world.settings.autofire_rounds
    low = (
        each for each in reloadable(world, who) if not arms.is_loaded(who, each, burst if each.autofire else 1)
    )
    return [each for each in low if can_reload(world, who, each)]


def _needs_magazine(world: World, who: Character, weapon: Weapon) -> bool:
    return world.fighting(who) and weapon.rounds > _QUICK_BY_HAND and spare(world, who, weapon) is not None


def _by_hand(world: World, who: Character, weapon: Weapon) -> bool:
    turn = world.turn(who)
    return bool(
        turn and _needs_magazine(world, who, weapon) and turn.magazines >= _carried(world, who, MAGAZINE)
    )


def can_reload(world: World, who: Character, weapon: Weapon) -> bool:
    slow = _by_hand(world, who, weapon)
    return spare(world, who, weapon) != 0 and (not slow or costs.has_bonus_action(world, who))


def refill(scene: Scene, character: Character, weapon: Weapon) -> int:
    """Returns the rounds that went in."""
    who = scene.current(character)
    missing, left = min(weapon.rounds, who.fired.get(weapon.key, 0)), spare(scene.now, who, weapon)
    loaded = missing if left is None else min(missing, left)
    fired = {**who.fired, weapon.key: missing - loaded}
    scene.edit(who).fired = {key: rounds for key, rounds in fired.items() if rounds}
    if left:
        supplies.use_up(scene, who, "gear", weapon.ammunition, loaded)
    return loaded


def ask_reload(scene: Scene) -> Weapon:
    world, actor = scene.world, scene.actor
    weapon = arms.ask_weapon(scene, reloadable(world, actor))
    if left := spare(world, actor, weapon):
        scene.ask.note(f"{actor.name} carries {counted(left, 'spare round')}.")
    if _by_hand(world, actor, weapon):
        scene.ask.note("With no full magazine left, it takes the bonus action too.")
    return weapon


@action.ordered("reload", "Reload", ask=ask_reload, group="Fight", offered=reloadable, topic="ammunition")
def reload(scene: Scene, weapon: Weapon) -> None:
    world, actor, slow = scene.world, scene.actor, _by_hand(scene.world, scene.actor, weapon)
    if spare(world, actor, weapon) == 0:
        scene.disallow(f"{actor.name} carries no {world.settings.gear[weapon.ammunition].name.lower()}.")
    scene.declare(f"{actor.name} reloads ({weapon.name})", costs.action, *[costs.bonus_action] * slow)
    if _needs_magazine(world, actor, weapon) and not slow:
        scene.edit_turn(actor).magazines += 1
    loaded = refill(scene, actor, weapon)
    scene.say(
        f"{actor.name} loads {counted(loaded, 'round')}.", audience=numbers_audience(actor), verdict="Reloaded"
    )
