"""Spells on the sheet."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.magic.pools import casting_pool, drain_pool, spell_harm, spell_rating
from shadowtable.rulesets.sr6.magic.tables import Spell
from shadowtable.rulesets.sr6.state import Character, World


def sheet(world: World, character: Character) -> list[Section]:
    items = tuple(_spell(world, character, spell) for spell in stats.of(world, character).spells)
    return [Section("Spells", items)]


def _spell(world: World, character: Character, spell: Spell) -> Item:
    code = spell_harm(world, character, spell).code
    line = f"{code}, AR {spell_rating(world, character)}"
    drain = f"drain {spell.drain} against {drain_pool(world, character).summary}"
    button = Button(spell.name, "cast", character.id, {"spell": spell.key})
    return Item(
        spell.name,
        casting_pool(world, character, "sight").summary,
        f"{line}, {drain}",
        origin=spell.origin,
        button=button,
    )
