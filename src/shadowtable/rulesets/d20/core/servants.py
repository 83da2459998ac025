"""Spirits, drones and vehicles: characters who belong to another."""

from shadowtable.engine.actions import stage
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20.state import Character, Scene


def call(scene: Scene, servant: Character, *, fights: bool) -> Character:
    """It belongs to the actor, and is on their side."""
    owner = scene.actor
    theirs = replace(servant, owner=owner.id, npc=owner.npc, stance=owner.stance, hidden=owner.hidden)
    arrival = stage.arrive(scene, replace(theirs, real_dice=owner.real_dice))
    if fights and scene.now.fighting(owner):
        scene.schedule("initiative", who=arrival.id)
    return arrival


def send_away(scene: Scene, servant: Character) -> None:
    had_the_turn = scene.now.is_current(servant)
    stage.depart(scene, servant)
    if had_the_turn:
        stage.pass_turn(scene)
