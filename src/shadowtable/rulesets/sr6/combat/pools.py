"""The dice and the Attack Rating of a weapon."""

from collections.abc import Iterable

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import crew, pools
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import covers
from shadowtable.rulesets.sr6.magic import foci
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Range, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SHOT, SWUNG


def strength_behind(world: World, who: Character, weapon: Weapon) -> int:
    return stats.value(world, who, "strength") if weapon.adds_strength else 0


def attack_rating(world: World, who: Character, weapon: Weapon, band: Range) -> int:
    return weapon.ranges[band] + strength_behind(world, who, weapon)


def weapon_pool(world: World, who: Character, weapon: Weapon, band: Range, tags: Iterable[str] = ()) -> Pool:
    """That of a machine with a driver is the driver's."""
    tags = (*tags, band.circumstance)
    if who.machine:
        return _gunnery(world, who, weapon, (ATTACK, *tags)).plus("Speed", -crew.intervals(world, who))
    if weapon.melee and band is not Range.CLOSE:
        pool = pools.skill(world, who, "athletics", (ATTACK, *tags), field="Throwing")
    else:
        thrown = weapon.skill == "athletics" and not weapon.bow and not weapon.ammo
        style = [SWUNG] if weapon.melee or weapon.bow else [] if thrown else [SHOT]
        field = _field(
            stats.of(world, who).built, weapon.skill, weapon.specialization, weapon.group, weapon.name
        )
        pool = pools.skill(world, who, weapon.skill, (ATTACK, *style, *tags), field=field)
        pool = pool.plus("Weapon focus", foci.weapon_force(world, who, weapon)) if weapon.melee else pool
    return pool.plus("Speed", -crew.intervals(world, who)) if who.aboard else pool


@kept
def _field(own: Stats, skill: str, *names: str) -> str:
    """A specialization may name the weapon's kind, its type or the weapon itself."""
    known = (own.build.expertises.get(skill, ""), own.build.specializations.get(skill, ""))
    return next((name for fields in known for name in names if name and covers(fields, name)), "")


def _gunnery(world: World, machine: Character, weapon: Weapon, tags: tuple[str, ...]) -> Pool:
    if gunner := stats.driver(world, machine):
        return pools.working(world, machine, pools.skill(world, gunner, "engineering", field="Gunnery"), tags)
    sensor = Part("Sensor", stats.of(world, machine).vehicle.sensor)
    return pools.by_itself(world, machine, "targeting", sensor, tags, weapon)
