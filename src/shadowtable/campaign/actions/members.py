"""Changing the cast, and bringing its members onto the table."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from shadowtable.campaign import cast
from shadowtable.campaign.actions.leaving import come_back
from shadowtable.engine.actions.action import Action, Actions, By
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.model.world import Character, Member, Stance
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import StaleError

MEETS = "The team meets "

action = Actions()


class _Changes(TypedDict, total=False):
    name: str
    line: str
    portrait: str
    stance: Stance
    met: bool
    scenes: tuple[str, ...]


def changing(key: str, usual: Member, title: str, /, **changes: Unpack[_Changes]) -> Action:
    """`usual` is for one who is not stored yet. Their sheet follows."""

    def perform(scene: TableScene) -> None:
        scene.declare(title, audience=GM_ONLY)
        old = cast.member_of(scene.world, key) if key in scene.world.cast else usual
        scene.now = cast.with_members(scene.now, {key: replace(old, **changes)})
        if sheet := cast.sheet_of(scene.now, key):
            _follow(scene, sheet, old, scene.now.cast[key])

    return Action("change-cast", "Change the cast", perform, By.TABLE)


def introducing(key: str, usual: Member) -> Action:
    def perform(scene: TableScene) -> None:
        member = scene.world.cast.get(key, usual)
        scene.declare(MEETS + member.name)
        scene.now = cast.with_members(scene.now, {key: replace(member, met=True)})
        if member.line:
            scene.say(member.line)

    return Action("introduce", "Introduce", perform, By.TABLE)


def adding(members: Mapping[str, Member], sheets: Mapping[str, Character], title: str) -> Action:
    def perform(scene: TableScene) -> None:
        scene.declare(title, audience=GM_ONLY)
        scene.now = cast.with_members(scene.now, members)
        for key, npc in sheets.items():
            if key in scene.now.characters:
                raise StaleError(f"{members[key].name} is on the table. Edit their sheet there.")
            scene.now = cast.with_sheet(scene.now, key, npc)

    return Action("add-cast", "Add to the cast", perform, By.TABLE)


def forgetting(keys: Collection[str]) -> Action:
    def perform(scene: TableScene) -> None:
        scene.declare("Some of the cast are deleted for good", audience=GM_ONLY)
        world, draft = scene.world, scene.edit_world()
        draft.cast = {key: each for key, each in world.cast.items() if key not in keys}
        draft.removed = {key: each for key, each in world.removed.items() if key not in keys}

    return Action("forget-cast", "Delete from the cast", perform, By.TABLE)


def _waiting(world: Any, _actor: object = None) -> dict[str, str]:
    return {key: each.name for key, each in world.cast.items() if key in world.removed and not each.binned}


@action("bring-on", "Bring on one of the cast", by=By.TABLE, group="NPCs", offered=_waiting)
def bring_on(scene: TableScene) -> None:
    key = scene.ask.aimed("member", "Who", _waiting(scene.world))
    hidden = scene.ask.switch("hidden", "Hidden from the players for now")
    scene.ask.note("They come as they left, with their wounds and their gear.")
    sheet = cast.sheet_of(scene.world, key)
    scene.declare(f"Enter {sheet.name}", about=[sheet], audience=GM_ONLY if hidden else EVERYONE)
    enter(scene, key, hidden=hidden)


def enter(scene: TableScene, key: str, *, hidden: bool) -> Character:
    scene.now = cast.with_members(scene.now, {key: cast.member_of(scene.now, key)})
    kept = scene.now.removed[key]
    come_back(scene, replace(kept, characters=tuple(replace(each, hidden=hidden) for each in kept.characters)))
    arrival: Character = scene.now.characters[key]
    return arrival


def _follow(scene: TableScene, sheet: Character, old: Member, new: Member) -> None:
    """A name or a portrait that the sheet was given at the table, as a disguise, stays."""
    changed = replace(sheet, stance=new.stance)
    if old.met and not new.met:
        changed = replace(changed, stem=sheet.name)
    if sheet.name == old.name:
        changed = replace(changed, name=new.name, stem=changed.stem and new.name)
    if sheet.portrait == old.portrait:
        changed = replace(changed, portrait=new.portrait)
    if kept := scene.now.removed.get(sheet.id):
        theirs = (replace(each, stance=new.stance) for each in kept.characters[1:])
        scene.edit_world().removed = {
            **scene.now.removed,
            sheet.id: replace(kept, characters=(changed, *theirs)),
        }
        return
    scene.put(changed)
    for each in scene.everyone():
        if each.owner == sheet.id:
            scene.edit(each).stance = new.stance
