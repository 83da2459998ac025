"""Spirits, drones and vehicles: characters who belong to another."""

from shadowtable.engine.actions import stage
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20.state import Character, Scene


def call(scene: Scene, servant: Character, *, fights: bool) -> Character:
    """It belongs to the actor, and is on their side."""
    owner = scene.actor
    arrival = stage.call_up(scene, replace(servant, real_dice=owner.real_dice), owner)
    if fights and scene.now.fighting(owner):
        stage.join_fight(scene, arrival)
    return arrival
