"""Driving tests, ramming, crashes and mounted weapons."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions, By, Move
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first, once_more
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs, hulls, shooting, tactics
from shadowtable.rulesets.sr2.combat.shooting import Shot
from shadowtable.rulesets.sr2.core import asking, crew, pools, reserves, rolling, skills
from shadowtable.rulesets.sr2.core.crew import CONTROL_POOL
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.rigging import garage, rules
from shadowtable.rulesets.sr2.rigging.garage import GROUP
from shadowtable.rulesets.sr2.rigging.tables import Terrain
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Weapon

RAMMING_DISTANCE = 1

action = Actions()


def cruising(world: World, vehicle: Character) -> int:
    return rules.speed(crew.model(world, vehicle).cruising_speed, crew.damage(vehicle))


def at_the_wheel(world: World, vehicle: Character) -> tuple[Character, Route]:
    """The driver by their best route, or else the vehicle by its Pilot."""
    driver, skill = crew.driver(world, vehicle), crew.model(world, vehicle).skill
    if driver and (routes := skills.routes(stats.of(world, driver), skill, ())):
        return driver, max(routes, key=skills.promise)
    return vehicle, skills.routes(stats.of(world, vehicle), skill)[0]


def handling(world: World, vehicle: Character, who: Character, route: Route, title: str, ground: Part) -> Pool:
    base = Part("Handling", crew.model(world, vehicle).handling)
    pool = pools.pool_for(world, who, title, route, base, topic="driving")
    damage = Part("Vehicle damage", crew.damage(vehicle) * (who.id != vehicle.id))
    needs = Faculty.LIFE if who.id == vehicle.id else Faculty.MIND
    return pool.under([ground, damage, Part("Rig", -2 * crew.rig_level(world, who))])._replace(needs=needs)


def with_control(scene: Scene, pool: Pool, purpose: str) -> Pool:
    """Out of turn, the driver is asked for dice."""
    return pool.plus(
        CONTROL_POOL, reserves.offer(scene, pool.who, CONTROL_POOL, purpose, _most(scene.world, pool))
    )


def _most(world: World, pool: Pool) -> int:
    return min(pool.route.rating.effective, crew.control_left(world, pool.who))


def _ask_control(scene: Scene, pool: Pool) -> Pool:
    most = _most(scene.world, pool)
    dice = asking.count(scene, "control", "Control Pool dice", most) if most else 0
    pool = asking.the_rest(scene, pool.plus(CONTROL_POOL, dice))
    rolling.show(scene, pool)
    return pool


def _ask_terrain(scene: Scene, vehicle: Character) -> Terrain:
    return scene.ask.row(
        "terrain", "Terrain", scene.world.settings.terrains.values(), vehicle.terrain or "normal"
    )


def _driven(scene: Scene) -> Character:
    vehicle = crew.driven_by(scene.world, scene.actor)
    assert vehicle is not None
    return vehicle


@action("drive", "Driving test", group=GROUP, offered=crew.driven_by, topic="driving")
def drive(scene: Scene) -> None:
    world, actor, vehicle = scene.world, scene.actor, _driven(scene)
    skill, terrain = crew.model(world, vehicle).skill, _ask_terrain(scene, vehicle)
    pool = handling(
        world, vehicle, actor, asking.route(scene, actor, skill), "Driving", Part(terrain.name, terrain.driving)
    )
    risky = scene.ask.switch("risky", "A risky manoeuvre: failure is a crash test")
    pool = _ask_control(scene, asking.tool(scene, pool, skill))
    scene.declare(
        f"{actor.name} drives {vehicle.name}",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        reserves.drawing(CONTROL_POOL, pool.taken(CONTROL_POOL)),
        about=[vehicle],
    )
    result = rolling.roll(scene, pool)
    scene.edit(vehicle).terrain = terrain.key
    if result.fumble or (risky and not result.successes):
        scene.say(f"{actor.name} loses control.", verdict="Loses control", tone=Tone.EFFECT)
        scene.schedule("crash-due", vehicle)
    elif result.successes:
        scene.say(f"{actor.name} pulls it off.", verdict="Pulls it off", tone=Tone.GOOD)
    else:
        scene.say("The manoeuvre fails.", verdict="Manoeuvre fails")


def rammable(world: World, who: Character) -> list[Character]:
    if not (own := crew.driven_by(world, who)):
        return []
    others = (
        each for each in world.characters.values() if each.build.vehicle and not each.dead and each.id != own.id
    )
    return sorted(others, key=who.stands_with)


@action("ram", "Ram", group=GROUP, offered=rammable, topic="chases")
def ram(scene: Scene) -> None:
    world, actor, own = scene.world, scene.actor, _driven(scene)
    other, terrain = (
        ask_victim(scene, likeliest_first(scene, rammable(world, actor))),
        _ask_terrain(scene, own),
    )
    route = asking.route(scene, actor, crew.model(world, own).skill)
    pool = _ask_control(scene, _ramming(world, own, actor, route, other, terrain))
    places = {world.chase.quarry: 0, **world.chase.behind} if world.chase else {}
    if {own.id, other.id} <= places.keys() and (
        gap := abs(places[own.id] - places[other.id])
    ) > RAMMING_DISTANCE:
        scene.disallow(f"{other.name} is {gap} m away. Close in first.")
    scene.declare(
        f"{actor.name} rams {other.name}",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        reserves.drawing(CONTROL_POOL, pool.taken(CONTROL_POOL)),
        about=[other],
        felt=not other.hidden,
    )
    net = rolling.roll(scene, pool).successes
    theirs = _ramming(world, other, *at_the_wheel(world, other), own, terrain)
    net -= rolling.roll(scene, with_control(scene, theirs, "meet the ram")).successes
    if not net:
        scene.say("Both hold the road.", verdict="Both hold on")
        return
    loser = other if net > 0 else own
    scene.edit(loser).terrain = terrain.key
    scene.say(f"{loser.name} is thrown off course.", loser, verdict="Thrown off course", tone=Tone.EFFECT)
    scene.schedule("crash-due", loser)


def _ramming(
    world: World, own: Character, who: Character, route: Route, other: Character, terrain: Terrain
) -> Pool:
    target = Part("The other's Body and Armor", crew.hull(world, other).bulk, secret=other.npc)
    pool = pools.pool_for(world, who, "Ramming", route, target, topic="chases")._replace(needs=Faculty.LIFE)
    pool = pool.plus("Body and Armor", crew.hull(world, own).bulk).plus(
        "Handling", -crew.model(world, own).handling
    )
    return pool.harder(terrain.name, terrain.ram).harder(
        "Vehicle damage", crew.damage(own) * (who.id != own.id)
    )


@action(
    "crash-test",
    "Crash test",
    by=By.GM,
    group=GROUP,
    offered=lambda _, it: it.build.vehicle and not it.dead,
    topic="crashes",
)
def crash_test(scene: Scene) -> None:
    _keep_control(scene, _ask_terrain(scene, scene.actor))


@action("crash-due", "Crash test", by=By.QUEUE, topic="crashes")
def crash_due(scene: Scene) -> None:
    if scene.actor.terrain:
        _keep_control(scene, scene.world.settings.terrains[scene.actor.terrain])


def _keep_control(scene: Scene, terrain: Terrain) -> None:
    world, vehicle = scene.world, scene.actor
    scene.declare(f"{vehicle.name} is about to crash")
    if not vehicle.dead:
        pool = handling(
            world, vehicle, *at_the_wheel(world, vehicle), "Crash test", Part(terrain.name, terrain.crash)
        )
        if rolling.roll(scene, with_control(scene, pool, "avoid a crash")).successes:
            scene.say(f"{vehicle.name} stays under control.", verdict="No crash", tone=Tone.GOOD)
            return
    code, hull = rules.crash_code(cruising(world, vehicle)), crew.hull(world, vehicle)

    def roller(_readings: object) -> Roller:
        target = Explained("Target number", (Part("Power", code.power),)).plus("Armor", -hull.armor)
        return pools.roller(
            vehicle,
            f"Body against {code}",
            hulls.bulk(hull),
            target,
            "crashes",
            unasked=True,
            needs=Faculty.NONE,
        )

    level = rules.crash(scene.play(world.settings, body=roller), code, hull)
    scene.edit(vehicle).terrain = ""
    scene.say(f"{vehicle.name} crashes, at {code}.", verdict="Crash", tone=Tone.PHYSICAL)
    injury.suffer(scene, vehicle, code, level)
    riders = [each for each in crew.aboard(world, vehicle) if level and not each.dead]
    scene.each(riders, lambda who: _thrown_about(scene, who, code._replace(level=level)))


def _thrown_about(scene: Scene, who: Character, code: Code) -> None:
    play, victim, _pool = injury.brace(scene, who, code, "impact", used=injury.defence_pool(scene.world, who))
    injury.suffer(scene, who, code, max(0, code.level - play.roll("body", victim.dice(code)).successes // 2))


def after_a_fall(scene: Scene, fallen: Character) -> None:
    """A wreck, or a vehicle whose driver has dropped, is about to crash if it is under way."""
    vehicle = fallen if fallen.build.vehicle else crew.driven_by(scene.now, fallen)
    if vehicle and vehicle.terrain:
        scene.schedule("crash-due", vehicle)
    for who in crew.linked(scene.now, fallen) if fallen.build.vehicle else ():
        if who.ride and (who.ride.remote or who.ride.jacked_in):
            garage.dump(scene, who)


def mounted(world: World, who: Character) -> list[Weapon]:
    vehicle = crew.driven_by(world, who)
    return [gun for gun in arms.guns(stats.of(world, vehicle)) if arms.loaded(vehicle, gun)] if vehicle else []


def ask_fire(scene: Scene) -> Shot:
    actor, vehicle, turn = scene.actor, _driven(scene), scene.world.turn(scene.actor)
    last = turn.last if turn else {}
    others = (each for each in scene.others() if each.exposed and each.id != vehicle.id)
    ranked, usual = likeliest_first(scene, others), once_more(scene, last.get("target"))
    target, gun = ask_victim(scene, ranked, usual), mounted(scene.world, actor)[0]
    return shooting.ask_shot(scene, target, gun, {**ground_between(actor, target), **last}, vehicle)


@action.ordered(
    "fire-mount", "Fire the mounted weapon", ask=ask_fire, group=GROUP, offered=mounted, topic="drones"
)
def fire_mount(scene: Scene, shot: Shot) -> None:
    shooting.shoot(scene, shot)


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Whoever is at the controls of an armed vehicle uses its weapon."""
    if not (actor.ride and able(world, actor) and (foes := [each for each in foes if each.tangible])):
        return None
    for gun in mounted(world, actor):
        vehicle, route = world.characters[actor.ride.vehicle], arms.usual_route(stats.of(world, actor), gun)
        if route and (shot := tactics.aimed(world, actor, vehicle, gun, route, foes[0], ground)):
            return fire_mount.by(actor, shot._replace(mount=vehicle.id))
    return None
