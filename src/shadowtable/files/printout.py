"""Sheets for paper. The print page and the PDF are drawn from the same outline."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Section, Track
from shadowtable.errors import InputError

MOST_PAGES = 2
TYPE_SIZES = (9, 8, 7, 6, 5, 4)


@dataclass(frozen=True)
class Line:
    label: str
    value: str
    note: str


@dataclass(frozen=True)
class Block:
    title: str
    tiles: bool
    lines: list[Line]


@dataclass(frozen=True)
class Card:
    """One character, or several who are alike."""

    title: str
    summary: str
    tracks: list[tuple[str, list[Track]]]  # For each of them, by name.
    blocks: list[Block]


@dataclass(frozen=True)
class Printout:
    title: str
    cards: list[Card]
    compact: bool


def character_sheet(ruleset: System[Any, Any], world: Any, character: Any) -> Printout:
    return Printout(character.name, [_card(ruleset, world, character)], compact=False)


def encounter_sheet(ruleset: System[Any, Any], world: Any, key: str) -> Printout:
    """NPCs with the same numbers share a card, and each has their own boxes on it."""
    if key not in world.encounters:
        raise InputError("That encounter has been deleted.")
    cards: list[Card] = []
    for npc in (replace(each, id="npc") for each in world.encounters[key].npcs):
        card = _card(ruleset, replace(world, characters={npc.id: npc}, fight=None), npc)
        twin = next((each for each in cards if each.blocks == card.blocks), None)
        if twin:
            twin.tracks.extend(card.tracks)
        else:
            cards.append(card)
    titled = [replace(card, title=", ".join(name for name, _tracks in card.tracks)) for card in cards]
    return Printout(world.encounters[key].name, titled, compact=True)


def pdf(printout: Printout) -> bytes:
    """A character's sheet is set in the largest type at which it fits two pages."""
    try:
        import typst
    except ImportError:
        raise InputError(
            "PDFs need the pdf extra. In Shadowtable's folder, run: .venv/bin/pip install -e '.[pdf]'"
        ) from None
    layout = str(Path(__file__).with_name("printout.typ"))
    for size in TYPE_SIZES:
        # The text goes in as data, so nothing in it is ever read as markup.
        inputs = {"printout": json.dumps(asdict(printout)), "size": str(size)}
        if (
            printout.compact
            or int(typst.query(layout, "<pages>", field="value", one=True, sys_inputs=inputs)) <= MOST_PAGES
        ):
            break
    return typst.compile(layout, sys_inputs=inputs)


def _card(ruleset: System[Any, Any], world: Any, character: Any) -> Card:
    glance = ruleset.health.glance(world, character)
    facts = (glance.summary, glance.state, glance.penalty, *(effect.name for effect in character.effects))
    tracks = [(character.name, list(glance.tracks))]
    return Card(
        character.name, " · ".join(filter(None, facts)), tracks, list(_blocks(ruleset.sheet(world, character)))
    )


def _blocks(sections: Iterable[Section]) -> Iterable[Block]:
    for section in sections:
        lines = [
            Line(item.label + "*" * (item.origin is Origin.STAND_IN), item.value, item.note)
            for item in section.items
        ]
        if lines:
            yield Block(section.title, section.style == "tiles", lines)
