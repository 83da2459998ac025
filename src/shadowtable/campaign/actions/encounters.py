"""NPCs in groups, on the table or saved for later."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from shadowtable.campaign.actions import maps
from shadowtable.campaign.actions.cast import ask_stance
from shadowtable.campaign.arrivals import shown_if_seen, tell_new_names
from shadowtable.campaign.lineup import at_the_table, everyone_on
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Action, Actions, By
from shadowtable.engine.model import names
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, in_sight
from shadowtable.engine.model.world import Character, Encounter, Stance, Values, World
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import InputError

MAX_GROUP = 30
MAX_ENCOUNTERS = 1000
MAX_TITLE = 120  # Of a scene.
UNTIL_SEEN = "Those who arrive out of the party's sight are hidden until they come into view."

action = Actions()


@action("add-npcs", "Add NPCs", by=By.TABLE, group="Toolbar")
def add_npcs(scene: TableScene) -> None:
    ask, saved = scene.ask, scene.world.encounters
    npc = ask.newcomer = scene.ruleset.cast.opponent(ask, scene.world)
    count = ask.number("count", "How many", 1, MAX_GROUP, 1)
    places = {"table": "On the table", "hidden": "On the table, hidden", "new": "Save as a new encounter"}
    where = ask.one("where", "Where", places | {key: f"Add to {each.name}" for key, each in saved.items()})
    ask.note(UNTIL_SEEN if where == "table" and scene.world.map else "")
    group = [replace(npc, npc=True, stem=npc.name, stance=ask_stance(ask))] * count
    what = f"{count} × {npc.name}" if count > 1 else npc.name
    if where == "table" and scene.world.map:  # A count would take in the unseen.
        scene.declare("New arrivals")
        _announce(scene, bring_on(scene, group, hidden=False))
        return
    if where in ("table", "hidden"):
        hidden = where == "hidden"
        scene.declare(f"Enter {what}", audience=GM_ONLY if hidden else EVERYONE)
        bring_on(scene, group, hidden=hidden)
        return
    encounter = saved.get(where) or Encounter(ask.name("encounter", "Encounter name", "Ambush"))
    scene.declare(f"{encounter.name} gains {what}", audience=GM_ONLY)
    _save(scene, {where if where in saved else scene.new_id(): _gaining(encounter, group)})


@action("add-opposition", "Add to the scene", by=By.TABLE)
def add_opposition(scene: TableScene) -> None:
    """A scene that has no opposition yet has no encounter either."""
    ask = scene.ask
    key, title = ask.fixed("scene"), ask.fixed("title")
    npc = ask.newcomer = scene.ruleset.cast.opponent(ask, scene.world)
    count = ask.number("count", "How many", 1, MAX_GROUP, 1)
    group = [replace(npc, npc=True, stem=npc.name, stance=ask_stance(ask))] * count
    ask.want(re.fullmatch(r"[\w-]{1,40}", key) and 0 < len(title) <= MAX_TITLE, "Open a scene in Prep first.")
    encounter = scene.world.encounters.get(key) or Encounter(title)
    scene.declare(f"{encounter.name} gains {len(group)} × {npc.name}", audience=GM_ONLY)
    _save(scene, {key: _gaining(encounter, group)})


@action("place-encounter", "Put on the table", by=By.TABLE)
def place_encounter(scene: TableScene) -> None:
    encounter = scene.world.encounters[_which(scene)]
    hidden = scene.ask.switch("hidden", "Hidden from the players for now")
    scene.ask.note(UNTIL_SEEN if (encounter.site or scene.world.map) and not hidden else "")
    # An encounter's name is the GM's own note, so the log names only those in it.
    scene.declare("New arrivals")
    maps.lay_out(scene, encounter)
    _announce(scene, bring_on(scene, encounter.members, hidden=hidden))


def _mapped(world: World, _actor: object = None) -> dict[str, str]:
    return {key: each.name for key, each in world.encounters.items() if each.site}


@action("use-map", "Put a map on the table", by=By.TABLE, group="Fight", offered=_mapped)
def use_map(scene: TableScene) -> None:
    key = scene.ask.one("encounter", "The map of", _mapped(scene.world))
    encounter = scene.world.encounters[key]
    waiting = encounter.npcs and key not in scene.world.played
    manned = waiting and scene.ask.switch("opposition", "Its opposition comes too")
    footing, shelved = scene.ruleset.combat.footing, scene.world.shelved.get(encounter.site.key)
    placed, present = maps.placed_on(scene.world, encounter.site), at_the_table(footing, scene.world, key)
    scene.ask.note("It comes back as it was left." if shelved else "")
    if unplaced := [npc.name for who, (npc, _place) in present.items() if who not in placed]:
        scene.ask.note(
            f"Not placed on it yet: {listed(unplaced)}. To choose where, edit the map in Prep first."
        )
    scene.declare("New arrivals" if manned else "A map is laid out", audience=EVERYONE if manned else GM_ONLY)
    maps.put(scene, encounter.site)
    if manned:
        standing = everyone_on(footing, scene.world, key)  # As the editor shows them.
        npcs = [
            each if each.side is Stance.ALLY else replace(each, post=standing[str(at)][1])
            for at, each in enumerate(encounter.members)
        ]
        _announce(scene, bring_on(scene, npcs, hidden=False))
        scene.edit_world().played = (*scene.world.played, key)


@action("edit-encounter", "Edit encounter", by=By.TABLE)
def edit_encounter(scene: TableScene) -> None:
    key, saved = _which(scene), dict(scene.world.encounters)
    name = scene.ask.name("name", "Name", saved[key].name)
    members = {str(index): npc.name for index, npc in enumerate(saved[key].npcs)}
    kept = scene.ask.many("keep", "Who stays in it", members, members)
    scene.ask.note("With nobody ticked, the encounter is deleted.")
    scene.declare(f"{name} is {'changed' if kept else 'deleted'}", audience=GM_ONLY)
    saved[key] = replace(saved[key], name=name, npcs=tuple(saved[key].npcs[int(index)] for index in kept))
    scene.edit_world().encounters = {
        key: encounter for key, encounter in saved.items() if encounter.npcs or encounter.site
    }


def setting_ground(key: str, ground: Values, per_blast: int) -> Action:
    """The action that stores what the GM chose on the simulation page."""

    def perform(scene: TableScene) -> None:
        saved = scene.world.encounters
        if key not in saved:
            raise InputError("Only a saved encounter can keep its ground.")
        scene.declare(f"{saved[key].name} has new ground", audience=GM_ONLY)
        scene.edit_world().encounters = {**saved, key: replace(saved[key], ground=ground, per_blast=per_blast)}

    return Action("set-ground", "Keep the ground", perform, By.TABLE)


def replacing(title: str, encounters: Mapping[str, Encounter[Any] | None]) -> Action:
    """The action that saves these encounters, and deletes those that are None."""

    def perform(scene: TableScene) -> None:
        scene.declare(title, audience=GM_ONLY)
        _save(scene, encounters)

    return Action("save-encounters", "Save the opposition", perform, By.TABLE)


def check_room(world: World, encounters: Mapping[str, Encounter[Any] | None]) -> None:
    crowded = any(each and len(each.npcs) > stage.MAX_CHARACTERS for each in encounters.values())
    if crowded or len({*world.encounters, *encounters}) > MAX_ENCOUNTERS:
        raise InputError(
            f"A campaign keeps {MAX_ENCOUNTERS:,} encounters of up to {stage.MAX_CHARACTERS} NPCs each."
        )


def bring_on(scene: TableScene, npcs: Sequence[Character], *, hidden: bool) -> list[Any]:
    """All but the neutral join the fight, if there is one. A map hides those who are out of sight."""
    taken = [each.name for each in scene.now.characters.values()] if hidden else names.met(scene.now)
    arrivals = [stage.arrive(scene, replace(npc, hidden=hidden)) for npc in _named(npcs, taken)]
    # The GM knows those of a map by the names that they had in its editor.
    known_as = {each.id: npc.name for each, npc in zip(arrivals, npcs, strict=True) if npc.post}
    if hidden:
        tell_new_names(scene, known_as)
    elif arrivals and scene.now.map:
        for each, npc in zip(arrivals, npcs, strict=True):
            scene.edit(each).stem = npc.stem or npc.name  # Numbered anew, as they are met.
        shown_if_seen(scene, [each.id for each in arrivals], known_as)
        arrivals = [scene.current(each) for each in arrivals]
    if scene.now.fight:
        scene.schedule(
            "initiative", who=",".join(each.id for each in arrivals if each.side is not Stance.NEUTRAL)
        )
    return arrivals


def _announce(scene: TableScene, arrivals: Sequence[Character]) -> None:
    if seen := in_sight(arrivals):
        scene.say(f"Enter {listed(each.name for each in seen)}.", *seen)
    else:
        scene.audience = GM_ONLY
    if unseen := [each for each in arrivals if each.hidden]:
        scene.say(f"Waiting unseen: {listed(each.name for each in unseen)}.", *unseen)


def _save(scene: TableScene, encounters: Mapping[str, Encounter[Any] | None]) -> None:
    check_room(scene.now, encounters)
    everything = {**scene.now.encounters, **encounters}
    scene.edit_world().encounters = {
        key: each for key, each in everything.items() if each and (each.npcs or each.site)
    }


def _gaining(encounter: Encounter[Any], group: Sequence[Character]) -> Encounter[Any]:
    return replace(encounter, npcs=(*encounter.npcs, *_named(group, (each.name for each in encounter.npcs))))


def _named(npcs: Sequence[Character], taken: Iterable[str]) -> list[Character]:
    free = names.numbered([each.stem or each.name for each in npcs], taken)
    return [replace(each, name=name) for each, name in zip(npcs, free, strict=True)]


def _which(scene: TableScene) -> str:
    return scene.ask.one(
        "encounter", "Encounter", {key: each.name for key, each in scene.world.encounters.items()}
    )
