"""Who fits into a vehicle."""

from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.state import Character, Scene, World


def needed(world: World, character: Character) -> int:
    metatype = world.settings.metatypes.get(character.build.metatype)
    return metatype.seats if metatype else 1


def free(world: World, vehicle: Character, *, counting_hidden: bool = True) -> int:
    riders = (each for each in world.characters.values() if each.inside == vehicle.id)
    taken = sum(needed(world, each) for each in riders if counting_hidden or not each.hidden)
    return max(0, models.seats(world.settings, models.model_of(vehicle.build)) - taken)


def fits(world: World, character: Character, vehicle: Character) -> bool:
    """A player is never turned away by a passenger whom they cannot see."""
    room = free(world, vehicle, counting_hidden=character.npc)
    return character.inside == vehicle.id or needed(world, character) <= room


def check_for_room(scene: Scene, vehicle: Character) -> None:
    world, actor = scene.world, scene.actor
    if not fits(world, actor, vehicle):
        room = counted(free(world, vehicle, counting_hidden=actor.npc), "seat")
        scene.disallow(f"{vehicle.name} has {room} free, and {actor.name} takes {needed(world, actor)}.")
