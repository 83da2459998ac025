"""The buttons that lead to a rigger's drones."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.rigging import fleet, piloting
from shadowtable.rulesets.minced.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if actor.rig.jumped_into:
        shoots = piloting.guns(world, actor) and costs.ready(world, actor)
        shoot = [Button("Shoot", "drone-attack", actor.id)] if shoots else []
        return [*shoot, Button("Jump out", "jump-out", actor.id, at_once=True)]
    if personas.online(actor) or not (can(world, actor, Faculty.MATRIX) and costs.can_move(world, actor)):
        return []
    if piloting.enterable(world, actor) and not personas.jammed(world):
        return [Button("Jump in", "jump-in", actor.id)]
    return [Button("Launch", "launch", actor.id)] if fleet.has_rig(actor) and fleet.stowed(world, actor) else []
