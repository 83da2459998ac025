"""Vehicles and drones on the sheet, among the likely moves and on the road."""

from collections.abc import Iterator
from itertools import groupby

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.combat.moves import attack_button
from shadowtable.rulesets.sr6.core import crew, pools
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.rigging import driving, garage, jumping
from shadowtable.rulesets.sr6.rigging.driving import state_of
from shadowtable.rulesets.sr6.rigging.tables import Vehicle
from shadowtable.rulesets.sr6.state import ATTACKING, Character, World
from shadowtable.rulesets.sr6.vocabulary import SIGHT

ICONS = {"Aircraft": "plane", "Watercraft": "ship"}


def vehicle_line(row: Vehicle) -> str:
    handling = f"{row.handling}/{row.off_road}" if row.off_road else row.handling
    return (
        f"Handling {handling}, Acceleration {row.acceleration}, Interval {row.interval}, "
        f"Top Speed {row.top_speed}, Body {row.body}, Armor {row.armor}, Pilot {row.pilot}, Sensor {row.sensor}"
    )


def sheet(world: World, who: Character) -> list[Section]:
    if who.machine:
        return [
            Section("Machine", tuple(_figures(world, who)), "tiles"),
            Section("Fitted", tuple(_fitted(world, who)), gear=True),
        ]
    return [Section("Vehicles and drones", tuple(_fleet(world, who)), gear=True)]


def _figures(world: World, machine: Character) -> Iterator[Item]:
    row, state, driver = stats.of(world, machine).vehicle, state_of(machine), stats.driver(world, machine)
    speed = f"of {row.top_speed}, up or down {row.acceleration} a round"
    yield Item("Speed", str(state.speed), speed, button=crew.button_for(world, machine, "Speed", "drive"))
    yield Item(
        "Handling",
        str(driving.handling(world, machine)),
        "hits for a stunt",
        button=crew.button_for(world, machine, "Stunt", "stunt"),
    )
    for name in ("interval", "body", "armor", "pilot", "sensor", "seats"):
        yield Item(name.capitalize(), str(getattr(row, name)))
    if driver is None:
        yield Item("Order", garage.ORDERS.get(state.orders, "None"))


def _fitted(world: World, machine: Character) -> Iterator[Item]:
    for pick in machine.build.picks:
        if pick.table in ("programs", "gear"):
            row = world.settings.row(pick)
            yield Item(row.name, str(pick.level) * (row.levels > 1), row.about)


def _fleet(world: World, keeper: Character) -> Iterator[Item]:
    settings, out = world.settings, crew.sent_out(world, keeper)
    for pick in keeper.build.picked("vehicles"):
        row, name, machine = settings.row(pick), fitting.title(settings, pick), out.get(pick.handle)
        boxes = machine.monitor.physical if machine else keeper.wear.get(pick.handle, 0)
        fitted = [fitting.title(settings, each) for each in fitting.inside(keeper.build, pick)]
        notes = (row.name * (row.name not in name), vehicle_line(row), f"With {listed(fitted)}" * bool(fitted))
        yield Item(
            name,
            ", ".join(filter(None, ("out" if machine else "", counted(boxes, "box", "boxes") * bool(boxes)))),
            ". ".join(filter(None, notes)),
            origin=None if pick.own else row.origin,
            button=Button(name, "put-away", keeper.id, {"who": machine.id})
            if machine
            else Button(name, "launch", keeper.id, {"what": pick.handle}),
        )


def moves(world: World, who: Character) -> list[Button]:
    if who.draft or not (who.machine or who.aboard or who.effect("vr") or who.build.picked("vehicles")):
        return []
    major, minor = costs.affords(world, who, 1, 0), costs.affords(world, who, 0, 1)
    machine, key, found = driving.steered(world, who), who.id, []
    if machine and major and not who.machine and costs.can_attack(world, who):
        found += [attack_button(world, machine, each) for each in stats.of(world, machine).in_hand[:2]]
    if machine and major and not who.machine:
        pool = pools.steering(world, machine, tags=(SIGHT,))
        note = f"Handling {driving.handling(world, machine)}"
        found.append(Button("Stunt", "stunt", key, icon="zap", note=note, pool=pool.summary))
    waiting = [each for each in garage.garaged(world, who).values() if world.settings.row(each).drone]
    if minor and waiting and not crew.sent_out(world, who):
        name = fitting.title(world.settings, waiting[0])
        found.append(Button(f"Send out {name}", "launch", key, {"what": waiting[0].handle}, icon="drone"))
    idle = any(state_of(each).orders != ATTACKING for each in garage.listening(world, who))
    into = [each for each in jumping.open_to(world, who) if each.stands_with(who)]
    offers = (
        (major and into and not jumping.ridden(world, who), Button("Jump in", "jump-in", key, icon="plug-zap")),
        (machine and not stats.is_out(world, machine), Button("Speed", "drive", key, icon="gauge")),
        (machine and major and world.fighting(who), Button("Ram", "ram", key, icon="car-front")),
        (minor and idle and world.fighting(who), Button("Order drones", "order-drones", key, icon="radio")),
        (minor and jumping.ridden(world, who), Button("Jump out", "jump-out", key, icon="unplug")),
        (
            minor and who.aboard in world.characters and able(world, who),
            Button("Get out", "get-out", key, icon="door-open"),
        ),
    )
    return [*found, *(button for offered, button in offers if offered)]


def rank(move: Button) -> bool:
    """A rigger's machines come before the pistol at their hip."""
    return move.action not in ("gunnery", "stunt", "launch", "jump-in")


def board(world: World, seat: Seat) -> list[Section]:
    """Whatever is under way or has someone aboard, the hindmost first."""
    seen = [each for each in world.characters.values() if each.machine and seat.sees(each)]
    riders = {each.id: [who for who in garage.aboard(world, each) if seat.sees(who)] for each in seen}
    moving = (each for each in seen if state_of(each).speed or state_of(each).metres or riders[each.id])
    road = sorted(moving, key=lambda each: (state_of(each).metres, each.arrived))

    def stretch(metres: int, machines: list[Character]) -> Item:
        there = tuple(who.id for each in machines for who in (each, *riders[each.id]))
        speeds = ", ".join(f"{each.name}: {state_of(each).speed} m a round" for each in machines)
        lead = metres - state_of(road[0]).metres
        icon = ICONS.get(stats.of(world, machines[0]).vehicle.craft, "car")
        return Item(
            f"{lead} m ahead" if lead else "On the road", note=speeds, spot=Spot(f"m{metres}", there, icon=icon)
        )

    items = tuple(
        stretch(metres, list(there)) for metres, there in groupby(road, lambda each: state_of(each).metres)
    )
    return [Section("The road", items, "road")] if items else []
