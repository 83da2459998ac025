"""The commonest move of a simulated fight, without its form. See `engine.ruleset.Shortcut`."""

from shadowtable.engine.frozen import remembered
from shadowtable.engine.world import Values
from shadowtable.rulesets.minced import attacks, blows, combat, elements, inventory, situations, stats
from shadowtable.rulesets.minced.checks import Check
from shadowtable.rulesets.minced.elements import Harmful
from shadowtable.rulesets.minced.pools import Pool
from shadowtable.rulesets.minced.rows import Weapon
from shadowtable.rulesets.minced.state import Character, Scene, World

ASKED_ABOUT = frozenset({"technical", "perception"})
"""On tests with these tags, some qualities make a difference even if the form is left as it is."""


def attack(scene: Scene, sent: Values) -> bool:
    if "weapon" not in sent:
        return False
    world = scene.world
    actor, target = world.characters[scene.actor_id], world.characters[sent["target"]]
    rested = stats.rested(world, actor)
    weapon, mode = _weapon(world, rested, sent["weapon"]), world.rules.modes.get(sent["mode"])
    cover = 0 if weapon.melee else _cover(world, target, sent.get("cover"))
    guarded = inventory.reach(world, target, inventory.in_hand(world, target)) if weapon.melee else 0
    pool, skill, source = _shot(world, rested, weapon, sent["mode"], guarded)
    if cover is None or pool.tags & ASKED_ABOUT or not _is_plain(world, stats.rested(world, target)):
        return False

    scene.change_turn(actor, acted=True, last={"weapon": weapon.key, "target": target.id})
    if mode and mode.full_turn:
        scene.change_turn(actor, moved=True)
    if weapon.rounds:
        attacks.fires(weapon, mode, actor)(scene)
    if actor.effects:
        scene.lift(actor, attacks.AIMING)

    defence, guard = _resistance(world, target, cover, source)
    shot = combat.Attack(pool.check, defence, guard, source.damage, skill, inventory.on_autopilot(actor))
    struck = combat.strike(scene.play(world.rules), shot)
    if struck.glitch:
        situations.glitched(scene, pool)
    if struck.net:
        elements.land(scene, target, source, struck.raw, struck.net)
    return True


@remembered
def _weapon(world: World, actor: Character, key: str) -> Weapon:
    return next(each for each in inventory.weapons(world, actor) if each.key == key)


@remembered
def _shot(world: World, actor: Character, weapon: Weapon, key: str, guarded: int) -> tuple[Pool, int, Harmful]:
    """The pool, the dice of a critical hit, and the damage."""
    mode = world.rules.modes.get(key)
    pool = attacks.plain_pool(world, actor, weapon, mode, guarded)
    return pool, stats.skill(world, actor, weapon.skill), attacks.source_of(world, actor, weapon, mode)


@remembered
def _resistance(world: World, target: Character, cover: int, source: Harmful) -> tuple[Check, combat.Guard]:
    return blows.defence_check(world, target, cover), elements.guard_against(world, target, source)


def _cover(world: World, target: Character, chosen: str | None) -> int | None:
    """None for what the form would ask more about, or refuse."""
    if chosen is None:
        taken = target.effect(blows.COVER)
        return taken.level if taken else 0
    barrier = world.rules.barriers.get(chosen)
    return barrier.bonus if barrier else 0 if chosen == blows.NO_COVER else None


@remembered
def _is_plain(world: World, target: Character) -> bool:
    """Nothing about them changes an attacker's dice."""
    theirs = any(
        each.channel == "theirs" for effect in stats.effects(world, target) for each in effect.modifiers
    )
    return not (theirs or target.effect(stats.INVISIBLE) or target.effect(blows.PRETTY))


SHORTCUTS = {"attack": attack}
