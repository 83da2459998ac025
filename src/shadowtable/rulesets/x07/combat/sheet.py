"""The weapons on a sheet."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import aiming, arms
from shadowtable.rulesets.x07.combat.pools import weapon_pool
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.tables import Weapon


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    return [
        Section(
            "Weapons",
            tuple(_weapon(world, character, each) for each in aiming.weapons(world, character)),
            gear=True,
        )
    ]


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    pool = weapon_pool(world, character, weapon)
    button = Button(weapon.name, "grenade" if weapon.area else "attack", character.id, {"weapon": weapon.key})
    name = weapon.name + arms.left(character, weapon)
    return Item(
        name,
        pool.summary,
        arms.traits(world, character, weapon),
        origin=weapon.origin_of("damage"),
        button=button,
    )
