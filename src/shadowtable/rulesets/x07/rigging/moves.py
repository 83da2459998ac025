"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import crew, pools
from shadowtable.rulesets.x07.core.crew import at_the_wheel
from shadowtable.rulesets.x07.rigging import chases, driving, fleet, garage, stretches
from shadowtable.rulesets.x07.rigging.rules import impact
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if chase := chases.chase_of(world, actor):
        pool = stretches.pool_for(world, chases.mover(world, actor)).summary
        return [
            Button(
                "Chase on",
                "chase",
                actor.id,
                icon="gauge",
                note=world.settings.traffic[chase.traffic].name,
                pool=pool,
            )
        ]
    if world.fighting(actor):
        return _in_a_fight(world, actor)
    return _riggers_moves(world, actor) if actor.build.has("ware", "riggercontrol") else []


def _in_a_fight(world: World, actor: Character) -> list[Button]:
    if not costs.ready(world, actor):
        return []
    if vehicle := at_the_wheel(world, actor):
        damage = impact(stats.value(world, vehicle, "str"), vehicle.rig.speed)
        pool = pools.skill(world, vehicle, "close_combat.ram").summary
        return [Button("Ram", "ram", actor.id, icon="car-front", note=f"{damage}S", pool=pool)]
    has_actions = costs.has_secondary(world, actor) and costs.ready_for(world, actor, garage.HANDLING)
    return _riggers_moves(world, actor) if has_actions and actor.build.has("ware", "riggercontrol") else []


def _riggers_moves(world: World, rigger: Character) -> list[Button]:
    """The next step of getting a drone going."""
    working = [each for each in fleet.launched(world, rigger) if costs.able(world, each)]
    if not working:
        return [Button("Launch", "launch", rigger.id, icon="drone")] if garage.can_launch(world, rigger) else []
    newest = max(working, key=lambda each: each.arrived)
    if crew.steered_by(world, rigger) is newest:
        return [Button("To autopilot", "autopilot", rigger.id, at_once=True, icon="bot")]
    unarmed = not newest.build.picked("weapons") and garage.mountable(world, rigger, newest)
    arm = (
        [Button("Arm it", "arm", rigger.id, {"vehicle": newest.id}, icon="crosshair", note=newest.name)]
        if unarmed
        else []
    )
    sleeve_in = Button(
        "Sleeve in", "steer", rigger.id, {"vehicle": newest.id}, icon="joystick", note=newest.name
    )
    return [*arm, sleeve_in] if newest in driving.steerable(world, rigger) else arm
