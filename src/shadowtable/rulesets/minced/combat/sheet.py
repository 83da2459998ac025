"""Weapons on a sheet."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import inventory
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Weapon


def sheet(world: World, character: Character) -> list[Section]:
    weapons = tuple(_weapon(world, character, each) for each in inventory.carried(stats.of(world, character)))
    return [Section("Weapons", weapons)]


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    traits = [inventory.damage_code(world, character, weapon)]
    if reach := inventory.reach(world, character, weapon):
        traits.append(f"reach {reach}")
    if weapon.rounds:
        traits.append(f"{inventory.rounds_left(character, weapon)} of {weapon.rounds} rounds")
    button = Button(weapon.name, "attack", character.id, {"weapon": weapon.key})
    pool = inventory.weapon_pool(world, character, weapon)
    return Item(weapon.name, pool.summary, ", ".join(traits), origin=weapon.origin_of("damage"), button=button)
