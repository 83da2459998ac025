"""Getting into a vehicle, and who fits."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.rigging import models
from shadowtable.rulesets.x07.state import Character, Scene, World

action = Actions()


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


def _vehicles(world: World) -> list[Character]:
    vehicles = (each for each in world.characters.values() if each.kind is Kind.VEHICLE)
    return [
        each
        for each in vehicles
        if any(world.settings.row(pick).seats for pick in each.build.picked("vehicles"))
    ]


def _can_board(world: World, actor: Character) -> bool:
    return actor.kind.living and bool(actor.inside or _vehicles(world))


@action("board", "Get in or out", group="Fight", offered=_can_board, topic="vehicle-cover")
def board(scene: Scene) -> None:
    actor = scene.actor
    vehicles = [each for each in _vehicles(scene.world) if each.id != actor.inside and scene.seat.sees(each)]
    options = ({"": "Get out"} if actor.inside else {}) | {each.id: each.name for each in vehicles}
    vehicle = scene.ask.one("vehicle", "Vehicle", options)
    if vehicle:
        check_for_room(scene, scene.character(vehicle))
    scene.ask.verb = "Get in" if vehicle else "Get out"
    scene.declare(
        f"{actor.name} gets {f'into {options[vehicle]}' if vehicle else 'out'}",
        costs.secondary,
        about=[scene.world.characters.get(vehicle)],
    )
    scene.edit(actor).inside = vehicle
