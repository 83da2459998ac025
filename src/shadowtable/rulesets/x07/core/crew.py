"""Who steers what. A vehicle that nobody steers is on autopilot."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.state import Character, World

DRONE_ACTIONS = "drone_actions"
STEERING = Faculty.MATRIX  # A vehicle is steered through a link, so it takes no free hands.


def steered_by(world: World, driver: Character) -> Character | None:
    """There is no link while either end is unable, or once a driver at the wheel gets out."""
    steering = driver.rig.steering
    vehicle = world.characters.get(steering.vehicle) if steering else None
    if steering is None or vehicle is None or stats.is_out(world, vehicle):
        return None
    if not hindrances.can(world, driver, STEERING):
        return None
    return None if steering.link is Link.SEAT and driver.inside != vehicle.id else vehicle


def driver_of(world: World, vehicle: Character) -> Character | None:
    if vehicle.build.kind is not Kind.VEHICLE:
        return None
    return next((each for each in world.characters.values() if _steers(world, each, vehicle)), None)


def sleeve_of(world: World, rigger: Character) -> Character | None:
    return steered_by(world, rigger) if rigger.rig.steering and rigger.rig.steering.sleeved else None


def body(world: World, character: Character) -> Character:
    """What they fight with: the drone that they are sleeved into, or else themselves."""
    return (character.rig.steering and sleeve_of(world, character)) or character


def mind(world: World, character: Character) -> Character:
    """Whose turn and whose dice it fights on: the rigger who is sleeved into it, or else its own."""
    driver = driver_of(world, character)
    return driver if driver and sleeve_of(world, driver) else character


def vehicle_for(world: World, actor: Character) -> Character | None:
    """The vehicle that moves when this character drives: themselves, or the one that they steer."""
    vehicle = actor if actor.kind is Kind.VEHICLE else steered_by(world, actor)
    return vehicle if vehicle and hindrances.can(world, vehicle, Faculty.BODY) else None


def extra_actions(world: World, character: Character) -> str:
    """The stat that gives them actions for their drone alone, if they are sleeved into one."""
    return DRONE_ACTIONS if character.rig.steering and sleeve_of(world, character) else ""


def takes_turns(world: World, character: Character) -> bool:
    """A wall never acts, and a sleeved drone acts on its rigger's turn."""
    able = character.kind is not Kind.STRUCTURE and not stats.is_out(world, character)
    return able and mind(world, character) is character


def _steers(world: World, driver: Character, vehicle: Character) -> bool:
    steered = steered_by(world, driver)
    return steered is not None and steered.id == vehicle.id


def at_the_wheel(world: World, actor: Character) -> Character | None:
    """The vehicle that moves on this character's turn. A steered one moves on its driver's."""
    return None if driver_of(world, actor) else vehicle_for(world, actor)
