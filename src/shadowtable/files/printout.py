"""Sheets for paper. The print page and the PDF are drawn from the same outline."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from textwrap import shorten
from typing import Any

from PIL import Image

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.content import guide, screen
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.screen import Reminder
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.system import System, TableScene
from shadowtable.engine.system.widgets import Item, Section, Track
from shadowtable.errors import InputError

MOST_PAGES = 2
TYPE_SIZES = (9, 8, 7, 6, 5, 4)
ONE_PAGE_SIZES = (8.25, 7.5)  # Rather than in smaller type, a sheet is set on two pages.
MOST_TILES = 8
LAUNCHES = ("launch", "bring-out")
MOST_MACHINES = 8
# A GM screen is read from further off, and has room for so much.
SCREEN_SIZES = (11, 10, *TYPE_SIZES)
MOST_LINES, MOST_LETTERS = 36, 160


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
    dense: bool = False  # Too many tiles for one row, so each is set as one short line.


@dataclass(frozen=True)
class Card:
    """One character, or several who are alike."""

    title: str
    summary: str
    tracks: list[tuple[str, list[Track]]]  # For each of them, by name.
    blocks: list[Block]
    rules: Sequence[Block] = ()  # Reminders, set in small type.
    portrait: str = ""  # The key of a picture.
    follows: bool = False  # It is the drone or the spirit of the one before, and shares their pages.


@dataclass(frozen=True)
class Printout:
    title: str
    cards: list[Card]
    compact: bool
    one_page: bool = False

    @property
    def letters(self) -> int:
        """Of its reminders, by which a browser picks a type that fits. A line's last row is half empty."""
        lines = (line for card in self.cards for block in card.rules for line in block.lines)
        return sum(len(line.label + line.value + line.note) + 25 for line in lines)


def character_sheet(ruleset: System[Any, Any], world: Any, character: Any) -> Printout:
    return party_sheets(ruleset, world, character.name, [character])


def party_sheets(ruleset: System[Any, Any], world: Any, title: str, party: Sequence[Any]) -> Printout:
    """Each with their purse and the rules that a sheet needs, and then their drones and spirits."""
    if not party:
        raise InputError("There is nobody in the party yet.")
    rules, cards = _reminders(screen.panels(world.settings, for_a_sheet=True)), []
    for character in party:
        card = _card(ruleset, world, character)
        purse = [_purse(ruleset, world, character)] if character.playable else []
        cards.append(replace(card, blocks=[*purse, *card.blocks], rules=rules, portrait=character.portrait))
        cards += (replace(each, follows=True) for each in _belongings(ruleset, world, character))
    return Printout(title, cards, compact=False)


def gm_screen(settings: Settings, title: str) -> Printout:
    changed = [
        Reminder(each.label, guide.value_of(settings, each.name)) for each in guide.house_rules(settings)
    ]
    panels = {"House rules, which come first": changed, **screen.panels(settings)}
    return Printout(title, [Card(title, "", [], [], _reminders(panels))], compact=False, one_page=True)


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


def pdf(printout: Printout, portraits: Mapping[str, bytes] | None = None) -> bytes:
    """Each character is set in the largest type at which they fit one page, or else two."""
    import typst  # Large, and most evenings print nothing.

    layout, fonts = (
        str(Path(__file__).with_name("printout.typ")),
        [str(files("fontpkg_chakra_petch") / "files")],
    )
    fits = [(size, 1) for size in (SCREEN_SIZES if printout.one_page else ONE_PAGE_SIZES)]
    fits += [] if printout.one_page else [(size, MOST_PAGES) for size in TYPE_SIZES]
    sizes = [fits[0][0]] * sum(not each.follows for each in printout.cards)
    # The text goes in as data, so nothing in it is ever read as markup.
    inputs = {
        "printout": json.dumps(asdict(printout)),
        "portraits": json.dumps({key: list(_jpeg(each)) for key, each in (portraits or {}).items()}),
    }
    too_long = set() if printout.compact else set(range(len(sizes)))
    for (_size, most), (next_size, _most) in pairwise(fits):
        if not too_long:
            break
        sized = inputs | {"sizes": json.dumps(sizes)}
        ends = [0, *json.loads(typst.query(layout, "<end>", field="value", font_paths=fonts, sys_inputs=sized))]
        too_long = {at for at in too_long if ends[at + 1] - ends[at] > most}
        sizes = [next_size if at in too_long else size for at, size in enumerate(sizes)]
    return typst.compile(layout, font_paths=fonts, sys_inputs=inputs | {"sizes": json.dumps(sizes)})


