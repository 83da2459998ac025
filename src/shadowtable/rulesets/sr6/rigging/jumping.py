"""Jumping into a machine, and out again."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.rigging import driving, fleet
from shadowtable.rulesets.sr6.rigging.fleet import RIGGING
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Trait

action = Actions(Faculty.MATRIX)


def open_to(world: World, rigger: Character) -> list[Character]:
    """Those with a rigger interface and nobody else in them, their own first."""

    def takes(machine: Character) -> bool:
        own = stats.of(world, machine)
        wired = own.vehicle.drone or Trait.RIGGER_INTERFACE in own.traits
        taken = driving.state_of(machine).jumped_in and stats.driver(world, machine)
        return wired and not taken and not stats.is_out(world, machine)

    if not stats.has(world, rigger, Trait.CONTROL_RIG):
        return []
    machines = (each for each in world.characters.values() if each.machine and takes(each))
    return sorted(machines, key=lambda each: (each.owner != rigger.id, not each.stands_with(rigger)))


@action("jump-in", "Jump in", group=RIGGING, offered=open_to, topic="rigging")
def jump_in(scene: Scene) -> None:
    rigger = scene.actor
    machine = scene.ask.character("machine", "Into", open_to(scene.world, rigger))
    scene.declare(f"{rigger.name} jumps into {machine.name}", costs.actions(1), about=[machine])
    driving.take_over(scene, machine, jumped_in=True)
    scene.say(f"{rigger.name} is {machine.name} now.", machine, rigger, verdict="Jumped in", tone=Tone.GOOD)


def ridden(world: World, rigger: Character) -> Character | None:
    machine = stats.driven(world, rigger) if rigger.effect("vr") else None
    return machine if machine and driving.state_of(machine).jumped_in else None


@action("jump-out", "Jump out", group=RIGGING, offered=ridden, topic="rigging")
def jump_out(scene: Scene) -> None:
    rigger, machine = scene.actor, ridden(scene.world, scene.actor)
    assert machine is not None
    scene.declare(
        f"{rigger.name} jumps out of {machine.name}", costs.actions(minors=1, fleeing=True), about=[machine]
    )
    fleet.change(scene, machine, driver="", jumped_in=False)
