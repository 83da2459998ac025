"""All that can be decked: the GM's nodes, drones, and what characters carry or have implanted."""

from collections.abc import Iterator
from dataclasses import dataclass

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import Seat
from shadowtable.rulesets.x07.build import SIMLINKS, Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.matrix.state import Node, Wireless
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.state import Character, World

NODE, DRONE = "node", "drone"
SYSTEM_PER_RATING = 2
LEVELLED_GEAR = ("comlink", "jammer")
PLAIN_GEAR = ("goggles", "fence-cutter", "laser-welder")
REBOOTING = "rebooting"
CABLED = "cabled"


@dataclass(frozen=True)
class Device:
    key: str
    name: str
    system: int
    kind: str  # "node", "drone", "smartlink", or the key of its ware or gear.
    owner: Character | None = None
    beamed: bool = False  # It can be reached only from inside its directional beam.

    @property
    def implant(self) -> bool:
        return self.kind in SIMLINKS


def of_node(key: str, node: Node) -> Device:
    return Device(key, node.name, node.system, NODE)


def of_character(world: World, who: Character) -> Iterator[Device]:
    """Those of their devices that are on the air."""

    def device(kind: str, name: str, system: int, *, beamed: bool = False) -> Device:
        return Device(f"{who.id}:{kind}", f"{who.name}'s {name.lower()}", system, kind, who, beamed)

    wireless = who.persona.wireless
    if wireless is Wireless.OFF:
        return
    if who.kind is Kind.VEHICLE and costs.able(world, who):
        driver = crew.driver_of(world, who)
        yield Device(f"{who.id}:{DRONE}", who.name, who.build.level, DRONE, who, _steers_by_beam(world, driver))
    if not who.kind.living:
        return
    for pick in who.build.picked("ware"):
        if pick.key in SIMLINKS:
            beamed = wireless is Wireless.DIRECTIONAL or (
                pick.key == "riggercontrol" and _steers_by_beam(world, who)
            )
            yield device(pick.key, world.settings.row(pick).name, SYSTEM_PER_RATING * pick.level, beamed=beamed)
    if wireless is Wireless.DIRECTIONAL or who.effect(CABLED):
        return
    if has_comlink(who) and not who.build.has("gear", "comlink"):
        yield device("comlink", "comlink", 1)
    for pick in who.build.picked("gear"):
        if pick.key in (*LEVELLED_GEAR, *PLAIN_GEAR):
            yield device(pick.key, world.settings.row(pick).name, pick.level)
    if _wireless_guns(world, who):
        yield device("smartlink", "smartlink", 1)


def find(world: World, key: str) -> Device | None:
    if key in world.matrix.nodes:
        return of_node(key, world.matrix.nodes[key])
    owner = world.characters.get(key.partition(":")[0])
    return next((each for each in of_character(world, owner) if each.key == key), None) if owner else None


def nodes_known(world: World, seat: Seat) -> list[Device]:
    return [of_node(key, node) for key, node in world.matrix.nodes.items() if node.known or seat.gm]


def targets(world: World, seat: Seat, decker: Character) -> list[Device]:
    """What the decker could break into. Outside a fight, an NPC's devices must be scanned for first."""

    def found(other: Character) -> bool:
        return (
            seat.gm or world.fighting(decker) or other.id in world.matrix.scanned or other.kind is Kind.VEHICLE
        )

    rivals = (each for each in world.characters.values() if not each.stands_with(decker) and seat.sees(each))
    newest = reversed(nodes_known(world, seat))
    nearest = sorted(newest, key=lambda each: len(route(world, each.key)))
    nodes = (each for each in nearest if world.matrix.nodes[each.key].keeper != decker.id)
    return [*nodes, *(device for each in filter(found, rivals) for device in of_character(world, each))]


def route(world: World, key: str) -> list[str]:
    """The keys of a node and of those before it, nearest first."""
    keys: list[str] = []
    while key in world.matrix.nodes and key not in keys:
        keys.append(key)
        key = world.matrix.nodes[key].behind
    return keys


def has_comlink(who: Character) -> bool:
    """An NPC's gear is not listed in full, and nearly everyone carries one."""
    return who.kind in (Kind.LEVELLED, Kind.HENCHMAN) or who.build.has("gear", "comlink") is not None


def is_equipped(world: World, who: Character) -> bool:
    able = who.kind.living and hindrances.can(world, who, Faculty.MATRIX)
    return able and (has_comlink(who) or who.build.has_simlink)


def why_offline(who: Character) -> str:
    """What keeps them from the wider matrix, if anything does."""
    if who.effect(REBOOTING):
        return f"{who.name}'s link is still starting up."
    if who.persona.wireless is Wireless.OFF:
        return f"{who.name}'s wireless is off."
    if who.build.has_deck:
        return ""
    if not has_comlink(who):
        return "Without a cyberdeck, it takes a comlink."
    return (
        "Only a cyberdeck reaches the matrix in directional mode."
        if who.persona.wireless is Wireless.DIRECTIONAL
        else ""
    )


def _steers_by_beam(world: World, driver: Character | None) -> bool:
    steering = driver.rig.steering if driver and crew.steered_by(world, driver) else None
    return steering is not None and steering.link is Link.DIRECTIONAL


def _wireless_guns(world: World, who: Character) -> bool:
    """Each smartpad takes one firearm off the air."""
    guns = (pick.count for pick in who.build.picked("weapons") if world.settings.row(pick).skill == "firearms")
    return sum(guns) > sum(pick.count for pick in who.build.picked("gear") if pick.key == "smartpad")
