"""Jumping into a machine, and out again."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import crew, pools, rolling
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.matrix import harm, icons, persona, presence
from shadowtable.rulesets.sr6.matrix.state import USER
from shadowtable.rulesets.sr6.rigging import driving, garage
from shadowtable.rulesets.sr6.rigging.garage import RIGGING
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
    ask, world, rigger = scene.ask, scene.world, scene.actor
    machine, sim = ask.character("machine", "Into", open_to(world, rigger)), persona.sim(rigger)
    cable = rigger.aboard == machine.id and ask.switch("cable", "By cable: Initiative from twice Intuition")
    switching = not sim
    if switching:
        sim = ask.one("sim", "Going into VR takes a Minor Action too", {"hot": "Hot sim", "cold": "Cold sim"})
    if not (cable or presence.has_a_body(world, rigger)):
        scene.disallow("Without a cable, it takes a working rigger console or commlink.")
    icon, pool = icons.of(world, machine), None
    if not machine.stands_with(rigger):
        if icons.access(world, rigger, icon) < USER:
            scene.disallow(f"{machine.name} is somebody else's. It takes User access.")
        rolling.show(scene, pool := pools.skill(world, rigger, "electronics"))
    scene.declare(f"{rigger.name} jumps into {machine.name}", costs.actions(1, switching), about=[machine])
    if pool:
        hits = rolling.roll(scene, pool).successes
        guard = icons.guard(world, icon, ("willpower", persona.FIREWALL), (persona.FIREWALL,) * 2)
        if net_hits(hits, guard.roll(scene) if hits else 0) is None:
            scene.say(f"{machine.name} keeps {rigger.name} out.", machine, rigger, verdict="Kept out")
            return
    persona.go_online(scene, rigger)
    presence.enter_sim(scene, rigger, sim, machine=machine.id, cable=int(cable))
    driving.take_over(scene, machine, jumped_in=True)
    scene.say(f"{rigger.name} is {machine.name} now.", machine, rigger, verdict="Jumped in", tone=Tone.GOOD)


def ridden(world: World, rigger: Character) -> Character | None:
    machine = crew.driven(world, rigger) if rigger.effect("vr") else None
    return machine if machine and driving.state_of(machine).jumped_in else None


@action("jump-out", "Jump out", group=RIGGING, offered=ridden, topic="rigging")
def jump_out(scene: Scene) -> None:
    rigger, machine = scene.actor, ridden(scene.world, scene.actor)
    assert machine is not None
    pulled = scene.seat.gm and scene.ask.switch(
        "pulled", "Not by choice, as when the cable is pulled: dump shock"
    )
    cost = costs.free if pulled else costs.actions(minors=1, fleeing=True)
    scene.declare(
        f"{rigger.name} {'is torn' if pulled else 'jumps'} out of {machine.name}", cost, about=[machine]
    )
    garage.leave_undriven(scene, machine)
    if pulled:
        harm.dump(scene, rigger)
    else:
        presence.enter_sim(scene, rigger, persona.sim(rigger), machine="", cable=0)
        scene.say(f"{rigger.name} is out of it, and still in VR.", verdict="Jumped out")


def on_wreck(scene: Scene, machine: Character) -> None:
    for rigger in scene.now.characters.values() if machine.machine else ():
        if (vr := rigger.effect(persona.VR)) and vr.details.get("machine") == machine.id:
            harm.dump(scene, rigger)


def adjourn(scene: Scene) -> None:
    for machine in scene.everyone():
        if machine.machine and machine.machine.jumped_in:
            garage.leave_undriven(scene, machine)
            scene.say(f"Nobody is jumped into {machine.name} any more.", machine)