def _jpeg(picture: bytes) -> bytes:
    with Image.open(io.BytesIO(picture)) as opened:
        opened.convert("RGB").save(written := io.BytesIO(), "jpeg", quality=90)
    return written.getvalue()


def _card(ruleset: System[Any, Any], world: Any, character: Any) -> Card:
    """On paper the boxes go on changing, so the figures leave wounds out and the heading has their cost."""
    glance, healed = ruleset.glance(world, character), _unwounded(ruleset, world, character)
    whole = healed.characters[character.id]
    facts = [glance.summary, glance.state]
    if glance.penalty:
        counted = glance.penalty == ruleset.glance(healed, whole).penalty
        facts.append(
            f"{glance.penalty} ({'counted below' if counted else 'from the boxes, not counted below'})"
        )
    facts += (effect.name for effect in character.effects)
    tracks = [(character.name, list(glance.tracks))]
    return Card(
        character.name, " · ".join(filter(None, facts)), tracks, list(_blocks(ruleset.sheet(healed, whole)))
    )


def _unwounded(ruleset: System[Any, Any], world: Any, character: Any) -> Any:
    """The world with this character's boxes cleared."""
    glance = ruleset.glance(world, character)
    scene = _rehearsal(ruleset, world, "", {})
    for track in reversed(glance.tracks):
        if track.marked and not (track.bar or track.tone == "luck" or glance.dead):
            ruleset.health.mark(scene, scene.current(character), track.key, 0)
    return scene.now


def _belongings(ruleset: System[Any, Any], world: Any, owner: Any) -> Iterator[Card]:
    """Those at the table, and then each stowed machine as it would be once launched."""
    yield from (_card(ruleset, world, each) for each in world.characters.values() if each.owner == owner.id)
    calm = replace(world, fight=None)
    buttons = (item.button for section in ruleset.sheet(calm, owner) for item in section.items if item.button)
    for launch in islice((each for each in buttons if each.action in LAUNCHES), MOST_MACHINES):
        scene = _rehearsal(ruleset, calm, owner.id, launch.values)
        with suppress(InputError):  # A wreck keeps its line on the owner's sheet.
            ruleset.actions[launch.action].perform(scene)
            launched = (each for key, each in scene.now.characters.items() if key not in calm.characters)
            yield from (_card(ruleset, scene.now, each) for each in launched)


def _rehearsal(ruleset: System[Any, Any], world: Any, actor: str, values: Mapping[str, str]) -> TableScene:
    """A scene of which nothing is kept."""
    form = Form(GM, values, showing=False)
    return TableScene("paper", ruleset, world, actor, form, Unattended(Random(0)), paid=world)


def _purse(ruleset: System[Any, Any], world: Any, character: Any) -> Block:
    lines = [Line("Nuyen", yen(character.nuyen), "")]
    if "karma" in ruleset.downtime.usual_pay(world):
        lines.append(Line("Karma", str(character.karma), ""))
    luck = (each for each in ruleset.glance(world, character).tracks if each.tone == "luck")
    return Block("In hand", True, [*lines, *(Line(f"{each.label} now", str(each.marked), "") for each in luck)])


def _reminders(panels: Mapping[str, Sequence[Reminder]]) -> list[Block]:
    blocks = []
    for title, reminders in panels.items():
        lines = [
            replace(line, note=shorten(line.note, MOST_LETTERS, placeholder="…"))
            for line in map(_line, reminders)
        ]
        if left_out := len(lines[MOST_LINES:]):
            lines[MOST_LINES:] = [Line(f"And {left_out} more", "", "See the rules at the table.")]
        blocks += [Block(title, False, lines)] if lines else []
    return blocks


def _blocks(sections: Iterable[Section]) -> Iterator[Block]:
    for section in sections:
        tiles, lines = section.style == "tiles", list(map(_line, section.items))
        yield Block(section.title, tiles, lines, dense=tiles and len(lines) > MOST_TILES)


def _line(item: Item | Reminder) -> Line:
    return Line(item.label + "*" * (item.origin is Origin.STAND_IN), item.value, item.note)
