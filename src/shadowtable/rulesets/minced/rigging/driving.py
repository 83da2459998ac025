"""Driving, by hand or jumped in, and being driven."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import dice_tests, pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health import fatigue
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.rigging import chases, garage
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World

MANOEUVRES = {"plain": "Driving", "turn": "A turn", "stunt": "A stunt", "chase": "Catch-Up or Breakaway"}
STUNT_LIMIT, NAUSEA_TURNS, NAUSEA = 2, 12, "motion sickness"

action = Actions(Faculty.LIFE)


def rigged(world: World, rigger: Character, pool: Pool) -> Pool:
    """The dice for being jumped in."""
    rigging = stats.skill(world, rigger, "rigging")
    if rigger.build.quality("vehicle-empathy"):
        return pool.tagged("simsense").plus("Vehicle Empathy", rigging)
    return pool.tagged("simsense").plus("Jumped in", rigging // 2)


def vehicle_skill(world: World, drone: Character) -> str:
    return world.settings.drones[drone.rig.model].skill if drone.rig.model else "aeronautics"


def pool_for(world: World, driver: Character, skill: str, drone: Character | None) -> Pool:
    pool = pools.skill(world, driver, skill, "driving")
    pool = pool.tagged("many_drones") if len(garage.slaved(world, driver)) > 1 else pool
    return rigged(world, driver, pool) if drone and drone is garage.piloted(world, driver) else pool


def drives(world: World, actor: Character) -> bool:
    return actor.kind is Kind.PERSON and can(
        world, actor, Faculty.MATRIX if actor.rig.jumped_into else Faculty.BODY
    )


@action("drive", "Drive", group="Tests", needs=Faculty.MIND, offered=drives, topic="rigging")
def drive(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    drone, skill, limit = _ask_vehicle(scene)
    manoeuvre = ask.one("manoeuvre", "What", MANOEUVRES, "chase" if chases.in_it(actor) else None)
    threshold = dice_tests.ask_threshold(scene)
    pool = _ask_road(scene, pool_for(world, actor, skill, drone).tagged(manoeuvre), manoeuvre)
    jumped_in = drone is not None and drone is garage.piloted(world, actor)
    if limit and manoeuvre == "stunt" and (jumped_in or actor.build.quality("stunt-driver")):
        limit += STUNT_LIMIT
    if manoeuvre == "chase" and actor.build.quality("chaser"):
        limit = 0
    pool = rolling.ask_modifiers(scene, pool.limited(limit).titled(pool.title, "rigging"))
    rolling.show(scene, pool, threshold)
    scene.declare(
        f"{actor.name} drives{f' {drone.name}' if drone else ''}: {MANOEUVRES[manoeuvre]}",
        costs.move,
        about=[drone],
    )
    successes = rolling.roll(scene, pool)
    scene.say(
        "It works." if successes >= threshold else "It fails.",
        verdict="Pulls it off" if successes >= threshold else "Fails it",
        tone=Tone.GOOD if successes >= threshold else Tone.PLAIN,
    )
    if manoeuvre == "chase" and successes >= threshold:
        chases.gain_ground(scene, drone if drone and chases.in_it(drone) else actor)


def _ask_vehicle(scene: Scene) -> tuple[Character | None, str, int]:
    """The vehicle if it is on the table, its skill, and its limit."""
    ask, world, actor = scene.ask, scene.world, scene.actor
    own = {each.id: each for each in garage.slaved(world, actor) if not each.rig.off}
    options = {key: each.name for key, each in own.items()}
    if not garage.piloted(world, actor):
        options["other"] = "Another vehicle"
    if own and (drone := own.get(ask.one("vehicle", "Vehicle", options, actor.rig.jumped_into))):
        return (
            drone,
            vehicle_skill(world, drone),
            world.settings.drones[drone.rig.model].limit if drone.rig.model else 0,
        )
    skill = ask.row(
        "skill",
        "Skill",
        (row for row in world.settings.skills.values() if "driving" in row.kinds),
        "automobiles",
    )
    return None, skill.key, ask.number("limit", "The vehicle's limit, or 0 for none", 0, 20)


def _ask_road(scene: Scene, pool: Pool, manoeuvre: str) -> Pool:
    build, lost = scene.actor.build, scene.ask.number("road", "Dice lost to the road or terrain", 0, 12)
    if manoeuvre == "turn" and build.quality("steely-wheelman"):
        scene.ask.note("Steely Wheelman: the terrain does not count in a turn.")
        return pool
    return pool.plus("Road", -lost).plus("Accident Prone", -lost * build.quality("accident-prone"))


@action(
    "motion-sickness",
    "Motion Sickness",
    group="Tests",
    offered=lambda _, actor: actor.build.quality("motion-sickness"),
    topic="rigging",
)
def motion_sickness(scene: Scene) -> None:
    actor = scene.actor
    fast = scene.ask.switch("fast", "Riding at more than 50 ft a turn", NAUSEA not in actor.fatigue)
    scene.declare(f"{actor.name}'s ride {'speeds up' if fast else 'slows down'}")
    scene.unschedule("nausea-passes", actor)
    if fast:
        fatigue.set_stages(scene, actor, NAUSEA, stats.MILD)
    elif NAUSEA in actor.fatigue:
        turns = max(0, NAUSEA_TURNS - stats.value(scene.world, actor, "body"))
        scene.say(f"The nausea passes in {counted(turns, 'turn')}.")
        scene.schedule("nausea-passes", actor, after=turns * ROUND)


@action("nausea-passes", "The nausea passes", by=By.QUEUE, quiet=True)
def nausea_passes(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name}'s nausea passes")
    fatigue.set_stages(scene, scene.actor, NAUSEA, 0)
