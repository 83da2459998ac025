"""The vehicles that a character owns. Each is either on the table, as a character, or in the garage."""

from dataclasses import replace
from functools import reduce

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import drafted
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.rigging.models import model_of
from shadowtable.rulesets.x07.rigging.state import Parked, Rig
from shadowtable.rulesets.x07.state import Character, Scene, World


def one(pick: Pick) -> Pick:
    return replace(pick, count=1)


def owns(owner: Character, model: Pick) -> bool:
    return one(model) in map(one, owner.build.picked("vehicles"))


def launched(world: World, owner: Character, model: Pick | None = None) -> list[Character]:
    owned = (each for each in world.characters.values() if each.owner == owner.id and each.kind is Kind.VEHICLE)
    return [each for each in owned if model is None or model_of(each.build) == one(model)]


def garage(world: World, owner: Character) -> list[Parked]:
    """Of each model, those that have been used come before those that are as good as new."""
    found: list[Parked] = []
    for pick in owner.build.picked("vehicles") if owner.kind is not Kind.VEHICLE else ():
        used = [each for each in owner.rig.parked if each.model == one(pick)]
        spare = max(0, pick.count - len(launched(world, owner, pick)))
        found += [*used, *[Parked(one(pick))] * spare][:spare]
    return found


def repark(scene: Scene, owner: Character, old: Parked | None, new: Parked | None) -> None:
    parked = list(scene.current(owner).rig.parked)
    if old and old in parked:
        parked.remove(old)
    edit_rig(scene, owner).parked = (new, *parked) if new else tuple(parked)


def edit_rig(scene: Scene, character: Character) -> Rig:
    scene.edit(character).rig, rig = drafted(scene.current(character).rig)
    return rig


def give(scene: Scene, character: Character, pick: Pick, count: int) -> None:
    """Add to what a character has of something, or with a negative count, take from it."""
    scene.put(_given(scene.current(character), pick, count))


def stowing(owner: Character, vehicle: Character) -> Character:
    """The owner with it back in the garage. It keeps its damage, and hands back what it carried."""
    for pick in vehicle.build.picks:
        if pick.table != "vehicles":
            owner = _given(owner, pick, pick.count)
    weapons = tuple(pick.key for pick in vehicle.build.picked("weapons"))
    parked = Parked(model_of(vehicle.build), vehicle.monitor.physical, weapons)
    return replace(owner, rig=replace(owner.rig, parked=(parked, *owner.rig.parked)))


def packed(world: World, character: Character) -> Character:
    """With every vehicle put away, and neither riding in one nor steering it."""
    on_foot = replace(character, inside="", rig=replace(character.rig, steering=None))
    return reduce(stowing, launched(world, character), on_foot)


def _given(character: Character, pick: Pick, count: int) -> Character:
    had = next((each for each in character.build.picks if one(each) == one(pick)), None)
    picks = [replace(each, count=each.count + count) if each is had else each for each in character.build.picks]
    picks += [] if had else [replace(pick, count=count)]
    return replace(
        character, build=replace(character.build, picks=tuple(each for each in picks if each.count > 0))
    )
