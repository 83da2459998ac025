"""Weapons and defences on a sheet."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.health.sheet import defences
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Weapon


def sheet(world: World, character: Character) -> list[Section]:
    weapons = tuple(_weapon(world, character, each) for each in arms.carried(stats.of(world, character)))
    initiative = stats.stat(world, character, "initiative")
    tile = Item("Initiative", f"{initiative.value}+1d6", explained=initiative)
    figures = (*defences(world, character), *([] if character.kind is Kind.BARRIER else [tile]))
    return [Section("Weapons", weapons, gear=True), Section("Defences", figures, "tiles")]


def _weapon(world: World, character: Character, weapon: Weapon) -> Item:
    traits = filter(None, (*arms.traits(world, character, weapon), arms.supply(character, weapon)))
    button = Button(weapon.name, "grenade" if weapon.blast else "attack", character.id, {"weapon": weapon.key})
    pool = arms.weapon_pool(world, character, weapon)
    return Item(weapon.name, pool.summary, ", ".join(traits), origin=weapon.origin_of("damage"), button=button)
