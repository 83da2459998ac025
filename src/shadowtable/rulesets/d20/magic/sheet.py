"""Spells on the sheet, and the astral plane on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system import astral
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms
from shadowtable.rulesets.d20.magic import casting
from shadowtable.rulesets.d20.magic.tables import Spell, Working
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VOCABULARY


def figures(spell: Spell) -> str:
    """In brief."""
    save = spell.save and spell.working in (Working.BLAST, Working.HEX)
    parts = (
        f"Magnitude {spell.cost}" if spell.cost else "At will",
        f"{spell.feet:,} ft" * bool(spell.feet),
        f"{spell.radius} ft {spell.shape}" * bool(spell.radius),
        f"{ABILITIES[spell.save]} save" if save else "",
        "Mana" * spell.mana,
        "concentration" * spell.concentrates,
    )
    return ", ".join(filter(None, parts))


def _spells(world: World, who: Character) -> Iterator[Item]:
    own = stats.of(world, who)
    if own.spells:
        tradition = " ".join(
            filter(None, (who.build.tradition.capitalize(), who.build.totem and f"({who.build.totem})"))
        )
        yield Item(
            "Magic Points" if world.settings.magic_points else "Casts left",
            f"{casting.points_left(world, who)} of {own.magic_points}",
            ", ".join(filter(None, (f"Save DC {8 + own.proficiency + own.modifier(own.casting)}", tradition))),
        )
    elif own.ranks["spellcasting"]:
        yield Item("No casting", note="They wear armor that they are not proficient with.")
    for spell in own.spells:
        dice = arms.dice_of(own, spell, 0)
        does = str(dice) or ", ".join(map(VOCABULARY.describe, spell.modifiers[:1]))
        if spell.working is Working.BOLT:
            bolt = arms.bolt(own, spell, 0)
            does = f"{arms.attack_check(own, who, bolt).die}, for {bolt.damage}"
        button = Button(spell.name, "cast", who.id, {"spell": spell.key})
        yield Item(spell.name, does, f"{figures(spell)}. {spell.about}", origin=spell.origin, button=button)


def sheet(world: World, character: Character) -> list[Section]:
    return [Section("Spells", tuple(_spells(world, character)))]


def board(world: World, seat: Seat) -> list[Section]:
    everyone = [each for each in world.characters.values() if seat.sees(each) and not each.dead]
    # What an NPC is, is among its numbers.
    dual = {
        each.id for each in everyone if seat.reads(each) and stats.of(world, each).value("dual-natured") > 0
    }
    shown = any(each.plane for each in everyone)
    return (
        astral.picture(everyone, lambda each: bool(each.plane), lambda each: each.id in dual) if shown else []
    )
