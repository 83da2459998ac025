"""How a vehicle fights when nobody plays it."""

from collections.abc import Sequence

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.combat import aiming
from shadowtable.rulesets.x07.rigging import ramming
from shadowtable.rulesets.x07.rigging.control import at_the_wheel
from shadowtable.rulesets.x07.state import Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """With no gun to fire, a vehicle rams."""
    if actor.on_foot:
        return []
    vehicle, turn = at_the_wheel(world, actor), world.turn(actor)
    if vehicle is None or turn is None or aiming.weapons(world, actor):
        return []
    if turn.kind not in ("", ramming.RAMMING) or ramming.this_round(world, vehicle) == ramming.ACCELERATING:
        return []
    targets = (foe for foe in foes if aiming.tangible(foe) and vehicle.id not in (foe.id, foe.inside))
    return [Button("Ram", "ram", actor.id, {"target": foe.id}) for foe in targets][:1]
