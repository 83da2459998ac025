"""Bringing a stored game up to today's format, one step for each format that has been released."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from shadowtable.campaign.game import as_they_were
from shadowtable.campaign.patches import Document, diff, patched
from shadowtable.campaign.records import Record
from shadowtable.campaign.released_values import with_released_values


def _to_2(system: str, game: Document) -> Document:
    """The settings are called house rules, and stored just once. Unmet NPCs know the stem of their name.

    Printed values that have changed since become house rules.
    """
    world, amended = _world_in_2(system, game["world"]), {}
    paused = {key: _waiting_in_2(system, each) for key, each in game["paused"].items()}
    for key, each in paused.items():
        if changed := as_they_were(each["then"].pop("house_rules", {}), world.get("house_rules", {})):
            amended[key] = list(map(list, changed))
    return {"world": world, "paused": paused} | ({"amended": amended} if amended else {})


def _waiting_in_2(system: str, paused: Document) -> Document:
    paused = paused | {"then": _world_in_2(system, paused["then"])}
    if "preamble" in paused:  # Its lines name no subjects, so they keep the audience that they were shown to.
        paused["preamble"] = paused["entry"]["lines"]
    # Only Minced's "hide" could wait, and it kept the GM's own from being offered.
    if paused["declaration"]["action"] == "hide":
        paused["declaration"] = paused["declaration"] | {"action": "hide-persona"}
    return paused


def _world_in_2(system: str, world: Document) -> Document:
    world = {"house_rules" if name == "settings" else name: value for name, value in world.items()}
    if house_rules := with_released_values(system, world.get("house_rules", {})):
        world["house_rules"] = house_rules
    if everyone := world.get("characters"):
        stems = _stems(everyone.values())
        world["characters"] = {
            key: each | {"stem": stems[each["name"]]} if each.get("hidden") else each
            for key, each in everyone.items()
        }
    if encounters := world.get("encounters"):
        world["encounters"] = {key: _encounter_with_stems(each) for key, each in encounters.items()}
    return world


def _encounter_with_stems(encounter: Document) -> Document:
    stems = _stems(npcs := encounter.get("npcs", []))
    return encounter | {"npcs": [each | {"stem": stems[each["name"]]} for each in npcs]} if npcs else encounter


def _stems(characters: Iterable[Document]) -> dict[str, str]:
    """By name. A number is the table's own if it tells namesakes apart."""
    stems = {each["name"]: re.sub(r" \d+$", "", each["name"]) for each in characters}
    copies = Counter(stems.values())
    return {name: stem if copies[stem] > 1 else name for name, stem in stems.items()}


_STEPS: list[Callable[[str, Document], Document]] = [_to_2]
FORMAT = 1 + len(_STEPS)
"""The version of the JSON in records, snapshots and backups."""


def upgrade(system: str, game: Document, stored_as: int) -> Document:
    for step in _STEPS[stored_as - 1 :]:
        game = step(system, game)
    return game


def upgraded(system: str, records: Iterable[Record], stored_as: int) -> Iterator[Record]:
    """A campaign's whole log, with patches that lead through the upgraded games, so that undo still works."""
    old: Document = {}
    new: Document = {}
    for record in records:
        old = patched(old, record.patches)
        before, new = new, upgrade(system, old, stored_as)
        yield replace(record, patches=tuple(diff(before, new)))
