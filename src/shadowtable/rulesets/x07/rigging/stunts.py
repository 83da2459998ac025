"""The special moves that a mundane initiation teaches, on foot and at the wheel."""

from collections.abc import Callable
from dataclasses import replace

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.faculties import Faculty
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming, ammunition, costs
from shadowtable.rulesets.x07.combat.arms import DISARMED, UNARMED
from shadowtable.rulesets.x07.combat.attacks import ATTACKING, choose_weapon
from shadowtable.rulesets.x07.combat.blows import KNOCKED_DOWN
from shadowtable.rulesets.x07.combat.footwork import GROUP
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool, ganging_up, reach, weapon_pool
from shadowtable.rulesets.x07.core import crew, pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.rigging import fleet, models
from shadowtable.rulesets.x07.rigging.ramming import driven, driving
from shadowtable.rulesets.x07.rigging.rules import SPRINT
from shadowtable.rulesets.x07.state import Character, Scene, World

TOPIC = "special-moves"
U_TURN = "u-turn"
AT_THE_WHEEL = {U_TURN: "U-turn", "bike-jumping": "Bike jumping", "bike-on-stairs": "Bike on stairs"}

action = Actions()


def _knows(move: str) -> Callable[[World, Character], bool]:
    return lambda _world, actor: actor.build.has("moves", move) is not None


def _can_trickshoot(world: World, actor: Character) -> bool:
    return actor.build.has("moves", "trickshot") is not None and bool(aiming.weapons(world, actor))


def _driving_moves(world: World, driver: Character) -> dict[str, str]:
    vehicle = crew.vehicle_for(world, driver)
    if vehicle is None:
        return {}
    bike = models.is_motorcycle(world.settings, models.model_of(vehicle.build))
    return {
        key: name
        for key, name in AT_THE_WHEEL.items()
        if driver.build.has("moves", key) and (bike or key == U_TURN)
    }


@action("run-slide", "Run-slide", group=GROUP, offered=_knows("run-slide"), topic=TOPIC)
def run_slide(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character("target", "Past", map(aiming.as_met, _standing(scene)))
    pool = _shown(scene, pools.skill(world, actor, "athletics"))
    _not_while_held(scene)
    scene.declare(
        f"{actor.name} slides at {target.name}'s legs",
        costs.primary("running and jumping"),
        about=[target],
        felt=not target.hidden,
    )
    if rolling.roll_resisted(scene, pool, _resisting(world, target, "qui")) > 0:
        scene.say(f"{actor.name} is through, and runs on.", verdict="Slides through", tone=Tone.GOOD)
    else:
        scene.say(f"{target.name} blocks the way.", target, verdict="Blocked")


@action("sweep", "Sweep", group="Fight", offered=_knows("sweep"), topic=TOPIC)
def sweep(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = aiming.ask_target(scene, _standing(scene))
    map_forms.check_reach(scene, actor, target)
    pool = _shown(scene, ganging_up(world, pools.skill(world, actor, "close_combat"), target))
    _not_while_held(scene)
    scene.declare(
        f"{actor.name} sweeps {target.name}",
        costs.primary(ATTACKING),
        aiming.joins_in(actor, target),
        about=[target],
        felt=not target.hidden,
    )
    if cannot_dodge(world, target):
        margin = rolling.roll(scene, pool)
    else:
        margin = rolling.roll_resisted(
            scene, pool, dodge_pool(world, target, reach(world, actor, world.settings.weapons[UNARMED]))
        )
    if margin > 0:
        scene.affect(target, world.settings.conditions[KNOCKED_DOWN].effect())
    scene.say(
        f"{target.name} {'is knocked down' if margin > 0 else 'stays standing'}.",
        target,
        verdict="Knocked down" if margin > 0 else "Stays standing",
        tone=Tone.EFFECT if margin > 0 else Tone.PLAIN,
    )


@action("trickshot", "Trickshot", group="Fight", offered=_can_trickshoot, needs=Faculty.MIND, topic=TOPIC)
def trickshot(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    guns = [each for each in aiming.weapons(world, actor) if each.skill == "firearms"]
    if not guns:
        raise IllegalError("A trickshot takes a firearm.")
    target = ask_victim(scene, (each for each in _standing(scene) if not each.effect(DISARMED)), label="Disarm")
    gun = choose_weapon(scene, guns, None)
    situations = aiming.ask_ground(scene, gun, target, {})
    pool = _shown(scene, ganging_up(world, weapon_pool(world, actor, gun, situations), target))
    scene.declare(
        f"{crew.body(world, actor).name} shoots at {target.name}'s weapon",
        costs.primary(ATTACKING, extra=crew.extra_actions(world, actor)),
        aiming.joins_in(actor, target),
        lambda paying: ammunition.fire(paying, actor, gun),
        about=[target],
        by=crew.body(world, actor),
        felt=not target.hidden,
    )
    disarmed = rolling.roll_resisted(scene, pool, _resisting(world, target, "str")) > 0
    if disarmed:
        scene.affect(target, world.settings.conditions[DISARMED].effect())
    scene.say(
        f"{target.name} {'is disarmed' if disarmed else 'holds on to it'}.",
        target,
        verdict="Disarmed" if disarmed else "Holds on",
        tone=Tone.EFFECT if disarmed else Tone.PLAIN,
    )


@action("stunt", "Driving stunt", group=GROUP, offered=_driving_moves, needs=crew.STEERING, topic=TOPIC)
def stunt(scene: Scene) -> None:
    world, actor, vehicle = scene.world, scene.actor, driven(scene)
    move = scene.ask.one("move", "Move", _driving_moves(world, actor))
    pool = pools.skill(world, actor, "driving")
    if move == U_TURN:
        pool = pool.harder("Faster than a sprint", vehicle.rig.speed - SPRINT)
    else:
        pool = pool.harder("Difficulty", rolling.ask_harder(scene, "Harder, as the GM says", range(5)))
    pool = _shown(scene, pool)
    scene.declare(f"{vehicle.name}: {AT_THE_WHEEL[move]}", driving(world, vehicle, "driving"), by=vehicle)
    if rolling.roll(scene, pool):
        scene.say(f"{actor.name} pulls it off.", verdict="Pulls it off", tone=Tone.GOOD)
    else:
        scene.say(f"It fails, and {vehicle.name} loses its speed.", vehicle, verdict="Stunt fails")
        fleet.edit_rig(scene, vehicle).speed = SPRINT


def _standing(scene: Scene) -> list[Character]:
    return [each for each in aiming.targets(scene) if each.kind.living and not stats.is_out(scene.world, each)]


def _resisting(world: World, target: Character, attribute: str) -> Pool:
    return replace(pools.attributes(world, target, attribute), needs=Faculty.BODY)


def _shown(scene: Scene, pool: Pool) -> Pool:
    pool = rolling.circumstances(scene)(replace(pool, topic=TOPIC))
    rolling.show(scene, pool)
    return pool


def _not_while_held(scene: Scene) -> None:
    if scene.actor.effect(HELD):
        scene.disallow(f"{scene.actor.name} is held, and must break free first.")
