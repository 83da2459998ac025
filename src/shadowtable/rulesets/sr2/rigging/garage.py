"""Bringing vehicles out, getting in, and putting them away."""

from shadowtable.engine.actions import ledger, stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import crew
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.matrix.presence import SHOCK
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, Ride, Scene, World

GROUP = "Vehicles"

action = Actions()


def fleet(world: World, who: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.owner == who.id and each.build.vehicle]


def parked(world: World, who: Character) -> dict[str, Pick]:
    """By bay: those that are put away, and not wrecks."""
    if not who.build.picked("vehicles"):
        return {}
    out = {each.bay for each in fleet(world, who)}
    bays = crew.bays(who.build).items()
    return {bay: pick for bay, pick in bays if bay not in out and who.dents.get(bay, 0) < BOXES}


def in_reach(world: World, who: Character) -> list[Character]:
    """The vehicles that they could get into or link to, their own first."""
    found = (
        each
        for each in world.characters.values()
        if each.build.vehicle and not (each.dead or who.build.vehicle)
    )
    usable = (each for each in found if (who.hidden or not each.hidden) and _seats(world, who, each))
    return sorted(usable, key=lambda each: (each.owner != who.id, each.arrived))


def drones(world: World, who: Character) -> list[Character]:
    return [each for each in fleet(world, who) if not each.dead and _takes_a_link(world, who, each)]


@action("bring-out", "Bring out a vehicle", group=GROUP, offered=parked, topic="vehicles")
def bring_out(scene: Scene) -> None:
    world, actor, bays = scene.world, scene.actor, parked(scene.world, scene.actor)
    bay = scene.ask.one("bay", "Vehicle", {bay: name_of(world, bay, pick) for bay, pick in bays.items()})
    pick, row = bays[bay], world.settings.row(bays[bay])
    drives = not row.drone and scene.ask.switch("drives", "Take the wheel", not actor.ride)
    scene.declare(f"{actor.name} brings out a vehicle", costs.takes(costs.COMPLEX))
    vehicle = Character(
        name=name_of(world, bay, pick),
        build=crew.build_of(row, pick.option if pick.option in world.settings.weapons else ""),
        monitor=Monitor(actor.dents.get(bay, 0)),
        bay=bay,
    )
    vehicle = stage.call_up(scene, vehicle, actor)
    scene.say(f"{vehicle.name} is ready.", actor, vehicle, verdict="Ready", tone=Tone.GOOD)
    if drives:
        get_out(scene, actor)
        scene.edit(actor).ride = Ride(vehicle.id, True, bool(stats.of(world, actor).having("rig")))


@action(
    "put-away",
    "Put a vehicle away",
    group=GROUP,
    offered=lambda world, who: not world.fight and fleet(world, who),
    topic="vehicles",
)
def put_away(scene: Scene) -> None:
    vehicle = scene.ask.character("vehicle", "Vehicle", fleet(scene.world, scene.actor))
    scene.ask.note("It keeps its damage, and its weapon is reloaded.")
    scene.declare(f"{scene.actor.name} puts {vehicle.name} away", about=[vehicle])
    leaving(scene, vehicle)
    stage.depart(scene, vehicle)


