"""Vehicles on the sheet, and the buttons for them."""

from collections.abc import Iterator

from shadowtable.dice.roll import dice_count
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.building import prices
from shadowtable.rulesets.sr2.combat import arms, costs
from shadowtable.rulesets.sr2.core import crew
from shadowtable.rulesets.sr2.rigging import driving, garage, rules
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Mode


def sheet(world: World, who: Character) -> list[Section]:
    if who.build.vehicle:
        return [Section("Vehicle", tuple(_figures(world, who)), "tiles")]
    return [
        Section("Driving", tuple(_driving(world, who))),
        Section("Vehicles", tuple(_owned(world, who)), gear=True),
    ]


def _figures(world: World, vehicle: Character) -> Iterator[Item]:
    row = crew.model(world, vehicle)
    top = rules.speed(row.top_speed, crew.damage(vehicle))
    yield Item("Handling", str(row.handling))
    yield Item("Speed", f"{driving.cruising(world, vehicle)} / {top}", "metres a turn")
    yield Item("Signature", str(row.signature))
    yield Item("Pilot", str(row.pilot), vehicle.orders)


def _driving(world: World, who: Character) -> Iterator[Item]:
    if stats.of(world, who).having("rig"):
        pool = crew.control_pool(stats.of(world, who))
        left = f"{crew.control_left(world, who)} left" if crew.rig_level(world, who) else "When jacked in"
        yield Item(pool.name, str(pool.value), left, pool)
    if who.ride and (vehicle := world.characters.get(who.ride.vehicle)):
        seat = "By remote control" if who.ride.remote else "Driver" if who.ride.drives else "Passenger"
        yield Item(
            vehicle.name, seat, "Jacked in" * who.ride.jacked_in, button=Button("Get out", "get-out", who.id)
        )


def _owned(world: World, who: Character) -> Iterator[Item]:
    for bay, pick in crew.bays(who.build).items():
        boxes, ready = garage.packed(world, who).dents.get(bay, 0), bay in garage.parked(world, who)
        state = "A wreck" if boxes >= BOXES else f"{counted(boxes, 'box', 'boxes')} of damage" if boxes else ""
        button = Button("Bring out", "bring-out", who.id, {"bay": bay}) if ready and not who.draft else None
        yield replace(prices.describe(world.settings, replace(pick, count=1)), value=state, button=button)


def moves(world: World, actor: Character) -> list[Button]:
    if not (actor.ride or actor.build.picked("vehicles")):
        return []
    left, vehicle, key = costs.actions_left(world, actor), crew.driven_by(world, actor), actor.id
    found = []
    for gun in driving.mounted(world, actor) if world.fighting(actor) and left else ():
        slow = gun.modes[0] in (Mode.FULL, Mode.SINGLE) and left < costs.COMPLEX
        if not slow and (route := arms.usual_route(stats.of(world, actor), gun)):
            note, pool = f"{arms.code(stats.of(world, actor), gun)}, mounted", dice_count(route.rating.dice)
            found.append(Button(gun.name, "fire-mount", key, icon="crosshair", note=note, pool=pool))
    if vehicle and left == costs.COMPLEX and (wheel := driving.at_the_wheel(world, vehicle))[0].id == key:
        found.append(
            Button("Drive", "drive", key, icon="car", note=vehicle.name, pool=dice_count(wheel[1].rating.dice))
        )
    idle = [each for each in garage.drones(world, actor) if not each.orders and each is not vehicle]
    if (
        left
        and idle
        and sum(bool(each.orders) for each in garage.fleet(world, actor))
        < stats.of(world, actor).level_of("remote")
    ):
        found.append(Button("Order a drone", "order-drone", key, {"vehicle": idle[0].id}, icon="radio"))
    if left == costs.COMPLEX and garage.parked(world, actor):
        found.append(Button("Bring out a vehicle", "bring-out", key, icon="key-round"))
    return found
