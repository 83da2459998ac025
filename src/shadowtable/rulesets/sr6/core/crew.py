"""Who works which machine, and what that does to their dice."""

from shadowtable.engine.model.seats import player_of
from shadowtable.engine.model.world import Values
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Trait


def driven(world: World, who: Character) -> Character | None:
    machines = (each for each in world.characters.values() if each.machine and each.machine.driver == who.id)
    return next((each for each in machines if stats.driver(world, each)), None)


def sent_out(world: World, keeper: Character) -> dict[str, Character]:
    """Their machines that are on the table, by the handles of their picks."""
    everyone = world.characters.values()
    return {each.machine.handle: each for each in everyone if each.machine and each.machine.keeper == keeper.id}


def operator(world: World, character: Character) -> Character:
    """Whose actions and Edge they use."""
    return (character.machine and stats.driver(world, character)) or character


def rig(world: World, machine: Character) -> int:
    """The rating of the control rig that is jumped into it."""
    who = stats.driver(world, machine) if machine.machine and machine.machine.jumped_in else None
    return control_rig(world, who) if who else 0


def control_rig(world: World, who: Character) -> int:
    rigs = (pick for pick in who.build.picked("ware") if Trait.CONTROL_RIG in world.settings.row(pick).grants)
    return max((pick.level for pick in rigs), default=0)


def button_for(
    world: World, machine: Character, label: str, action: str, values: Values | None = None
) -> Button | None:
    """On its sheet. There is none while another player drives it."""
    hand = operator(world, machine)
    return Button(label, action, hand.id, values or {}) if player_of(hand) == player_of(machine) else None


def intervals(world: World, who: Character) -> int:
    """The Speed Intervals of a machine, or of the one that they are aboard."""
    machine = who if who.machine else world.characters.get(who.aboard)
    if machine is None or machine.machine is None:
        return 0
    step = stats.of(world, machine).vehicle.interval
    return machine.machine.speed // step if step else 0


def armed_mount(world: World, who: Character) -> Character | None:
    machine = None if who.machine else driven(world, who)
    return machine if machine and stats.of(world, machine).in_hand else None
