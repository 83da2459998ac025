"""Who is inside what, who guards it, and who has whom locked in combat."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.matrix import icons
from shadowtable.rulesets.x07.matrix.icons import DRONE, Device
from shadowtable.rulesets.x07.matrix.state import Matrix, Trace, Visit, Wireless
from shadowtable.rulesets.x07.rigging import fleet
from shadowtable.rulesets.x07.state import Character, Scene, World


def edit(scene: Scene) -> Matrix:
    scene.edit_world().matrix, matrix = drafted(scene.now.matrix)
    return matrix


def make_known(scene: Scene, key: str) -> None:
    nodes = scene.now.matrix.nodes
    if key in nodes:
        edit(scene).nodes = {**nodes, key: replace(nodes[key], known=True)}


def intrusions(world: World) -> Iterator[tuple[Character, Device, Visit]]:
    """A persona is gone once its user is out, or the device is off the air."""
    for visit in world.matrix.visits:
        who = world.characters.get(visit.who)
        if who and hindrances.can(world, who, Faculty.MATRIX) and (device := icons.find(world, visit.device)):
            yield who, device, visit


def entered(world: World, who: Character) -> dict[str, Device]:
    return {device.key: device for intruder, device, _visit in intrusions(world) if intruder.id == who.id}


def visit_of(world: World, who: Character, key: str) -> Visit | None:
    return next((each for each in world.matrix.visits if (each.who, each.device) == (who.id, key)), None)


def edit_visit(scene: Scene, who: Character, key: str) -> Visit:
    """It begins one, if they are not there yet."""
    before = visit_of(scene.now, who, key)
    after, visit = drafted(before or Visit(who.id, key))
    edit(scene).visits = (*(each for each in scene.now.matrix.visits if each is not before), after)
    return visit


def trace_of(world: World, who: Character, key: str) -> Trace:
    found = (each for each in world.matrix.traces if (each.who, each.device) == (who.id, key))
    return next(found, Trace(who.id, key))


def edit_trace(scene: Scene, who: Character, key: str) -> Trace:
    before = trace_of(scene.now, who, key)
    after, trace = drafted(before)
    edit(scene).traces = (*(each for each in scene.now.matrix.traces if each is not before), after)
    return trace


def known_to_players(world: World, who: Character, device: Device, visit: Visit) -> bool:
    return not who.npc or (
        visit.detected and (device.owner is not None or world.matrix.nodes[device.key].known)
    )


def steers_through(world: World, visit: Visit) -> bool:
    who = world.characters.get(visit.who)
    return bool(who and who.rig.steering and visit.device == f"{who.rig.steering.vehicle}:{DRONE}")


def evict(scene: Scene, meant: Callable[[Visit], bool]) -> None:
    """An intruder who leaves a drone stops steering it."""
    visits = scene.now.matrix.visits
    for visit in filter(meant, visits):
        if steers_through(scene.now, visit):
            fleet.edit_rig(scene, scene.now.characters[visit.who]).steering = None
    edit(scene).visits = tuple(each for each in visits if not meant(each))


def withdraw(scene: Scene, defender: Character) -> None:
    visits = (
        replace(visit, opponents=tuple(key for key in visit.opponents if key != defender.id))
        for visit in scene.now.matrix.visits
    )
    edit(scene).visits = tuple(visits)


def disconnect(scene: Scene, who: Character) -> None:
    """Their personas go, and so do those in whatever has gone off the air."""
    world = scene.now
    for visit in world.matrix.visits:
        if visit.who == who.id and (device := icons.find(world, visit.device)):
            tell(scene, f"{who.name}'s persona is gone from {device.name}.", who, device, visit)
    evict(scene, lambda visit: visit.who == who.id or icons.find(world, visit.device) is None)
    withdraw(scene, who)


def tell(scene: Scene, text: str, who: Character, device: Device, visit: Visit) -> None:
    """To those who know of the visit."""
    known = known_to_players(scene.now, who, device, visit)
    scene.say(text, who, device.owner, audience=EVERYONE if known else GM_ONLY)


def ic_in(world: World, key: str) -> list[Character]:
    ic = (each for each in world.characters.values() if each.kind is Kind.IC and each.persona.node == key)
    return [each for each in ic if costs.able(world, each)]


def guards(world: World, device: Device) -> list[Character]:
    """Who watches it for free: a node's IC and its keeper, or the deckers on its owner's side."""
    if owner := device.owner:
        team = (each for each in world.characters.values() if each.stands_with(owner) and each.build.has_deck)
        return [each for each in team if _is_online(world, each)]
    keeper = world.characters.get(world.matrix.nodes[device.key].keeper)
    return [*ic_in(world, device.key), *([keeper] if keeper and _is_online(world, keeper) else [])]


def defenders(world: World, device: Device) -> list[Character]:
    """Who can fight in it: its guards, and whoever it belongs to."""
    owner = device.owner
    if owner and owner.kind is Kind.VEHICLE:
        owner = world.characters.get(owner.owner)
    found = [*guards(world, device), *([owner] if owner and icons.is_equipped(world, owner) else [])]
    return list({each.id: each for each in found}.values())


def lockers(world: World, device: Device, visit: Visit) -> list[Character]:
    """Those who still bar the intruder from reading and writing."""
    return [each for each in defenders(world, device) if each.id in visit.opponents] if visit.opponents else []


def duels(world: World, who: Character) -> dict[str, tuple[Character, Device]]:
    """Whom they can attack in the matrix, and where. It takes an intruder who has been detected."""
    found: dict[str, tuple[Character, Device]] = {}
    for intruder, device, visit in intrusions(world):
        against = defenders(world, device) if visit.detected else []
        if intruder.id == who.id:
            found |= {each.id: (each, device) for each in against if not each.hidden or who.npc}
        elif any(each.id == who.id for each in against):
            found[intruder.id] = intruder, device
    return found


def _is_online(world: World, who: Character) -> bool:
    return icons.is_equipped(world, who) and who.persona.wireless is not Wireless.OFF
