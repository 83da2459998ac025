"""Taking a vehicle over, by wire or by radio, and handing it back to its autopilot."""

from dataclasses import replace

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.matrix.state import Wireless
from shadowtable.rulesets.x07.rigging import fleet, seating
from shadowtable.rulesets.x07.rigging.garage import GROUP
from shadowtable.rulesets.x07.rigging.state import Link, Steering
from shadowtable.rulesets.x07.state import Character, Scene, World

LINKS = {
    Link.SEAT: "From the driver's seat",
    Link.DIRECTIONAL: "Directional beam",
    Link.MATRIX: "Through the matrix",
}
MOST_NODES = 20
FOIL = "faraday-foil"

action = Actions(crew.STEERING)


def can_sleeve(character: Character) -> bool:
    """An NPC's ware is not listed in full, so the GM may make a rigger of any."""
    return character.npc or character.build.has("ware", "riggercontrol") is not None


def link_range(world: World, vehicle: Character) -> int:
    return stats.value(world, vehicle, "str") * world.settings.link_range


def steerable(world: World, driver: Character) -> list[Character]:
    """The vehicles of their own side, their own first, and the one that they sit in."""
    if not driver.kind.living:
        return []
    vehicles = (
        each for each in world.characters.values() if each.kind is Kind.VEHICLE and costs.able(world, each)
    )
    own_side = (each for each in vehicles if each.stands_with(driver) or each.id == driver.inside)
    open_to_them = (each for each in own_side if _links(world, driver, each))
    return sorted(
        open_to_them, key=lambda each: (each.id != driver.inside, each.owner != driver.id, each.arrived)
    )


@action("steer", "Steer", group=GROUP, offered=steerable, topic="steering")
def steer(scene: Scene) -> None:
    ask, world, driver = scene.ask, scene.world, scene.actor
    vehicle = ask.character("vehicle", "Which", steerable(world, driver))
    links = _links(world, driver, vehicle)
    link = Link(ask.one("link", "Link", {each.value: LINKS[each] for each in links}))
    nodes = (
        ask.number("nodes", "Nodes in between, about 1 a km", 0, MOST_NODES, 1) if link is Link.MATRIX else 0
    )
    if link is Link.DIRECTIONAL:
        _check_the_beam(scene, vehicle)
    sleeved = can_sleeve(driver) and ask.switch("sleeved", "Sleeve in", not driver.npc)
    if sleeved:
        ask.note("While you are sleeved, you attack with its guns and not with your own weapons.")
    before = crew.driver_of(world, vehicle)
    if before and scene.seat.sees(before) and before.id != driver.id and vehicle.owner != driver.id:
        scene.disallow(f"Someone else is steering {vehicle.name}.")
    scene.declare(
        f"{driver.name} {'sleeves into' if sleeved else 'steers'} {vehicle.name}",
        costs.secondary,
        about=[vehicle],
    )
    for each in scene.others():
        if each.rig.steering and each.rig.steering.vehicle == vehicle.id:
            fleet.edit_rig(scene, each).steering = None
    fleet.edit_rig(scene, driver).steering = Steering(vehicle.id, link, sleeved, nodes)
    if link is Link.SEAT:
        scene.edit(driver).inside = vehicle.id
    if nodes:
        scene.say(f"Latency makes it {signed(nodes)} harder.", audience=numbers_audience(driver))
    if sleeved and world.fighting(driver):
        stage.join_fight(scene, vehicle)


@action("autopilot", "Hand over to autopilot", group=GROUP, offered=crew.steered_by, topic="steering")
def autopilot(scene: Scene) -> None:
    vehicle = crew.steered_by(scene.world, scene.actor)
    assert vehicle is not None
    scene.declare(f"{vehicle.name} is on autopilot", about=[vehicle])
    fleet.edit_rig(scene, scene.actor).steering = None


def tire(scene: Scene, passed: TimePassed) -> None:
    """Nobody steers for ever."""
    longest = scene.now.settings.steering_hours * HOUR
    for driver in scene.now.characters.values():
        if (link := driver.rig.steering) and (vehicle := crew.steered_by(scene.now, driver)):
            kept = link.kept + passed.length
            fleet.edit_rig(scene, driver).steering = replace(link, kept=kept) if kept < longest else None
            if kept >= longest:
                deed = "unsleeves from" if link.sleeved else "stops steering"
                scene.say(f"After {duration(longest)}, {driver.name} {deed} {vehicle.name}.", driver, vehicle)


def _links(world: World, driver: Character, vehicle: Character) -> list[Link]:
    """A beam takes a simlink. Through the matrix, a comlink will do."""
    remote = vehicle.stands_with(driver) and driver.persona.wireless is not Wireless.OFF
    simlink = driver.npc or driver.build.has_simlink
    climbs_in = driver.inside == vehicle.id or hindrances.can(world, driver, Faculty.BODY)
    possible = {
        Link.SEAT: climbs_in and seating.fits(world, driver, vehicle),
        Link.DIRECTIONAL: remote and simlink,
        Link.MATRIX: remote and (simlink or driver.build.has("gear", "comlink")),
    }
    return [link for link, open_now in possible.items() if open_now]


def _check_the_beam(scene: Scene, vehicle: Character) -> None:
    reach = link_range(scene.world, vehicle)
    metres = scene.ask.number("metres", f"Metres away, up to {reach:,}", 0, 1_000_000)
    if vehicle.effect(FOIL) or scene.actor.effect(FOIL):
        scene.disallow("No beam gets through Faraday foil. Steer it through the matrix.")
    elif not scene.ask.switch("in_sight", "It is in sight", True):
        scene.disallow(f"A beam needs sight of {vehicle.name}. Steer it through the matrix.")
    elif metres > reach:
        scene.disallow(f"{vehicle.name}'s beam reaches {reach:,} m. Steer it through the matrix.")
