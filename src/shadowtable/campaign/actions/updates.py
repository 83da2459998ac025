"""Importing a character again."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from shadowtable.campaign.house_rules import try_sheet
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.ledger import amounts
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.model.world import Character, World
from shadowtable.engine.system.parts import Imported
from shadowtable.engine.system.system import System, TableScene


def namesake(world: World, newer: Character) -> Character | None:
    party = (each for each in world.characters.values() if each.playable)
    return next((each for each in party if each.name.casefold() == newer.name.casefold()), None)


def updating(key: str, imported: Imported[Any]) -> Action:
    def perform(scene: TableScene) -> None:
        old, newer = scene.character(key), imported.character
        scene.declare(f"{old.name} is updated from a file", about=[old])
        updated = replace(scene.ruleset.builder.updated(old, newer), portrait=newer.portrait or old.portrait)
        try_sheet(scene.ruleset, scene.world, updated)
        scene.put(updated)
        for line in (*changes(scene.ruleset, scene.world, old, newer), *imported.warnings):
            scene.say(line, old, audience=player_of(old))

    return Action("import", "Import", perform, By.TABLE)


def changes(ruleset: System[Any, Any], world: World, old: Character, newer: Character) -> Iterator[str]:
    """What an update does to the sheet, as its player knows it."""
    old = old.without(*(each.key for each in old.effects if each.secret))

    def items(who: Character) -> dict[tuple[str, str], tuple[str, str]]:
        sheet = ruleset.sheet(replace(world, characters={**world.characters, who.id: who}), who)
        return {
            (section.title, item.label): (item.value, item.note) for section in sheet for item in section.items
        }

    before, after = items(old), items(ruleset.builder.updated(old, newer))
    for heading, has, lacks in (("New", after, before), ("Gone", before, after)):
        others = {label for _section, label in lacks}
        if labels := [label for _section, label in has if label not in others]:
            yield f"{heading}: {', '.join(labels)}."
    for place, (value, note) in after.items():
        was_value, was_note = before.get(place, (value, note))
        if (was_value, was_note) != (value, note):
            yield f"{place[1]}: " + (f"{was_value} → {value}" if was_value != value else f"{was_note} → {note}")
    if (old.karma, old.nuyen) != (newer.karma, newer.nuyen):
        ours, theirs = (amounts(each.karma, each.nuyen) for each in (old, newer))
        yield f"The ledger stays at {ours}. The file has {theirs}."
