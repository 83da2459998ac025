"""Jumping into a drone, shooting with it, and taking one over."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import attacks, blows, costs, inventory, pools, quirks, rolling, stats
from shadowtable.rulesets.minced.blows import Blow
from shadowtable.rulesets.minced.elements import Harmful
from shadowtable.rulesets.minced.hindrances import can
from shadowtable.rulesets.minced.matrix import driving, fleet, hacks, marks, personas
from shadowtable.rulesets.minced.matrix.hacks import Hack
from shadowtable.rulesets.minced.matrix.marks import Mark
from shadowtable.rulesets.minced.pools import Pool
from shadowtable.rulesets.minced.rows import Weapon
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


def enterable(world: World, actor: Character) -> list[Character]:
    if not fleet.has_rig(actor) or personas.online(actor) or not can(world, actor, Faculty.MATRIX):
        return []
    return [
        each
        for each in fleet.slaved(world, actor)
        if not each.rig.off and each is not fleet.piloted(world, actor)
    ]


@action("jump-in", "Jump in", group="Rigging", offered=enterable, topic="rigging")
def jump_in(scene: Scene) -> None:
    actor = scene.actor
    drone = scene.ask.character("drone", "Into", enterable(scene.world, actor))
    scene.ask.note("The drone acts on the rigger's turn, and the body can neither dodge nor defend.")
    if personas.jammed(scene.world):
        scene.disallow("The signal is jammed.")
    scene.declare(f"{actor.name} jumps into {drone.name}", costs.move, about=[drone])
    fleet.jump_out(scene, actor)
    personas.change_persona(scene, actor, jacked_in=actor.persona.jacked_in)
    fleet.change_rig(scene, actor, jumped_into=drone.id)
    scene.affect(actor, Effect(stats.JUMPED_IN, "Jumped in", doing="" if actor.npc else drone.name))
    world, drone = scene.now, scene.current(drone)
    evasion = driving.pool_for(
        world, scene.current(actor), driving.vehicle_skill(world, drone), drone
    ).dice.value
    gain = evasion - pools.dodge(world, drone).dice.value
    # Either of an NPC and its drone may be hidden while the other is not, so their chips name nobody.
    pilot = "its rigger" if actor.npc else actor.name
    fleet.stand_by(scene, drone, f"Flown by {pilot}", *([Modifier("dodge", gain)] if gain else []))


@action(
    "jump-out",
    "Jump out",
    group="Rigging",
    needs=Faculty.MIND,
    offered=lambda _, actor: actor.rig.jumped_into,
    topic="rigging",
)
def jump_out(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} jumps out")
    fleet.jump_out(scene, scene.actor)


def guns(world: World, actor: Character) -> list[Weapon]:
    drone = fleet.piloted(world, actor)
    return (
        inventory.weapons(world, drone)
        if drone and not drone.dead and can(world, actor, Faculty.MATRIX)
        else []
    )


def gunnery(world: World, rigger: Character, weapon: Weapon) -> tuple[Pool, int]:
    """Their better way to shoot, and the skill that it uses for a critical hit."""
    tags = ("sight", "melee" if weapon.melee else "ranged")
    ways = {
        weapon.skill: pools.skill(
            world, rigger, weapon.skill, *tags, attribute=pools.part(world, rigger, "rigging")
        )
    }
    if personas.runs(rigger, "control"):
        ways["gunnery"] = pools.skill(world, rigger, "gunnery", *tags)
    best = max(ways, key=lambda key: ways[key].dice.value)
    return driving.rigged(world, rigger, ways[best]).titled(weapon.name, "rigging"), stats.skill(
        world, rigger, best
    )


@action("drone-attack", "Shoot with the drone", group="Rigging", offered=guns, topic="rigging")
def drone_attack(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    drone = scene.character(actor.rig.jumped_into)
    target = ask.character("target", "Target", (each for each in attacks.targets(scene) if each is not drone))
    aimed_at = blows.name_the_body(scene, target)
    weapon = ask.row("weapon", "Weapon", guns(world, actor))
    mode = attacks.ask_mode(scene, weapon, drone)
    cover = blows.ask_cover(scene, target)
    pool, skill = gunnery(world, actor, weapon)
    pool = rolling.ask_modifiers(scene, pool.plus(mode.name, mode.dice) if mode else pool, target)
    damage = inventory.damage(world, drone, weapon) + (mode.damage if mode else 0)
    source = blows.ask_brittle(scene, Harmful(damage, weapon.kind, weapon.element))
    blow = Blow(pool, target, blows.defence(world, target, cover), source, skill)
    blow.show(scene)
    remorse = quirks.ask_violence(scene)
    scene.declare(
        f"{actor.name} shoots {aimed_at} with {drone.name}",
        costs.full_turn if mode and mode.full_turn else costs.simple,
        *([attacks.fires(weapon, mode, drone)] if weapon.rounds else []),
        about=[target, drone],
        felt=not target.hidden,
    )
    blow.play(scene)
    if remorse:
        quirks.regret_violence(scene, actor)


def _free_drones(world: World, actor: Character) -> list[Mark]:
    free = (mark for mark in marks.drones(world, actor) if mark.who and mark.who.rig.free)
    return list(free) if fleet.has_rig(actor) else []


@action("rig-device", "Rig Device", group="Rigging", offered=_free_drones, topic="matrix-actions")
def rig_device(scene: Scene) -> None:
    actor = scene.actor
    mark = marks.ask(scene, _free_drones(scene.world, actor))
    hack = Hack.ask(scene, "rig-device", mark)
    hack.declare(hacks.matrix_turn if personas.online(actor) else costs.simple)
    if hack.against(mark.by_rating()):
        fleet.slave(scene, scene.character(mark.key), actor)


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """A rigger launches an armed drone, jumps in, and shoots until it is empty."""
    turn = world.turn(actor)
    if turn is None or not (
        fleet.has_rig(actor) and can(world, actor, Faculty.MATRIX) and costs.ready(world, actor)
    ):
        return []
    if drone := fleet.piloted(world, actor):
        foe = next(filter(stats.tangible, foes), None)
        loaded = [each for each in guns(world, actor) if not each.rounds or inventory.rounds_left(drone, each)]
        if foe and loaded:
            return [Button("Shoot", "drone-attack", actor.id, {"target": foe.id, "weapon": loaded[0].key})]
        return [Button("Jump out", "jump-out", actor.id)]
    if turn.moved or personas.jammed(world):
        return []
    for each in enterable(world, actor):
        if any(not gun.rounds or inventory.rounds_left(each, gun) for gun in inventory.weapons(world, each)):
            return [Button("Jump in", "jump-in", actor.id, {"drone": each.id})]
    armed = (key for key in fleet.stowed(world, actor) if world.settings.drones[key].weapon)
    return [Button("Launch", "launch", actor.id, {"model": key}) for key in armed]
