"""How a vehicle fights when nobody plays it."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.x07.combat import aiming, costs, distance
from shadowtable.rulesets.x07.core import crew, pools
from shadowtable.rulesets.x07.rigging import ramming
from shadowtable.rulesets.x07.state import Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """With no gun to fire, a vehicle rams."""
    vehicle = None if actor.on_foot else crew.at_the_wheel(world, actor)
    if (
        vehicle is None
        or aiming.weapons(world, actor)
        or ramming.this_round(world, vehicle) == ramming.ACCELERATING
    ):
        return None
    foe = next(
        (each for each in foes if aiming.tangible(each) and vehicle.id not in (each.id, each.inside)), None
    )
    ready = costs.ready_for(world, actor, ramming.RAMMING, crew.extra_actions(world, actor))
    if foe and ready and distance.in_touch(world, vehicle, foe, distance.metres(world, ground)):
        return ramming.ram.by(actor, ramming.Ram(pools.closed_vehicle(world, foe) or foe))
    return None
