"""Shooting and striking."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from shadowtable.engine.actions import map_forms, stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Values
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming, ammunition, arms, costs, parrying, structures
from shadowtable.rulesets.x07.combat.blows import Blow
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool, ganging_up, reach, weapon_pool
from shadowtable.rulesets.x07.combat.stings import Sting
from shadowtable.rulesets.x07.combat.turns import actions_left
from shadowtable.rulesets.x07.core import crew, planes, rolling
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Situation, Weapon

ATTACKING = "attacking"
BURST_REACH = 3  # In short ranges.

# A sleeved rigger attacks with the drone, so it is `aiming.weapons` that asks for a body.
action = Actions(Faculty.MIND)


def single_target_weapons(world: World, character: Character) -> list[Weapon]:
    return [weapon for weapon in aiming.weapons(world, character) if not weapon.area]


def can_attack(world: World, character: Character) -> bool:
    return bool(single_target_weapons(world, character))


def ready(world: World, character: Character) -> bool:
    mind = crew.mind(world, character)
    return costs.ready_for(world, mind, ATTACKING, crew.extra_actions(world, mind))


class Shot(NamedTuple):
    """Or a blow in close combat."""

    target: Character
    weapon: Weapon
    situations: Sequence[Situation] = ()
    together_with: Sequence[Character] = ()
    unaware: bool = False
    wall: Character | None = None
    modifiers: Modifiers = USUAL
    burst: bool = False


def ask_shot(scene: Scene) -> Shot:
    ask, world = scene.ask, scene.world
    actor = crew.mind(world, scene.actor)
    turn = world.turn(actor)
    last = turn.last if turn else {}
    target = aiming.ask_target(scene, aiming.targets(scene), last.get("target"))
    weapon = choose_weapon(scene, _weapons_against(world, actor, target), last.get("weapon"))
    situations = (
        _ask_situations(scene, weapon, target, aiming.aim_at(world, actor, target)) if weapon.ranged else []
    )
    if not weapon.ranged:
        map_forms.check_reach(scene, crew.body(world, actor), target, reach(world, actor, weapon) or 0)
    burst = _ask_burst(scene, weapon, situations, "burst" in last)
    allies = _together_with(scene, weapon, target)
    with ask.folded("More modifiers"):
        unaware = not cannot_dodge(world, target) and ask.switch("unaware", "The target is unaware: no Dodge")
        wall = structures.ask_wall(scene, target, shot=structures.pierces(weapon))
        return Shot(target, weapon, situations, allies, unaware, wall, rolling.ask_modifiers(scene), burst)


@action.ordered("attack", "Attack", ask=ask_shot, group="Fight", offered=can_attack, topic="attacks")
def attack(scene: Scene, shot: Shot) -> None:
    world, target, weapon = scene.world, shot.target, shot.weapon
    actor = crew.mind(world, scene.actor)
    group, helpless = [actor, *shot.together_with], shot.unaware or cannot_dodge(world, target)
    blows, bodies, prices = [], [], list[costs.Cost]()
    for each in group:
        blows.append(_blow(scene, shot, each, group, helpless))
        bodies.append(crew.body(world, each))
        acting = costs.primary(ATTACKING, each, extra=crew.extra_actions(world, each), early=each is not actor)
        prices += [acting, aiming.joins_in(each, target), _remember(each, shot)]
    if not weapon.ranged and actor.effect(HELD):
        scene.disallow(f"{actor.name} is held. In a grapple, only the dominant fighter may strike.")
    verb = ("shoot" if weapon.ranged else "strike") + ("" if len(group) > 1 else "s")
    scene.declare(
        f"{listed([each.name for each in bodies])} {verb} {target.name} ({weapon.name})",
        *prices,
        about=[target, *bodies],
        by=bodies[0],
        felt=not target.hidden,
    )
    if helpless and target.kind is not Kind.STRUCTURE:
        scene.say(f"{target.name} cannot dodge.", target)
    if world.settings.parrying and not (weapon.ranged or helpless):
        blows = parrying.offer(scene, target, blows)
    scene.each(blows, lambda blow: blow.struck(scene))


def _blow(scene: Scene, shot: Shot, attacker: Character, group: Sequence[Character], helpless: bool) -> Blow:
    world, target, weapon = scene.world, shot.target, shot.weapon
    situations = shot.situations
    if attacker is not group[0] and weapon.ranged and (line := positions.between(world, attacker, target)):
        own = aiming.on_the_map(world, weapon, line)
        situations = [own.get(each.category, each) for each in situations]
    pool = ganging_up(world, weapon_pool(world, attacker, weapon, situations), target, group)
    pool = shot.modifiers.on(scene, pool.plus("Burst", weapon.burst * shot.burst))
    if unseen := planes.unseen(world, attacker, target):
        darkness = sum(each.harder for each in shot.situations if each.category == "visibility")
        pool = pool.harder("Invisible target", max(0, unseen - darkness))
    blow = Blow(
        pool,
        target,
        None if helpless else dodge_pool(world, target, reach(world, attacker, weapon)),
        arms.base_damage(world, attacker, weapon),
        weapon.kind,
        weapon.fixed,
        close=not weapon.ranged,
        wall=shot.wall,
        pierces=structures.pierces(weapon),
        bare=weapon.key.partition(":")[0] == arms.UNARMED,
        sting=Sting(weapon.ignores_armor, weapon.inflicts),
    )
    blow.show(scene)
    return blow


def choose_weapon(scene: Scene, weapons: list[Weapon], default: str | None) -> Weapon:
    by_key = {weapon.key: weapon for weapon in weapons}
    world, actor = scene.world, scene.actor
    options = {
        key: f"{each.name} {arms.damage_code(world, actor, each)}{arms.left(actor, each)}"
        for key, each in by_key.items()
    }
    return by_key[scene.ask.one("weapon", "Weapon", options, default)]


def _weapons_against(world: World, attacker: Character, target: Character) -> list[Weapon]:
    weapons = single_target_weapons(world, attacker)
    if target.kind is Kind.STRUCTURE and not world.settings.bullets_harm_walls:
        weapons = [weapon for weapon in weapons if not structures.pierces(weapon)]
        if not weapons:
            raise IllegalError("Shots do a wall no harm. Aim at someone behind it, or ram it, or blow it up.")
    return weapons


def _ask_situations(scene: Scene, weapon: Weapon, target: Character, aim: Values) -> list[Situation]:
    asked = partial(aiming.ask_situations, scene.ask, scene.world, scene.actor, weapon, aim=aim)
    chosen = aiming.ask_ground(scene, weapon, target, aim)
    with scene.ask.folded("More modifiers"):
        chosen += asked(["visibility"])
        return chosen + (
            [aiming.size_of(scene.world, target)] if target.kind is Kind.VEHICLE else asked(["size"])
        )


def _ask_burst(scene: Scene, weapon: Weapon, situations: Sequence[Situation], usual: bool) -> bool:
    settings = scene.world.settings
    if not weapon.burst or any(each.short_ranges > BURST_REACH for each in situations):
        return False
    price = f" for {settings.burst_rounds} rounds" if settings.magazines else ""
    return scene.ask.switch("burst", f"Burst: +{weapon.burst} dice{price}", usual)


def _together_with(scene: Scene, weapon: Weapon, target: Character) -> list[Character]:
    """NPCs with the same weapon and an action left can attack as one."""
    world, actor = scene.world, scene.actor

    def joins(npc: Character) -> bool:
        if all(each.key != weapon.key for each in aiming.weapons(world, npc)):
            return False
        turn = world.turn(npc)
        free = turn is None or (not turn.done and actions_left(world, npc, turn) > 0)
        acts = crew.takes_turns(world, npc) and npc.id != crew.mind(world, actor).id
        further = aiming.longest(world, weapon) if weapon.ranged else reach(world, npc, weapon) or 0
        placed = positions.in_reach(world, npc, target, further)
        return free and acts and placed and (weapon.ranged or not npc.effect(HELD))

    others = scene.others() if actor.npc else []
    allies = [each for each in others if each.npc and each.stands_with(actor) and each.id != target.id]
    allies = list(filter(joins, allies))
    return scene.ask.characters("with", "Together with", allies, required=False) if allies else []


def _remember(attacker: Character, shot: Shot) -> costs.Cost:
    """Keeps the weapon, target and range for next time, and counts rounds and a limited power's uses."""
    weapon, target, aim = shot.weapon, shot.target, {each.category: each.key for each in shot.situations}

    def pay(scene: Scene) -> None:
        if attacker.kind is Kind.SPIRIT and weapon.natural and weapon.ranged:
            stage.let_go(scene, attacker)  # A spirit runs one power at a time.
        ammunition.fire(scene, attacker, weapon, scene.now.settings.burst_rounds if shot.burst else 1)
        if turn := scene.now.turn(attacker):
            aimed = scene.edit_turn(attacker)
            aimed.last = {"weapon": weapon.key, "target": target.id} | ({"burst": "on"} if shot.burst else {})
            aimed.aims = {**turn.aims, target.id: aim} if aim else turn.aims
            if weapon.uses:
                used = turn.uses.get(weapon.key, 0)
                if used >= weapon.uses:
                    raise IllegalError(f"{weapon.name} can be used {counted(weapon.uses, 'time')} in a fight.")
                scene.edit_turn(attacker).uses = {**turn.uses, weapon.key: used + 1}

    return pay
