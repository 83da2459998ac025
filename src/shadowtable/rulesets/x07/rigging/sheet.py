"""This chapter on a sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.engine.text import counted, listed, signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import footwork
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.rigging import (
    chases,
    driving,
    explosives,
    fleet,
    garage,
    models,
    ramming,
    safehouse,
    seating,
)
from shadowtable.rulesets.x07.rigging.rules import SPRINT, TOP_SPEED
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.rigging.tables import Wall
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats


def sheet(world: World, character: Character) -> list[Section]:
    if character.kind is Kind.VEHICLE:
        return [
            Section("Vehicle", tuple(_vehicle(world, character))),
            Section("Speed in km/h, or metres in a round", tuple(_speeds(world, character)), "tiles"),
        ]
    if character.kind in (Kind.IC, Kind.STRUCTURE):
        return []
    return [
        Section("Drones and vehicles", tuple(_fleet(world, character)), gear=True),
        Section("Movement", tuple(_movement(world, character)), "tiles"),
    ]


def board(world: World, seat: Seat) -> list[Section]:
    sections = [
        *_chases(world, seat),
        Section("Charges", tuple(_charges(world, seat))),
        Section("Safehouse", tuple(_safehouse(world, seat))),
    ]
    return [section for section in sections if section.items]


def _fleet(world: World, owner: Character) -> Iterator[Item]:
    settings, launched = world.settings, fleet.launched(world, owner)
    may_steer = driving.steerable(world, owner) if launched else []
    for vehicle in launched:
        model = models.model_of(vehicle.build)
        guns = [settings.row(pick).name for pick in vehicle.build.picked("weapons")]
        yield Item(
            vehicle.name,
            "Crashed"
            if stats.is_out(world, vehicle)
            else "Steered"
            if crew.driver_of(world, vehicle)
            else "Autopilot",
            ", ".join([models.summary(settings, model), *guns]),
            origin=settings.row(model).origin,
            button=Button("Steer", "steer", owner.id, {"vehicle": vehicle.id})
            if vehicle in may_steer
            else None,
        )
    if not (stowed := garage.parked_by_key(world, owner)):
        return
    names, may_launch = garage.parked_names(world, stowed), garage.can_launch(world, owner)
    for key, parked in stowed.items():
        launch = Button("Launch", "launch", owner.id, {"which": key}) if may_launch else None
        yield Item(
            names[key],
            "Stowed",
            models.summary(settings, parked.model),
            origin=settings.row(parked.model).origin,
            button=launch,
        )


def _movement(world: World, character: Character) -> Iterator[Item]:
    yield from _feats(stats.of(world, character), footwork.unrolled(world, character), character.id)
    if explosives.carried(character):
        yield Item("Explosive carried", f"{explosives.can_carry(world, character)} kg", "at most")


@kept
def _feats(own: Stats, hits: int, runner: str) -> list[Item]:
    qui = own.values["qui"]
    items = [Item("Walk", f"{qui} m")]
    for key, feat in footwork.FEATS.items():
        button = Button(feat.name, "run-or-jump", runner, {"feat": key})
        items.append(Item(feat.name, footwork.metres(feat.reach(qui, hits)), button=button))
    return items


def _vehicle(world: World, vehicle: Character) -> Iterator[Item]:
    settings, model = world.settings, models.model_of(vehicle.build)
    row, frame = settings.row(model), models.frame_of(settings, model)
    yield Item(
        f"{frame.name}, {settings.drives[row.drive].name.lower()}",
        f"{counted(seats, 'seat')}, {seating.free(world, vehicle)} free"
        if (seats := models.seats(settings, model))
        else "",
        frame.about,
        origin=row.origin,
    )
    driver = crew.driver_of(world, vehicle)
    if driver and (link := driver.rig.steering):
        latency = f", {signed(link.nodes)} harder" if link.link is Link.MATRIX else ""
        yield Item("Sleeved" if link.sleeved else "Steered", driver.name, driving.LINKS[link.link] + latency)
    yield Item(
        "System", str(vehicle.build.level), "It rolls twice that by itself, and resists decking with it."
    )
    yield Item("Directional link", f"{driving.link_range(world, vehicle):,} m", "While in sight.")
    for extra in models.extras_of(settings, model):
        yield Item(extra.name, note=extra.about, origin=extra.origin)
    if variant := models.variant_of(settings, vehicle.build):
        blast = variant.blast * vehicle.build.attributes["str"]
        yield Item(
            f"{variant.name} variant", f"{blast}P", "It explodes when it crashes.", origin=Origin.RULEBOOK
        )


def _speeds(world: World, vehicle: Character) -> Iterator[Item]:
    now = {"Now": vehicle.rig.speed} if vehicle.rig.speed > SPRINT else {}
    for name, speed in ({"Parking": 1, "Sprint": SPRINT, "Top": TOP_SPEED} | now).items():
        yield Item(name, str(ramming.km_per_hour(world, vehicle, speed)))


def _chases(world: World, seat: Seat) -> Iterator[Section]:
    for chase in chases.under_way(world):
        escaper, *chasers = (world.characters[key] for key in (chase.escaper, *chase.chasers))
        drivers = (crew.driver_of(world, each) or each for each in (escaper, *chasers))
        played = sorted(filter(seat.plays, drivers), key=lambda each: not each.npc)
        traffic = world.settings.traffic[chase.traffic]
        behind = Item(
            "Chasing",
            note=listed(each.name for each in chasers),
            spot=Spot("behind", chase.chasers, icon="siren"),
        )
        ahead = Item("Fleeing", note=escaper.name, spot=Spot("ahead", (escaper.id,), icon="flag"))
        road = Item(
            traffic.name,
            f"Harder by {chase.pace} or more" if traffic.speed else "",
            button=Button("Chase on", "chase", played[0].id) if played else None,
            spot=Spot("road", icon="milestone"),
        )
        yield Section("Chase", (behind, ahead, road), "road")


def _charges(world: World, seat: Seat) -> Iterator[Item]:
    for key, charge in explosives.charges(world, seat).items():
        button = (
            Button("Detonate", "detonate", values={"charge": key})
            if explosives.may_detonate(world, seat, charge)
            else None
        )
        state = "It has gone off" if charge.due else f"{explosives.TRIGGERS[charge.trigger]} sets it off"
        yield Item(
            charge.name,
            f"{charge.damage}P",
            f"{state}{'. Tap to say who is caught' if button else ''}.",
            button=button,
        )


def _safehouse(world: World, seat: Seat) -> Iterator[Item]:
    for work in world.road.safehouse.values():
        row, name = world.settings.row(work.what), safehouse.name_of(world.settings, work.what)
        if isinstance(row, Wall):
            place = (
                Button("Place", "place-wall", values={"wall": row.key, "name": work.place}) if seat.gm else None
            )
            yield Item(
                name, work.place, f"Strength {row.strength}, armor {row.armor}", origin=row.origin, button=place
            )
        else:
            yield Item(name, work.place, row.about, origin=row.origin)
