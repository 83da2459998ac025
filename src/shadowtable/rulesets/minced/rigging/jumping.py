"""Jumping into a drone, shooting with it, and taking one over."""

from shadowtable.engine.actions.action import Actions, no_inputs
from shadowtable.engine.actions.targeting import ask_victim, once_more
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, attacks, blows, costs, distance
from shadowtable.rulesets.minced.combat.attacks import Assault, Strike
from shadowtable.rulesets.minced.combat.blows import Blow
from shadowtable.rulesets.minced.core import pools, quirks, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import attempts, icons, personas
from shadowtable.rulesets.minced.matrix.attempts import Hack
from shadowtable.rulesets.minced.matrix.icons import Mark
from shadowtable.rulesets.minced.rigging import driving, garage
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Mode, Weapon

action = Actions(Faculty.MATRIX)


def enterable(world: World, actor: Character) -> list[Character]:
    if not garage.has_rig(actor) or personas.online(actor) or not can(world, actor, Faculty.MATRIX):
        return []
    return [
        each
        for each in garage.slaved(world, actor)
        if not each.rig.off and each is not garage.piloted(world, actor)
    ]


def ask_drone(scene: Scene) -> Character:
    drone = scene.ask.character("drone", "Into", enterable(scene.world, scene.actor))
    scene.ask.note("The drone acts on the rigger's turn, and the body can neither dodge nor defend.")
    return drone


@action.ordered("jump-in", "Jump in", ask=ask_drone, group="Rigging", offered=enterable, topic="rigging")
def jump_in(scene: Scene, drone: Character) -> None:
    actor = scene.actor
    if personas.jammed(scene.world):
        scene.disallow("The signal is jammed.")
    scene.declare(f"{actor.name} jumps into {drone.name}", costs.move, about=[drone])
    garage.jump_out(scene, actor)
    personas.edit_persona(scene, actor).jacked_in = actor.persona.jacked_in
    garage.edit_rig(scene, actor).jumped_into = drone.id
    scene.affect(actor, Effect(stats.JUMPED_IN, "Jumped in", doing="" if actor.npc else drone.name))
    world, drone = scene.now, scene.current(drone)
    evasion = driving.pool_for(
        world, scene.current(actor), driving.vehicle_skill(world, drone), drone
    ).dice.value
    gain = evasion - pools.dodge(world, drone).dice.value
    # Either of an NPC and its drone may be hidden while the other is not, so their chips name nobody.
    pilot = "its rigger" if actor.npc else actor.name
    garage.stand_by(scene, drone, f"Flown by {pilot}", *([Modifier("dodge", gain)] if gain else []))


@action.ordered(
    "jump-out",
    "Jump out",
    ask=no_inputs,
    group="Rigging",
    needs=Faculty.MIND,
    offered=lambda _, actor: actor.rig.jumped_into,
    topic="rigging",
)
def jump_out(scene: Scene, _order: None) -> None:
    scene.declare(f"{scene.actor.name} jumps out")
    garage.jump_out(scene, scene.actor)


def guns(world: World, actor: Character) -> list[Weapon]:
    drone = garage.piloted(world, actor)
    return arms.aimed(world, drone) if drone and not drone.dead and can(world, actor, Faculty.MATRIX) else []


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


def _blow(
    world: World,
    rigger: Character,
    target: Character,
    weapon: Weapon,
    mode: Mode | None,
    cover: int,
    metres: int,
) -> Blow:
    pool, skill = gunnery(world, rigger, weapon)
    source = attacks.source_of(world, world.characters[rigger.rig.jumped_into], weapon, mode)
    pool = distance.at(arms.as_fired(pool, weapon, mode), weapon, metres)
    return Blow(pool, target, blows.defence(world, target, cover), source, skill)


def ask_shot(scene: Scene) -> Assault:
    ask, world, actor = scene.ask, scene.world, scene.actor
    drone = scene.character(actor.rig.jumped_into)
    turn, others = world.turn(actor), (each for each in attacks.targets(scene) if each is not drone)
    target = ask_victim(scene, others, once_more(scene, turn.last.get("target")) if turn else None)
    blows.note_the_body(scene, target)
    weapon = ask.row("weapon", "Weapon", guns(world, actor))
    mode = attacks.ask_mode(scene, weapon, drone)
    apart = distance.ask_towards(scene, drone, weapon, target, stats.value(world, actor, "scope"))
    cover = blows.ask_cover(scene, target, apart.line, distance.name_of(weapon, apart))
    blow = _blow(world, actor, target, weapon, mode, cover.bonus, apart.metres)
    pool = rolling.ask_modifiers(scene, blow.pool, target)
    blow = blow._replace(pool=pool, source=blows.ask_brittle(scene, blow.source))
    blow.show(scene)
    return Assault(
        target, [Strike(weapon, mode, blow)], cover, quirks.ask_violence(scene), attacks.picks(apart, mode)
    )


def plain_shot(world: World, rigger: Character, target: Character, weapon: Weapon, ground: Ground) -> Assault:
    mode = arms.usual_mode(world.settings, weapon)
    drone = world.characters[rigger.rig.jumped_into]
    metres = distance.gap(world, ground, drone, target)
    cover = blows.cover_between(world, ground, drone, target)
    blow = _blow(world, rigger, target, weapon, mode, cover, metres)
    return Assault(
        target, [Strike(weapon, mode, blow._replace(pool=rolling.as_usual(world, blow.pool, target)))]
    )


@action.ordered(
    "drone-attack", "Shoot with the drone", ask=ask_shot, group="Rigging", offered=guns, topic="rigging"
)
def drone_attack(scene: Scene, shot: Assault) -> None:
    actor, target, drone = scene.actor, shot.target, scene.character(scene.actor.rig.jumped_into)
    scene.declare(
        f"{actor.name} shoots {blows.name_the_body(target)} with {drone.name}",
        *attacks.costs_of(shot, drone),
        attacks.remember({"target": target.id, **shot.picked}),
        about=[target, drone],
        felt=not target.hidden,
    )
    attacks.land(scene, shot)


def _free_drones(world: World, actor: Character) -> list[Mark]:
    free = (mark for mark in icons.drones(world, actor) if mark.who and mark.who.rig.free)
    return list(free) if garage.has_rig(actor) else []


@action("rig-device", "Rig Device", group="Rigging", offered=_free_drones, topic="matrix-actions")
def rig_device(scene: Scene) -> None:
    actor = scene.actor
    mark = icons.ask(scene, _free_drones(scene.world, actor))
    hack = Hack.ask(scene, "rig-device", mark)
    hack.declare(attempts.matrix_turn if personas.online(actor) else costs.simple)
    if hack.against(mark.by_rating()):
        garage.slave(scene, scene.character(mark.key), actor)
