"""Spells on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms
from shadowtable.rulesets.d20.magic import spells
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Working
from shadowtable.rulesets.d20.vocabulary import VOCABULARY


def _spells(world: World, who: Character) -> Iterator[Item]:
    if known := spells.known(world, who):
        yield Item(
            "Casts left",
            f"{spells.casts_left(who)} of {stats.of(world, who).proficiency}",
            f"Save DC {spells.save_dc(world, who)}",
        )
    elif stats.of(world, who).ranks["spellcasting"]:
        yield Item("No casting", note="They wear armor that they are not proficient with.")
    for spell in known:
        dice = spells.dice_of(world, who, spell)
        does = str(dice) if dice.sides else ", ".join(map(VOCABULARY.describe, spell.modifiers))
        if spell.working is Working.BOLT:
            bolt = spells.bolt(world, who, spell)
            does = f"{arms.attack_check(stats.of(world, who), who, bolt).die}, for {bolt.damage}"
        yield Item(
            spell.name,
            does,
            spell.about,
            origin=spell.origin,
            button=Button(spell.name, "cast", who.id, {"spell": spell.key}),
        )


def sheet(world: World, character: Character) -> list[Section]:
    items = tuple(_spells(world, character))
    return [Section("Spells", items)] if items else []
