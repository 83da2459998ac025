"""The dice and the Attack Rating of a weapon."""

from collections.abc import Iterable

from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import pools
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Range, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SHOT, SWUNG


def attack_rating(world: World, who: Character, weapon: Weapon, band: Range) -> int:
    return weapon.ranges[band] + (stats.value(world, who, "strength") if weapon.adds_strength else 0)


def weapon_pool(world: World, who: Character, weapon: Weapon, band: Range, tags: Iterable[str] = ()) -> Pool:
    tags = (*tags, band.circumstance)
    if weapon.melee and band is not Range.CLOSE:
        return pools.skill(world, who, "athletics", (ATTACK, *tags), field="Throwing")
    thrown = weapon.skill == "athletics" and not weapon.bow and not weapon.ammo
    style = [SWUNG] if weapon.melee or weapon.bow else [] if thrown else [SHOT]
    return pools.skill(world, who, weapon.skill, (ATTACK, *style, *tags), field=weapon.specialization)
