"""Bringing vehicles and drones out, taking their controls, mending them and putting them away."""

from collections import Counter

from shadowtable.dice.sums import total
from shadowtable.engine.actions import ledger, stage, supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import pools, rolling, servants
from shadowtable.rulesets.d20.health import healing
from shadowtable.rulesets.d20.rigging.tables import Vehicle
from shadowtable.rulesets.d20.state import Character, Scene, World

GROUP = "Vehicles"
REPAIR_DC, PARTS = 15, 100

action = Actions()


def out_of(world: World, who: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.owner == who.id and each.model]


def garaged(world: World, who: Character) -> list[Vehicle]:
    if not (picks := who.build.picked("vehicles")):
        return []
    left = Counter[str]()
    for pick in picks:
        left[pick.key] += pick.count
    left.subtract(each.model for each in out_of(world, who))
    return [world.settings.row(pick) for pick in picks if left[pick.key] > 0]


def is_drone(vehicle: Character) -> bool:
    return vehicle.build.block is not None and vehicle.build.block.skill == "drone-pilot"


@action("bring-out", "Bring out a vehicle or drone", group=GROUP, offered=garaged, topic="vehicles")
def bring_out(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    row = scene.ask.row("vehicle", "Which", garaged(world, actor))
    scene.ask.note(row.about)
    scene.declare(f"{actor.name} brings out {row.name}", costs.action)
    vehicle = Character(name=row.name, build=row.built(), model=row.key, damage=actor.garaged.get(row.key, 0))
    free = is_drone(vehicle) or all(map(is_drone, stats.operated_by(world, actor)))
    servants.call(
        scene, replace(vehicle, operator=actor.id * free), fights=bool(row.weapons) and is_drone(vehicle)
    )
    scene.edit(actor).garaged = {key: damage for key, damage in actor.garaged.items() if key != row.key}


@action("put-away", "Put a vehicle or drone away", group=GROUP, offered=out_of, topic="vehicles")
def put_away(scene: Scene) -> None:
    actor = scene.actor
    vehicle = scene.ask.character("vehicle", "Which", out_of(scene.world, actor))
    scene.ask.note("It is wrecked, and comes off the sheet." if vehicle.dead else "It keeps its damage.")
    scene.declare(
        f"{actor.name} {'scraps' if vehicle.dead else 'puts away'} {vehicle.name}",
        costs.action,
        about=[vehicle],
    )
    if vehicle.dead:
        supplies.use_up(scene, actor, "vehicles", vehicle.model)
    elif vehicle.damage:
        scene.edit(actor).garaged = {
            **actor.garaged,
            vehicle.model: actor.garaged.get(vehicle.model, 0) + vehicle.damage,
        }
    stage.send_away(scene, vehicle)


def packed(world: World, who: Character) -> Character:
    damage = {each.model: each.damage for each in out_of(world, who) if each.damage}
    return replace(who, garaged={**who.garaged, **damage}, operator="")


def within_reach(world: World, who: Character) -> list[Character]:
    """The other side's are theirs to take only if they are unarmed."""
    if who.build.kind is Kind.VEHICLE:
        return []
    vehicles = (each for each in world.characters.values() if each.build.kind is Kind.VEHICLE and not each.dead)
    return [each for each in vehicles if not (each.opposes(who) and each.build.picked("weapons"))]


@action("take-controls", "Take or leave the controls", group=GROUP, offered=within_reach, topic="vehicles")
def take_controls(scene: Scene) -> None:
    world, actor, ask = scene.world, scene.actor, scene.ask
    had = stats.operated_by(world, actor)
    taken = ask.characters("vehicles", "At the controls of", within_reach(world, actor), had, required=False)
    if sum(not is_drone(each) for each in taken) > 1:
        ask.mark("One vehicle at a time, besides drones.")
    ask.note("Leave out a drone that is beyond command range: it is then on autopilot.")
    what = f"takes the controls of {listed(each.name for each in taken)}" if taken else "leaves the controls"
    scene.ask.verb = "Take the controls" if taken else "Leave the controls"
    scene.declare(f"{actor.name} {what}", costs.bonus_action, about=taken)
    for vehicle in (*filter(scene.seat.sees, had), *taken):
        scene.edit(vehicle).operator = actor.id if vehicle in taken else ""


def _repairable(world: World, who: Character) -> list[Character]:
    return [] if world.fighting(who) else [each for each in within_reach(world, who) if each.damage]


@action("repair", "Repair", group=GROUP, offered=_repairable, topic="vehicles")
def repair(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    vehicle = scene.ask.character("vehicle", "Which", _repairable(world, actor))
    check = pools.skill_check(world, actor, "engineering", rolling.ask_circumstances(scene, [actor]))
    rolling.show_against(scene, check, REPAIR_DC)
    parts = [ledger.price(f"Parts for {vehicle.name}", nuyen=PARTS)] * actor.playable
    scene.declare(f"{actor.name} works on {vehicle.name}", *parts, about=[vehicle])
    if rolling.passes(scene, check._replace(topic="vehicles"), REPAIR_DC):
        healing.roll_healing(scene, actor, "Repair", total(2, 8, bonus=check.bonus.value), vehicle)
    else:
        scene.say("The parts are wasted.", verdict="Still broken")
