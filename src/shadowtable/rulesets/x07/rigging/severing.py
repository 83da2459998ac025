"""What ends when someone drops, leaves their body or leaves the table: steering, chases and personas."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.scene import Tone
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.matrix import presence
from shadowtable.rulesets.x07.rigging import chases, fleet, models
from shadowtable.rulesets.x07.state import Character, Scene


def sever(scene: Scene, character: Character) -> None:
    """For good, so that nothing starts again by itself once they are back."""
    if not character.on_foot:
        _stop_steering(scene, character)
    if scene.now.matrix.visits:
        presence.disconnect(scene, character)
    if scene.now.road.chases:
        chases.drop_out(scene, character)


def fell(scene: Scene, character: Character) -> None:
    sever(scene, character)
    if models.variant_of(scene.now.settings, character.build) and not character.rig.exploded:
        scene.say(
            f"{character.name} explodes! The GM says on the board who is caught.",
            character,
            verdict="It explodes",
            tone=Tone.PHYSICAL,
        )


def sever_if_astral(scene: Scene, character: Character) -> None:
    if character.effect(ASTRAL):
        sever(scene, character)


def stow(scene: Scene, vehicle: Character) -> None:
    """Take it off the table, and back to its owner's garage."""
    _leave_nobody_behind(scene, vehicle)
    scene.put(fleet.stowing(scene.now.characters[vehicle.owner], scene.current(vehicle)))
    stage.depart(scene, vehicle)


def leaving(scene: Scene, character: Character) -> None:
    """A drone that the GM removes is put away. One whose owner is removed goes with them, as it is."""
    owner = scene.now.characters.get(character.owner)
    if owner and character.kind is Kind.VEHICLE and fleet.owns(owner, models.model_of(character.build)):
        stow(scene, character)
        scene.say(f"{owner.name} has {character.name} back, with its damage and its load.", owner, character)
        return
    for each in scene.now.characters.values():
        if character.id in (each.id, each.owner):
            _leave_nobody_behind(scene, each)


def _leave_nobody_behind(scene: Scene, character: Character) -> None:
    sever(scene, character)
    presence.evict(scene, lambda visit: visit.device.partition(":")[0] == character.id)
    for each in scene.now.characters.values():
        if each.inside and character.id in (each.id, each.inside):
            scene.edit(each).inside = ""


def _stop_steering(scene: Scene, character: Character) -> None:
    """At either end of the link."""
    for driver in scene.now.characters.values():
        if (link := driver.rig.steering) and character.id in (driver.id, link.vehicle):
            fleet.edit_rig(scene, driver).steering = None
            if driver.id == character.id and (vehicle := scene.now.characters.get(link.vehicle)):
                scene.say(f"{vehicle.name} is left to its autopilot.", vehicle, driver)
