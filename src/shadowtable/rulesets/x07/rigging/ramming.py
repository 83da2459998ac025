"""Gathering speed, and running someone down."""

from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming, costs, structures
from shadowtable.rulesets.x07.combat.blows import Blow, soak_and_hurt
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool, ganging_up
from shadowtable.rulesets.x07.core import crew, pools, rolling
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.rigging import fleet
from shadowtable.rulesets.x07.rigging.garage import GROUP
from shadowtable.rulesets.x07.rigging.rules import SPRINT, TOP_SPEED, impact
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

RAMMING = "ramming"
ACCELERATING = "accelerating"

action = Actions(crew.STEERING)


def driven(scene: Scene) -> Character:
    vehicle = crew.vehicle_for(scene.world, scene.actor)
    assert vehicle is not None
    return vehicle


def driving(world: World, vehicle: Character, kind: str) -> costs.Cost:
    """The action is the driver's, or on autopilot, the vehicle's own."""
    driver = crew.driver_of(world, vehicle) or vehicle
    return costs.primary(kind, driver, extra=crew.extra_actions(world, driver))


def this_round(world: World, vehicle: Character) -> str:
    """The manoeuvre that it has made in the current round of a fight."""
    return vehicle.rig.manoeuvre if world.fight and vehicle.rig.manoeuvred == world.clock else ""


def km_per_hour(world: World, vehicle: Character, speed: int) -> int:
    """A round takes 3.6 s, so these are metres in a round too."""
    return stats.value(world, vehicle, "qui") * speed


def _can_accelerate(world: World, actor: Character) -> bool:
    vehicle = crew.vehicle_for(world, actor)
    return vehicle is not None and vehicle.rig.speed < TOP_SPEED


def _can_brake(world: World, actor: Character) -> bool:
    vehicle = crew.vehicle_for(world, actor)
    return vehicle is not None and vehicle.rig.speed > SPRINT


class Ram(NamedTuple):
    target: Character
    unaware: bool = False
    wall: Character | None = None
    modifiers: Modifiers = USUAL


def ask_ram(scene: Scene) -> Ram:
    ask, world, vehicle = scene.ask, scene.world, driven(scene)
    outside = (each for each in aiming.targets(scene) if vehicle.id not in (each.id, each.inside))
    target, speed = aiming.ask_target(scene, outside), vehicle.rig.speed
    target = pools.closed_vehicle(world, target) or target
    map_forms.check_reach(scene, vehicle, target)
    if scene.seat.reads(vehicle):
        damage = impact(stats.value(world, vehicle, "str"), speed)
        ask.note(f"At {km_per_hour(world, vehicle, speed)} km/h it deals {damage}S, and takes a knock in turn.")
    with ask.folded("More modifiers"):
        unaware = not cannot_dodge(world, target) and ask.switch("unaware", "The target is unaware: no Dodge")
        wall = structures.ask_wall(scene, target, shot=False)
    return Ram(target, unaware, wall, rolling.ask_circumstances(scene))


@action.ordered("ram", "Ram", ask=ask_ram, group=GROUP, offered=crew.vehicle_for, topic="ramming")
def ram(scene: Scene, order: Ram) -> None:
    world, vehicle, target = scene.world, driven(scene), order.target
    speed = vehicle.rig.speed
    pool = ganging_up(world, pools.skill(world, vehicle, "close_combat.ram", topic="ramming"), target)
    warning = speed - SPRINT * world.settings.ram_warning_past_sprint
    dodge = dodge_pool(world, target).plus("Sees it coming", warning if speed > SPRINT else 0)
    blow = Blow(
        order.modifiers.on(scene, pool),
        target,
        None if order.unaware or cannot_dodge(world, target) else dodge,
        impact(stats.value(world, vehicle, "str"), speed),
        Damage.STUN,
        fixed=not world.settings.hits_add_to_rams,
        close=True,
        wall=order.wall,
        by=vehicle,
    )
    blow.show(scene)
    if this_round(world, vehicle) == ACCELERATING:
        scene.disallow(f"{vehicle.name} has accelerated this round, and so cannot ram.")
    scene.declare(
        f"{vehicle.name} rams {target.name}",
        driving(world, vehicle, RAMMING),
        aiming.joins_in(pool.who, target, seen=vehicle),
        _manoeuvre(vehicle, RAMMING),
        about=[target],
        by=vehicle,
        felt=not target.hidden,
    )
    for struck in blow.struck(scene):
        scene.say(f"{vehicle.name} takes the impact of {struck.name}.", vehicle, struck)
        soak_and_hurt(scene, vehicle, impact(stats.value(world, struck, "str"), speed), Damage.STUN)
        fleet.edit_rig(scene, vehicle).speed = SPRINT


@action("accelerate", "Accelerate", group=GROUP, offered=_can_accelerate, topic="ramming")
def accelerate(scene: Scene) -> None:
    world, vehicle = scene.world, driven(scene)
    speed = vehicle.rig.speed
    if scene.seat.reads(vehicle):
        scene.ask.note(f"It takes {km_per_hour(world, vehicle, speed)} m of straight, clear road.")
    if done := this_round(world, vehicle):
        scene.disallow(f"{vehicle.name} has been {done} this round, and cannot accelerate until the next.")
    scene.declare(
        f"{vehicle.name} accelerates",
        driving(world, vehicle, ACCELERATING),
        _manoeuvre(vehicle, ACCELERATING),
        by=vehicle,
    )
    fleet.edit_rig(scene, vehicle).speed = speed + 1
    damage = impact(stats.value(world, vehicle, "str"), speed + 1)
    scene.say(
        f"Now at {km_per_hour(world, vehicle, speed + 1)} km/h, it would ram for {damage}S.",
        vehicle,
        audience=numbers_audience(vehicle),
        verdict="Gathers speed",
    )


@action("brake", "Slow to a sprint", group=GROUP, offered=_can_brake, topic="ramming")
def brake(scene: Scene) -> None:
    vehicle = driven(scene)
    scene.declare(f"{vehicle.name} slows down", by=vehicle)
    fleet.edit_rig(scene, vehicle).speed = SPRINT


def _manoeuvre(vehicle: Character, kind: str) -> costs.Cost:
    def pay(scene: Scene) -> None:
        rig = fleet.edit_rig(scene, vehicle)
        rig.manoeuvre, rig.manoeuvred = kind, scene.now.clock

    return pay


def slow_down(scene: Scene) -> None:
    for each in scene.everyone():
        if each.rig.manoeuvre:
            rig = fleet.edit_rig(scene, each)
            rig.speed, rig.manoeuvre, rig.manoeuvred = SPRINT, "", 0