@action("board", "Get in, or take control", group=GROUP, offered=in_reach, topic="vehicles")
def board(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    vehicle = ask.character("vehicle", "Vehicle", in_reach(world, actor))
    seat = ask.one("seat", "As", _seats(world, actor, vehicle))
    drives = seat != "passenger"
    rigged = (
        drives and bool(stats.of(world, actor).having("rig")) and ask.switch("jacked_in", "Jacked in", True)
    )
    if drives and (driver := crew.driver(world, vehicle)) and driver.id != actor.id:
        scene.disallow(f"Someone is driving {vehicle.name} already.")
    if seat == "remote":
        _needs_a_channel(scene, vehicle)
    deed = "takes control of" if drives else "gets into"
    scene.ask.verb = "Take control" if drives else "Get in"
    scene.declare(f"{actor.name} {deed} {vehicle.name}", costs.takes(costs.SIMPLE), about=[vehicle])
    if actor.ride and actor.ride.vehicle != vehicle.id:
        get_out(scene, actor)
    for other in crew.linked(scene.now, vehicle) if drives else ():
        scene.edit(other).ride = None if other.ride and other.ride.remote else Ride(vehicle.id)
    scene.edit(actor).ride = Ride(vehicle.id, drives, rigged, seat == "remote")
    if drives:
        scene.edit(vehicle).orders = ""
        verdict = "Jacked in" if rigged else "At the controls"
        scene.say(f"{actor.name} has the controls.", verdict=verdict, tone=Tone.GOOD)


@action("get-out", "Get out, or let go", group=GROUP, offered=lambda _, who: who.ride, topic="vehicles")
def leave(scene: Scene) -> None:
    scene.ask.verb = "Leave the vehicle"
    scene.declare(f"{scene.actor.name} leaves the vehicle", costs.takes(costs.SIMPLE))
    get_out(scene, scene.actor)


@action("order-drone", "Give a drone orders", group=GROUP, offered=drones, topic="drones")
def order_drone(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    drone = ask.character("vehicle", "Drone", drones(world, actor))
    orders = ask.text("orders", "Orders (none to stand down)", drone.orders or "Cover the team", most=100)
    ask.note(f"It then acts by itself, with Pilot {crew.model(world, drone).pilot} for every test.")
    if orders:
        _needs_a_channel(scene, drone)
    scene.declare(f"{actor.name} gives {drone.name} orders", costs.takes(costs.SIMPLE), about=[drone])
    scene.edit(drone).orders = orders
    for who in crew.linked(scene.now, drone) if orders else ():
        scene.edit(who).ride = None if who.ride and who.ride.remote else Ride(drone.id)
    if orders and not scene.now.fighting(drone):
        stage.join_fight(scene, drone)
    scene.say(
        f"{drone.name}: {orders or 'stands down'}.", drone, verdict="Under orders" if orders else "Stands down"
    )


def dented(world: World, who: Character) -> dict[str, int]:
    """By bay. A wreck is past repair."""
    boxes = packed(world, who).dents if who.playable and not world.fight else {}
    return {bay: marked for bay, marked in boxes.items() if 0 < marked < BOXES and bay in crew.bays(who.build)}


@action("repair-vehicle", "Repair a vehicle", group=GROUP, offered=dented, needs=Faculty.LIFE, topic="vehicles")
def repair_vehicle(scene: Scene) -> None:
    world, actor, bays = scene.world, scene.actor, crew.bays(scene.actor.build)
    boxes = dented(world, actor)
    names = {bay: name_of(world, bay, bays[bay]) for bay in boxes}
    bay = scene.ask.one(
        "bay", "Vehicle", {bay: f"{names[bay]}, {counted(boxes[bay], 'box', 'boxes')}" for bay in boxes}
    )
    saved = max((row.workshop for row, _pick in stats.of(world, actor).having("workshop")), default=0)
    price = (
        world.settings.row(bays[bay]).price
        * boxes[bay]
        * world.settings.repair_percent
        * (100 - saved)
        // 10_000
    )
    scene.declare(f"{actor.name} has a vehicle repaired", ledger.price(f"Repair: {names[bay]}", nuyen=price))
    scene.edit(actor).dents = {key: marked for key, marked in actor.dents.items() if key != bay}
    for vehicle in fleet(world, actor):
        if vehicle.bay == bay:
            injury.set_monitor(scene, vehicle, Monitor())
    scene.say("It is as good as new.", verdict="Repaired", tone=Tone.GOOD)


def name_of(world: World, bay: str, pick: Pick) -> str:
    number = bay.rpartition("-")[2]
    return (pick.name or str(world.settings.row(pick).name)) + f" {number}" * (number != "1")


def get_out(scene: Scene, who: Character) -> None:
    """A driver stops first."""
    if vehicle := crew.driven_by(scene.now, scene.current(who)):
        scene.edit(vehicle).terrain = ""
    scene.edit(who).ride = None


def dump(scene: Scene, who: Character) -> None:
    """Whoever is in the vehicle stays there, at the wheel."""
    if who.ride:
        scene.edit(who).ride = None if who.ride.remote else replace(who.ride, jacked_in=False)
        scene.say(f"{who.name} is dumped.", who, verdict="Dumped", tone=Tone.STUN)
        scene.schedule(SHOCK, who)


def dump_if_cut_off(scene: Scene, who: Character) -> None:
    if who.ride and who.ride.jacked_in and not stats.of(scene.now, who).having("rig"):
        dump(scene, who)


def leaving(scene: Scene, gone: Character) -> None:
    """A vehicle's damage goes on its owner's sheet, and those aboard step out."""
    for vehicle in [gone] if gone.build.vehicle else fleet(scene.now, gone):
        for who in crew.linked(scene.now, vehicle):
            scene.edit(who).ride = None
        if owner := scene.now.characters.get(vehicle.owner):
            scene.edit(owner).dents = packed(scene.now, owner).dents


def packed(world: World, who: Character) -> Character:
    dents = {**who.dents, **{each.bay: each.monitor.physical for each in fleet(world, who)}}
    return replace(who, ride=None, dents={bay: boxes for bay, boxes in dents.items() if boxes})


def _takes_a_link(world: World, who: Character, vehicle: Character) -> bool:
    pick = crew.bays(who.build).get(vehicle.bay) if vehicle.owner == who.id else None
    return bool(
        pick and (pick.grade or crew.model(world, vehicle).drone) and stats.of(world, who).having("remote")
    )


def _seats(world: World, who: Character, vehicle: Character) -> dict[str, str]:
    seats = {"driver": "Driver", "passenger": "Passenger"}
    if crew.model(world, vehicle).drone:
        seats = {}
    elif crew.driver(world, vehicle) not in (None, who):
        seats = dict(reversed(seats.items()))
    return seats | ({"remote": "By remote control"} if _takes_a_link(world, who, vehicle) else {})


def _needs_a_channel(scene: Scene, drone: Character) -> None:
    actor, channels = scene.actor, stats.of(scene.world, scene.actor).level_of("remote")
    if sum(bool(each.orders) for each in drones(scene.world, actor) if each.id != drone.id) >= channels:
        scene.disallow(f"{actor.name}'s deck links {counted(channels, 'drone')} at once.")


def adjourn(scene: Scene) -> None:
    """Whoever is in the vehicle stays there, at the wheel."""
    for who in scene.everyone():
        if who.ride and (who.ride.jacked_in or who.ride.remote):
            scene.edit(who).ride = None if who.ride.remote else replace(who.ride, jacked_in=False)
            scene.say(f"{who.name} jacks out of the rig.", who)
