"""The game's side of notes that arrive, go into the bin or are renamed. Each is one deed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from shadowtable.campaign import cast
from shadowtable.campaign.actions import members
from shadowtable.campaign.actions.encounters import replacing
from shadowtable.campaign.actions.scenes import SCENE_ENDS
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Character, Encounter, Member
from shadowtable.engine.system.system import TableScene


def arriving(
    title: str,
    encounters: Mapping[str, Encounter[Any]],
    joining: Mapping[str, Member],
    returning: Collection[str] = (),
) -> Action:
    """As in a file, the sheet of one who joins the cast is the encounter that has their key."""

    def perform(scene: TableScene) -> None:
        sheets: dict[str, Character] = {
            key: each.npcs[0].later_by(scene.world.clock) for key, each in encounters.items() if key in joining
        }
        replacing(title, {key: each for key, each in encounters.items() if key not in joining}).perform(scene)
        members.adding(joining, sheets, title).perform(scene)
        _set_binned(scene, returning, binned=False)

    return Action("file-notes", "Bring in", perform, By.TABLE)


def binning(title: str, keys: Collection[str]) -> Action:
    def perform(scene: TableScene) -> None:
        world = scene.world
        ends = world.staged and world.staged.key in keys
        scene.declare(f"{SCENE_ENDS}: {title}" if ends else title, audience=GM_ONLY)
        draft = scene.edit_world()
        draft.encounters = {key: each for key, each in world.encounters.items() if key not in keys}
        draft.staged = None if ends else world.staged
        _set_binned(scene, keys, binned=True)

    return Action("bin-notes", "Delete", perform, By.TABLE)


def renaming(key: str, name: str) -> Action:
    """Of a scene's encounter."""

    def perform(scene: TableScene) -> None:
        old = scene.world.encounters.get(key) or Encounter(name)
        replacing(f"“{old.name}” is now called “{name}”", {key: replace(old, name=name)}).perform(scene)

    return Action("rename-encounter", "Rename", perform, By.TABLE)


def _set_binned(scene: TableScene, keys: Collection[str], *, binned: bool) -> None:
    changed = {key: replace(each, binned=binned) for key, each in scene.now.cast.items() if key in keys}
    scene.now = cast.with_members(scene.now, changed)
