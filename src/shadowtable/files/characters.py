"""Character files: our own, and those of other programs."""

import json
from base64 import b64decode, b64encode
from dataclasses import replace
from typing import Any

from shadowtable import rulesets
from shadowtable.campaign import envelope
from shadowtable.campaign.founding import beginning_with
from shadowtable.campaign.house_rules import try_sheet
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import MAX_NAME
from shadowtable.engine.content.bounds import Parts, naming
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import Pick, Settings
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import C
from shadowtable.engine.system.parts import Imported
from shadowtable.engine.system.system import System
from shadowtable.errors import ForbiddenError, InputError
from shadowtable.files.pictures import PORTRAIT, Picture, read_picture
from shadowtable.rulesets import SYSTEMS

KIND = "character"


def write_character(state: State, seat: Seat, key: str, portrait: bytes = b"") -> str:
    """As the seat knows them."""
    world = state.known_to(seat).world
    if key not in world.characters or not seat.plays(world.characters[key]):
        raise ForbiddenError("That sheet is not open to you.")
    # A file counts an effect's end from the moment of the export.
    character = state.ruleset.cast.packed(world, world.characters[key]).later_by(-world.clock)
    content = envelope.labelled(KIND, state.system, character=as_document(state, character))
    if portrait:
        content["portrait"] = b64encode(portrait).decode()
    return json.dumps(content, indent=1, ensure_ascii=False)


def as_document(state: State, character: Any) -> Any:
    """With the campaign's own rows that they have picked."""
    builder, settings = state.ruleset.builder, state.world.settings
    picks = [
        pick
        if pick.own or pick.key in getattr(settings.of({}), pick.table)
        else replace(pick, own=_columns(settings, pick))
        for pick in builder.picks(character)
    ]
    if picks != list(builder.picks(character)):
        character = builder.with_picks(character, tuple(picks))
    alone = state.ruleset.world(characters={"": replace(_unseated(character), id="", arrived=0)})
    return beginning_with(state.system, alone).document["world"]["characters"][""]


def read_character(system: str, world: Any, content: bytes) -> Imported[Any]:
    ruleset = rulesets.ruleset(system)
    if ruleset.cast.importer and not _is_ours(content):
        return _checked(ruleset, world, ruleset.cast.importer.read(world, content))
    written = envelope.opened(KIND, envelope.parsed(KIND, content), system).get("character")
    return Imported(from_document(system, world, written, npc=False).later_by(world.clock))


def read_portrait(content: bytes, imported: Imported[Any]) -> Picture | None:
    """Of a character file that has been read."""
    written = envelope.parsed(KIND, content).get("portrait") if _is_ours(content) else None
    try:
        packed = b64decode(written or "") or imported.portrait
    except (ValueError, TypeError):
        raise InputError("The file's portrait is damaged.") from None
    return read_picture("The file's portrait", packed, PORTRAIT) if packed else None


def from_document(system: str, world: Any, written: object, *, npc: bool) -> Any:
    with envelope.checking(KIND):
        character = State.of(
            system, {"world": {"characters": {"character": written}}, "paused": {}}
        ).world.characters["character"]
    if not 0 < len(character.name) <= MAX_NAME:
        raise InputError(f"A name is 1 to {MAX_NAME} characters long.")
    return _checked(rulesets.ruleset(system), world, Imported(replace(_unseated(character), npc=npc))).character


def read_any_character(content: bytes) -> tuple[str, Imported[Any]]:
    """The system that the file belongs to, and what it made of it."""
    if _is_ours(content):
        systems = [str(envelope.opened(KIND, envelope.parsed(KIND, content)).get("system"))]
    else:
        systems = [system for system in SYSTEMS if rulesets.ruleset(system).cast.importer]
    refusals = []
    for system in systems:
        try:
            return system, read_character(system, rulesets.ruleset(system).world(), content)
        except InputError as error:
            refusals.append(str(error))
    raise InputError(" ".join(refusals) or "This is not a character file of any known kind.")


def _unseated(character: C) -> C:
    """Without what holds only at the table that they come from."""
    return replace(character, owner="", hidden=False, stem="", ground={}, real_dice=False, portrait="")


def _columns(settings: Settings, pick: Pick) -> dict[str, Any]:
    """Those that the campaign has set, as they are in force."""
    stated = settings.changes(pick.table)[pick.key]
    return {name: value for name, value in row_values(settings.row(pick)).items() if name in stated}


def _checked(ruleset: System[Any, Any], world: Any, imported: Imported[Any]) -> Imported[Any]:
    with naming(imported.character.name):
        Parts().check(imported.character, world.settings)
    try_sheet(ruleset, world, imported.character)
    return imported


def _is_ours(content: bytes) -> bool:
    return b'"shadowtable ' in content
