"""Playing a scene: all that the GM has prepared for it comes onto the table at once."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any, NamedTuple

from shadowtable.campaign import cast
from shadowtable.campaign.actions import actions_of, maps, members
from shadowtable.campaign.actions.clearing import NOTHING, Clearing, clear, on_the_table
from shadowtable.campaign.actions.encounters import bring_on
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Declared
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.model.seats import GM, GM_ONLY
from shadowtable.engine.model.world import Loot, Staged, Values
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset

SCENE, SCENE_ENDS = "Scene: ", "The scene ends"


class Thing(NamedTuple):
    """The answers to the form of an action that is marked `prepared`."""

    key: str
    title: str
    action: str
    values: Values


def preparable(system: str) -> dict[str, Action]:
    """Nodes first, as they are what is prepared most."""
    marked = (each for each in actions_of(system).values() if each.prepared and each.by is By.TABLE)
    return {each.key: each for each in sorted(marked, key=lambda each: "node" not in each.key)}


def playing(
    system: str, key: str, title: str, things: Sequence[Thing], loot: Loot, clearing: Clearing = NOTHING
) -> Action:
    def perform(scene: TableScene) -> None:
        scene.declare(SCENE + title, audience=GM_ONLY)
        clear(scene, clearing)
        own = cast.in_scene(scene.now, key)
        earlier = tuple(each for each in on_the_table(scene.ruleset, scene.now) if each not in own)
        maps.lay_out(scene, encounter := scene.world.encounters.get(key))
        if scene.now.map and not (scene.now.fight or scene.waiting or (encounter and encounter.site)):
            draft = scene.edit_world()
            draft.map = draft.layout = None  # The story has moved on from it.
        waiting = [each for each in own if each in scene.now.removed]
        arrivals = [members.enter(scene, each, hidden=True) for each in waiting]
        if encounter:
            for each in arrivals:
                scene.edit(each).ground = encounter.ground
        if encounter and encounter.npcs:
            arrivals += bring_on(scene, encounter.members, hidden=True)
        if arrivals:
            scene.say(f"Waiting unseen: {listed(each.name for each in arrivals)}.", audience=GM_ONLY)
        _set_up_all(system, scene, things)
        draft = scene.edit_world()
        draft.staged = Staged(key, title, loot, earlier)
        draft.played = tuple(dict.fromkeys((*scene.world.played, key)))

    return Action("play-scene", "Play this scene", perform, By.TABLE)


def ending(clearing: Clearing = NOTHING) -> Action:
    def perform(scene: TableScene) -> None:
        scene.declare(SCENE_ENDS, audience=GM_ONLY)
        clear(scene, clearing)
        scene.edit_world().staged = None

    return Action("end-scene", "End the scene", perform, By.TABLE)


def rehearse(system: str, world: Any, earlier: Sequence[Thing], action: str, form: Form) -> str:
    """Lay a thing's form out as if the earlier ones were there, so that it can name them. Returns its title."""
    world = _bare_stage(system, world)
    for thing in earlier:
        with suppress(InputError):
            world = _set_up(system, world, thing, thing.key, {})
    setting = TableScene("", ruleset(system), world, "", form, Unattended(Random(0)))
    with suppress(Declared):
        _action(system, action).perform(setting)
    if setting.audience != GM_ONLY and setting.title:
        form.note("This is in plain sight: players may notice it as soon as the scene is played.")
    return setting.title


def _bare_stage(system: str, world: Any) -> Any:
    """With just the party, so that what is prepared rests on nothing that may be gone by then."""
    party = {key: each for key, each in world.characters.items() if each.playable}
    return ruleset(system).world(characters=party, house_rules=world.house_rules)


def _set_up_all(system: str, scene: TableScene, things: Sequence[Thing]) -> None:
    """A thing names an earlier one by the key that it had in rehearsal, which may be another on the table."""
    rehearsal, real_keys = _bare_stage(system, scene.now), dict[str, str]()
    for thing in things:
        before = _keys(rehearsal), _keys(scene.now)
        try:
            rehearsal = _set_up(system, rehearsal, thing, thing.key, {})
            scene.now = _set_up(system, scene.now, thing, scene.new_id(), real_keys)
        except InputError as error:
            raise InputError(f"“{thing.title}” cannot be set up. {error} Edit it, or remove it.") from None
        rehearsed, real = (
            [key for key in _keys(world) if key not in known]
            for world, known in zip((rehearsal, scene.now), before, strict=True)
        )
        real_keys.update(zip(rehearsed, real, strict=False))
        scene.say(f"{thing.title}.", audience=GM_ONLY)


def _keys(part: Any) -> dict[str, None]:
    """Of all that a world holds by key, in order. Only a system knows where it keeps its nodes."""
    if isinstance(part, Mapping):
        return dict.fromkeys(part)
    inner = (
        (getattr(part, each.name) for each in fields(part) if each.name != "fight")
        if is_dataclass(part)
        else ()
    )
    return {key: None for each in inner for key in _keys(each)}


def _set_up(system: str, world: Any, thing: Thing, id: str, real_keys: Mapping[str, str]) -> Any:
    values = {
        name: ",".join(real_keys.get(x, x) for x in value.split(",")) for name, value in thing.values.items()
    }
    setting = TableScene(
        id, ruleset(system), world, "", Form(GM, values, showing=False), Unattended(Random(id))
    )
    _action(system, thing.action).perform(setting)
    for arrival in setting.now.characters.values():
        if arrival.npc and not arrival.hidden and arrival.id not in world.characters:
            draft = setting.edit(arrival)
            draft.hidden, draft.stem = True, arrival.name
    return setting.now


def _action(system: str, key: str) -> Action:
    if key not in preparable(system):
        raise InputError("This system has no such thing to prepare.")
    return preparable(system)[key]
