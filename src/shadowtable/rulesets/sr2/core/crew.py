"""Who is in which vehicle, and what a rig gives them."""

from collections import Counter

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.core import reserves
from shadowtable.rulesets.sr2.health.rules import Hull, level_of
from shadowtable.rulesets.sr2.rigging.tables import Vehicle
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

CONTROL_POOL = "Control Pool"
REMOTE = "remote"
"""The grade of a vehicle's pick that is fitted for it."""


def build_of(row: Vehicle, weapon: str = "") -> Build:
    return Build(
        vehicle=row.key,
        attributes=dict.fromkeys(ATTRIBUTES, max(1, row.pilot)) | {"body": row.body},
        picks=(Pick("weapons", weapon),) if weapon else (),
    )


def bays(build: Build) -> dict[str, Pick]:
    """One for each vehicle that they own, numbered by model."""
    numbers: Counter[str] = Counter()
    found = {}
    for pick in build.picked("vehicles"):
        for _ in range(pick.count):
            numbers[pick.key] += 1
            found[f"{pick.key}-{numbers[pick.key]}"] = pick
    return found


def model(world: World, vehicle: Character) -> Vehicle:
    return world.settings.vehicles[vehicle.build.vehicle]


def hull(world: World, vehicle: Character) -> Hull:
    values = stats.of(world, vehicle).values
    return Hull(values["body"], values["ballistic"])


def damage(vehicle: Character) -> int:
    """What it adds to its driver's target numbers."""
    return min(3, level_of(vehicle.monitor.physical))


def driven_by(world: World, who: Character) -> Character | None:
    vehicle = world.characters.get(who.ride.vehicle) if who.ride and who.ride.drives else None
    return vehicle if vehicle and not vehicle.dead else None


def linked(world: World, vehicle: Character) -> list[Character]:
    """Everyone aboard, and whoever runs it from afar."""
    found = (each for each in world.characters.values() if each.ride and each.ride.vehicle == vehicle.id)
    return sorted(found, key=lambda each: each.arrived)


def aboard(world: World, vehicle: Character) -> list[Character]:
    return [each for each in linked(world, vehicle) if each.ride and not each.ride.remote]


def driver(world: World, vehicle: Character) -> Character | None:
    able = (each for each in linked(world, vehicle) if not stats.is_out(each))
    return next((each for each in able if each.ride and each.ride.drives), None)


def rig_level(world: World, who: Character) -> int:
    """Of the rig that they are jacked into a vehicle with."""
    jacked_in = who.ride and who.ride.jacked_in and driven_by(world, who)
    return stats.of(world, who).level_of("rig") if jacked_in else 0


def control_pool(own: stats.Stats) -> Explained:
    half = Part("Half of Quickness + Intelligence", (own.values["quickness"] + own.values["intelligence"]) // 2)
    return Explained(CONTROL_POOL, (half, Part("Rig", 2 * own.level_of("rig"))))


def control_left(world: World, who: Character) -> int:
    if not rig_level(world, who):
        return 0
    return max(0, control_pool(stats.of(world, who)).value - reserves.drawn(world, who, CONTROL_POOL))


def initiative(world: World, who: Character) -> tuple[Explained, int] | None:
    """A driver's Reaction and dice. Jacked in, the rig is the only bonus that counts."""
    if not (who.ride and (vehicle := driven_by(world, who))):
        return None
    own, level = stats.of(world, who), rig_level(world, who)
    reaction, dice = own.explained["reaction"], own.values["initiative_dice"]
    if level:
        scar = -who.build.scars.get("reaction", 0)
        reaction = Explained("Reaction", (reaction.parts[0], Part("Rig", 2 * level))).plus(
            "Lasting damage", scar
        )
        dice = 1 + level
    return reaction.plus("Vehicle damage", -damage(vehicle)), dice
