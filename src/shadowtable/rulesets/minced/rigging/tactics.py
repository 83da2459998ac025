"""How a rigger fights when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, costs, distance
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.rigging import garage, jumping
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Weapon


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Launch an armed drone, jump in, and shoot until it is empty."""
    if not (actor.rig.jumped_into or garage.has_rig(actor)):
        return None
    if not can(world, actor, Faculty.MATRIX):
        return jumping.jump_out.by(actor, None) if actor.rig.jumped_into else None
    if personas.online(actor) or not costs.ready(world, actor):
        return None
    foe = next(filter(stats.tangible, foes), None)
    if drone := garage.piloted(world, actor):
        gun = _loaded_gun(world, drone, foe, ground)
        if not (foe and gun):
            return jumping.jump_out.by(actor, None)
        shot = jumping.plain_shot(world, actor, foe, gun, ground)
        mode = shot.strikes[0].mode
        in_time = costs.ready(world, actor, full=bool(mode and mode.full_turn))
        return jumping.drone_attack.by(actor, shot) if in_time else None
    if not costs.can_move(world, actor) or personas.jammed(world):
        return None
    for drone in jumping.enterable(world, actor):
        if _loaded_gun(world, drone, foe, ground):
            return jumping.jump_in.by(actor, drone)
    models = (world.settings.drones[key] for key in garage.stowed(world, actor))
    return next((garage.launch.by(actor, model) for model in models if model.weapon), None)


def _loaded_gun(world: World, drone: Character, foe: Character | None, ground: Ground) -> Weapon | None:
    """One that reaches the foe. Until one does, the autopilot closes in."""
    metres = distance.gap(world, ground, drone, foe) if foe else 0
    guns = () if drone.dead else (each for each in arms.aimed(world, drone) if distance.carries(each, metres))
    return next((each for each in guns if arms.can_fire(world.settings, drone, each)), None)
