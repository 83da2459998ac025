"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.rigging import chases, control, fleet, garage, steering
from shadowtable.rulesets.x07.rigging.control import at_the_wheel
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if chases.chase_of(world, actor):
        return [Button("Chase on", "chase", actor.id)]
    if world.fighting(actor):
        can_ram = at_the_wheel(world, actor) and costs.ready(world, actor)
        return [Button("Ram", "ram", actor.id)] if can_ram else []
    return _riggers_moves(world, actor) if actor.build.has("ware", "riggercontrol") else []


def _riggers_moves(world: World, rigger: Character) -> list[Button]:
    """The next step of getting a drone going."""
    working = [each for each in fleet.launched(world, rigger) if costs.able(world, each)]
    if not working:
        return [Button("Launch", "launch", rigger.id)] if garage.can_launch(world, rigger) else []
    newest = max(working, key=lambda each: each.arrived)
    if control.steered_by(world, rigger) is newest:
        return [Button("To autopilot", "autopilot", rigger.id, at_once=True)]
    unarmed = not newest.build.picked("weapons") and garage.mountable(world, rigger, newest)
    arm = [Button("Arm it", "arm", rigger.id, {"vehicle": newest.id})] if unarmed else []
    sleeve_in = Button("Sleeve in", "steer", rigger.id, {"vehicle": newest.id})
    return [*arm, sleeve_in] if newest in steering.steerable(world, rigger) else arm
