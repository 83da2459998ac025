"""The buttons that lead to a rigger's drones."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, costs
from shadowtable.rulesets.minced.combat.moves import in_the_flesh
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.rigging import chases, driving, garage, jumping
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Weapon


def leading(world: World, actor: Character) -> list[Button]:
    return with_drones(world, actor) if in_the_flesh(world, actor) else []


def moves(world: World, actor: Character) -> list[Button]:
    return [*_in_a_chase(world, actor), *([] if in_the_flesh(world, actor) else with_drones(world, actor))]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if not (jumping.guns(world, actor) and stats.tangible(target) and costs.ready(world, actor)):
        return None
    label = "Shoot the body" if target.effect(stats.PROJECTING) else "Shoot"
    return Button(label, "drone-attack", actor.id, {"target": target.id})


def _in_a_chase(world: World, actor: Character) -> list[Button]:
    if not (chases.in_it(actor) and driving.drives(world, actor) and costs.can_move(world, actor)):
        return []
    drone = garage.piloted(world, actor)
    skill = driving.vehicle_skill(world, drone) if drone else "automobiles"
    label = "Break away" if actor.rig.fleeing else "Catch up"
    pool = driving.pool_for(world, actor, skill, drone).tagged("chase")
    return [
        Button(label, "drive", actor.id, {"manoeuvre": "chase"}, icon="car", note=pool.title, pool=pool.summary)
    ]


def with_drones(world: World, actor: Character) -> list[Button]:
    if actor.rig.jumped_into:
        guns = jumping.guns(world, actor) if costs.ready(world, actor) else []
        shots = (_shot(world, actor, gun) for gun in guns[:2])
        return [*shots, Button("Jump out", "jump-out", actor.id, at_once=True, icon="log-out")]
    if personas.online(actor) or not (can(world, actor, Faculty.MATRIX) and costs.can_move(world, actor)):
        return []
    if jumping.enterable(world, actor) and not personas.jammed(world):
        return [Button("Jump in", "jump-in", actor.id, icon="plug")]
    return (
        [Button("Launch", "launch", actor.id, icon="drone")]
        if garage.has_rig(actor) and garage.stowed(world, actor)
        else []
    )


def _shot(world: World, rigger: Character, gun: Weapon) -> Button:
    drone, (pool, _skill) = world.characters[rigger.rig.jumped_into], jumping.gunnery(world, rigger, gun)
    note = ", ".join(filter(None, (arms.damage_code(world, drone, gun), arms.supply(drone, gun))))
    dice = arms.as_fired(pool, gun, None).summary
    return Button(
        gun.name, "drone-attack", rigger.id, {"weapon": gun.key}, icon="crosshair", note=note, pool=dice
    )
