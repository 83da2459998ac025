"""What this chapter adds to the table."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07 import aiming, costs
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.rigging import (
    chases,
    control,
    explosives,
    fleet,
    footwork,
    garage,
    pages,
    ramming,
    repairs,
    safehouse,
    steering,
    structures,
    stunts,
)
from shadowtable.rulesets.x07.rigging.state import SPRINT
from shadowtable.rulesets.x07.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if chases.chase_of(world, actor):
        return [Button("Chase on", "chase", actor.id)]
    if world.fighting(actor):
        can_ram = _at_the_wheel(world, actor) and costs.ready(world, actor)
        return [Button("Ram", "ram", actor.id)] if can_ram else []
    return _riggers_moves(world, actor) if actor.build.has("ware", "riggercontrol") else []


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """With no gun to fire, a vehicle rams."""
    if actor.on_foot:
        return []
    vehicle, turn = _at_the_wheel(world, actor), world.turn(actor)
    if vehicle is None or turn is None or aiming.weapons(world, actor):
        return []
    if turn.kind not in ("", ramming.RAMMING) or ramming.this_round(world, vehicle) == ramming.ACCELERATING:
        return []
    targets = (foe for foe in foes if aiming.tangible(foe) and vehicle.id not in (foe.id, foe.inside))
    return [Button("Ram", "ram", actor.id, {"target": foe.id}) for foe in targets][:1]


def elapse(scene: Scene, length: int, _activity: str) -> None:
    steering.tire(scene, length)
    if scene.now.road.chases:
        chases.peter_out(scene, length)


def slow_down(scene: Scene) -> None:
    for each in scene.everyone():
        if each.rig.manoeuvre:
            fleet.change_rig(scene, each, speed=SPRINT, manoeuvre="", manoeuvred=0)


def _at_the_wheel(world: World, actor: Character) -> Character | None:
    """The vehicle that moves on this character's turn. A steered one moves on its driver's."""
    return None if control.driver_of(world, actor) else control.vehicle_for(world, actor)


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


_MODULES = (garage, steering, ramming, footwork, chases, stunts, repairs, explosives, safehouse, structures)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    sheet=pages.sheet,
    board=pages.board,
    tactic=tactic,
    elapse=elapse,
    fight_over=slow_down,
)
