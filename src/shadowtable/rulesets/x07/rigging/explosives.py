"""Plastic explosive: carrying it, setting a charge, and setting it off."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import MINUTE, duration
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Seat, numbers_audience
from shadowtable.errors import StaleError
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs, grenades
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.rigging import fleet, models
from shadowtable.rulesets.x07.rigging.rules import charge_damage
from shadowtable.rulesets.x07.rigging.state import Charge, Trigger
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

GROUP = "Workshop"
EXPLOSIVE = Pick("gear", "plastic-explosive")
LADEN = "laden"
MOST_KILOGRAMS = 1000
TRIGGERS = {Trigger.SIGNAL: "A wireless signal", Trigger.TIMER: "A timer", Trigger.SENSOR: "A sensor"}
TIMER_UNITS = {"rounds": ROUND, "minutes": MINUTE}

action = Actions()


def carried(character: Character) -> int:
    pick = character.build.has(EXPLOSIVE.table, EXPLOSIVE.key)
    return pick.count if pick else 0


def can_carry(world: World, character: Character) -> int:
    """In whole kilograms."""
    return stats.value(world, character, "str") // 2


def ask_load(scene: Scene, owner: Character, vehicle: Character) -> int:
    most = min(can_carry(scene.world, vehicle), carried(owner) + carried(vehicle))
    return (
        scene.ask.scale("kilograms", "Kilograms of explosive", range(most + 1), carried(vehicle))
        if most
        else carried(vehicle)
    )


def load(scene: Scene, owner: Character, vehicle: Character, kilograms: int) -> None:
    if more := kilograms - carried(vehicle):
        _add(scene, owner, -more)
        _add(scene, vehicle, more)


def charges(world: World, seat: Seat) -> dict[str, Charge]:
    """Those that the seat knows of. A crashed Sec or Mil vehicle is one that has gone off."""
    found = dict(world.road.charges)
    for each in world.characters.values():
        if (
            (variant := models.variant_of(world.settings, each.build))
            and stats.is_out(world, each)
            and not each.rig.exploded
        ):
            found[each.id] = Charge(each.name, variant.blast * each.build.attributes["str"], each.id, due=True)
    return {key: charge for key, charge in found.items() if seat.gm or not charge.secret}


def may_detonate(world: World, seat: Seat, charge: Charge) -> bool:
    setter = world.characters.get(charge.setter)
    signals = (
        charge.trigger is Trigger.SIGNAL
        and setter is not None
        and hindrances.can(world, setter, Faculty.MATRIX)
    )
    return seat.gm or (signals and seat.character == charge.setter)


def _can_set(_world: World, actor: Character) -> bool:
    """An NPC has as much as the GM says."""
    return carried(actor) > 0 or (actor.npc and actor.kind.living)


def _own_charges(world: World, actor: Character) -> dict[str, Charge]:
    return {key: each for key, each in world.road.charges.items() if each.setter == actor.id and not each.due}


@action("set-charge", "Set a charge", group=GROUP, offered=_can_set, topic="explosives")
def set_charge(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    kilograms = ask.number("kilograms", "Kilograms", 1, carried(actor) or MOST_KILOGRAMS, 1)
    damage = charge_damage(world.settings.explosive_damage, kilograms)
    per_hit = charge_damage(1, kilograms) if world.settings.demolitions_hits_multiply else 1
    ask.note(
        f"{damage}P, and {per_hit} more for each hit. It doubles at 3 kg, triples at 6 and quadruples at 10."
    )
    trigger = Trigger(ask.one("trigger", "Set off by", {key.value: text for key, text in TRIGGERS.items()}))
    delay = _ask_delay(scene) if trigger is Trigger.TIMER else 0
    place = ask.text("place", "Where", most=60)
    pool = rolling.circumstances(scene)(pools.skill(world, actor, "demolitions", topic="explosives"))
    rolling.show(scene, pool)
    if kilograms > (most := can_carry(world, actor)) and not actor.npc:
        caution = f"{actor.name} can carry {most} kg at a time, so this takes several trips."
        (scene.disallow if world.fighting(actor) else ask.warn)(caution)
    scene.declare(
        f"{actor.name} sets a charge",
        costs.primary("setting a charge"),
        lambda paying: _add(paying, actor, -kilograms),
        audience=numbers_audience(actor),
    )
    damage += per_hit * rolling.roll(scene, pool)
    key, name = scene.new_id(), f"Charge: {place}" if place else f"{actor.name}'s charge"
    _keep(scene, key, Charge(name, damage, actor.owner or actor.id, kilograms, trigger, secret=actor.npc))
    scene.say(
        f"It will deal {damage}P{f', in {duration(delay)}' if delay else ''}.",
        verdict="Charge set",
        tone=Tone.GOOD,
    )
    if delay:
        scene.schedule("timer", after=delay, charge=key)


@action("timer", "A timer runs out", by=By.QUEUE, topic="explosives")
def timer(scene: Scene) -> None:
    key = scene.ask.fixed("charge")
    if charge := scene.now.road.charges.get(key):
        scene.declare("A timer runs out", audience=GM_ONLY if charge.secret else EVERYONE)
        scene.say(
            f"{charge.name} goes off! The GM says on the board who is caught.",
            verdict="It goes off",
            tone=Tone.PHYSICAL,
        )
        _keep(scene, key, replace(charge, due=True))


@action("detonate", "Detonate", by=By.ANYONE, topic="explosives")
def detonate(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    within_reach = {
        key: each for key, each in charges(world, scene.seat).items() if may_detonate(world, scene.seat, each)
    }
    key = ask.fixed("charge")
    if key not in within_reach:
        raise StaleError("That charge is not there for you to set off.")
    charge, around = within_reach[key], [each for each in scene.everyone() if each.id != key and not each.dead]
    ask.note(f"{charge.name}: {charge.damage}P, less {world.settings.blast_falloff} for each metre.")
    caught = grenades.ask_who_is_caught(
        scene, around, (each for each in around if each.inside == key), required=False
    )
    unaware = ask.switch("unaware", "Nobody sees it coming: no Dodge")
    wreck = world.characters.get(key)
    scene.declare(
        f"{wreck.name} blows up" if wreck else "A charge goes off",
        lambda paying: _spend(paying, key),
        about=[wreck],
        felt=True,
    )
    grenades.explode(scene, caught, charge.damage, Damage.PHYSICAL, unaware=unaware)


@action("take-up-charge", "Take up a charge", group=GROUP, offered=_own_charges, topic="explosives")
def take_up_charge(scene: Scene) -> None:
    actor, own = scene.actor, _own_charges(scene.world, scene.actor)
    key = scene.ask.aimed("charge", "Which", {key: each.name for key, each in own.items()})
    scene.declare(
        f"{actor.name} takes up a charge", costs.primary("setting a charge"), audience=numbers_audience(actor)
    )
    _keep(scene, key, None)
    if not actor.npc:
        _add(scene, actor, own[key].kilograms)


def _ask_delay(scene: Scene) -> int:
    amount = scene.ask.number("delay", "After", 1, 1440, 3)
    return (
        amount
        * TIMER_UNITS[scene.ask.one("unit", "Counted in", {unit: unit.capitalize() for unit in TIMER_UNITS})]
    )


def _add(scene: Scene, character: Character, kilograms: int) -> None:
    """A drone is slower and easier to detect for as long as it carries any."""
    fleet.give(scene, character, EXPLOSIVE, kilograms)
    if character.kind is not Kind.VEHICLE:
        return
    scene.lift(character, LADEN)
    if left := carried(scene.current(character)):
        slower = max(1, character.build.attributes["qui"] * scene.now.settings.laden_percent // 100)
        scene.affect(
            character,
            Effect(LADEN, f"{left} kg of explosive", (Modifier("qui", -slower), Modifier("concealment", -1))),
        )


def _spend(scene: Scene, key: str) -> None:
    if wreck := scene.now.characters.get(key):
        fleet.edit_rig(scene, wreck).exploded = True
    _keep(scene, key, None)


def _keep(scene: Scene, key: str, charge: Charge | None) -> None:
    others = {each: kept for each, kept in scene.now.road.charges.items() if each != key}
    scene.edit_world().road = replace(scene.now.road, charges=others | ({key: charge} if charge else {}))
