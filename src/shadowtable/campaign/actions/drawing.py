"""The GM's work on a map: drawing it, placing people on it, setting its scale, and lifting its fog."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from math import dist
from typing import Any

from shadowtable.campaign.actions import maps
from shadowtable.campaign.actions.encounters import replacing
from shadowtable.campaign.fog import atlas_of, redrawn
from shadowtable.campaign.lengths import SHORTEST, ask_metres, longest
from shadowtable.campaign.lineup import everyone_on
from shadowtable.engine.actions.action import Action, Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.maps import NEAR, Map, Site
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Encounter, Stance, World
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError, StaleError
from shadowtable.geometry import drafting
from shadowtable.geometry.layout import MAX_METRES, Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment
from shadowtable.geometry.veil import Swath, overlaid

PARTY = "party"
NOTHING_EXPLORED: Mapping[str, str] = {}

action = Actions()


def _cover(layout: Layout, stroke: Segment, *, high: bool) -> Layout:
    box = drafting.box(stroke, high=high)
    if min(box.right - box.left, box.bottom - box.top) < SHORTEST:
        raise InputError("Drag from one corner of the cover to the opposite one.")
    return replace(layout, obstacles=(*layout.obstacles, box))


def _walls(layout: Layout, walls: list[Segment]) -> Layout:
    for wall in walls:
        if drafting.length(wall) >= SHORTEST:
            layout = drafting.with_walls(layout, [wall])
    return layout


def _erase(layout: Layout, stroke: Segment, reach: float) -> Layout:
    if drafting.length(stroke):
        return drafting.erased_within(layout, drafting.box(stroke))
    return drafting.erased_at(layout, stroke.middle, reach)


TOOLS: dict[str, tuple[str, Callable[[Layout, Segment, float], Layout]]] = {
    "room": ("A room is drawn", lambda layout, stroke, _: _walls(layout, drafting.sides(stroke))),
    "wall": ("A wall is drawn", lambda layout, stroke, _: _walls(layout, [stroke])),
    "door": ("A door is drawn", lambda layout, *how: drafting.with_opening(layout, "doors", *how)),
    "window": ("A window is drawn", lambda layout, *how: drafting.with_opening(layout, "windows", *how)),
    "low": ("Low cover is drawn", lambda layout, stroke, _: _cover(layout, stroke, high=False)),
    "high": ("High cover is drawn", lambda layout, stroke, _: _cover(layout, stroke, high=True)),
    "erase": ("Part of the map is erased", _erase),
}
"""Each has its title, and is given the stroke and how many metres count as near it."""


def giving(key: str, title: str, site: Site | None, *, improvised: bool = False) -> Action:
    """The action that gives a scene this map, or none. The table keeps its own until the GM shows this one."""

    def perform(scene: TableScene) -> None:
        old = scene.world.encounters.get(key) or Encounter(title, improvised=improvised)
        new = replace(old, site=site, npcs=tuple(replace(each, post=None) for each in old.npcs))
        change = f"New map: {old.name}" if site else f"{old.name} loses its map"
        replacing(change, {key: new}).perform(scene)

    return Action("give-map", "Give the scene a map", perform, By.TABLE)


def _any_map(world: World, _actor: object) -> bool:
    return bool(world.map) or any(each.site for each in world.encounters.values())


@action("draw-on-map", "Draw on the map", by=By.TABLE, offered=_any_map, quiet=True)
def draw_on_map(scene: TableScene) -> None:
    site, ask = _ask_site(scene), scene.ask
    title, draw = TOOLS[tool := ask.one("tool", "Tool", {key: key.capitalize() for key in TOOLS})]
    layout = draw(site.layout, stroke := _ask_stroke(ask, site.layout), _figure(ask, "reach", "0.5"))
    if layout == site.layout:
        raise InputError("That changes nothing. Drag to draw, or tap a wall to put a door or a window in it.")
    scene.declare(title, audience=GM_ONLY)
    were_open = {site.layout.doors[index] for index in site.open_doors if index < len(site.layout.doors)}
    still_open = tuple(index for index, door in enumerate(layout.doors) if door in were_open)
    shown = maps.as_shown(scene.world, site.key)
    if shown and not site.is_open:
        site = replace(site, open_ground=False)  # Or its first wall would show players all the rest.
    _save(scene, replace(site, layout=layout, open_doors=still_open))
    if shown and tool == "room":  # They saw the bare ground, and not into a room.
        inside = Swath(drafting.box(stroke), revealed=False)
        shown = replace(shown, explored=layout.atlas.marking(shown.explored, inside))
    if shown:
        walled = tool in ("wall", "door", "window")
        _remember(scene, site, redrawn(scene.world, shown, site.layout, layout, walled=walled))


@action("place-on-map", "Place on the map", by=By.TABLE, offered=_any_map, quiet=True)
def place_on_map(scene: TableScene) -> None:
    """`who` is the party, or one of `everyone_on` the scene's map."""
    site, who = _ask_site(scene), scene.ask.fixed("who")
    point = Point(_figure(scene.ask, "x"), _figure(scene.ask, "y"))
    if not site.layout.holds(point):
        raise InputError("That point is off the map.")
    world, shelved = scene.world, scene.world.shelved.get(site.key)
    left = shelved.map.places if shelved else {}
    if who == PARTY:
        point = site.layout.clear_of_walls(site.entrance, point)
        scene.declare("The party's start is moved", audience=GM_ONLY)
        if shelved:  # They come back there, and not where they stood.
            others = {key: left[key] for key, each in world.characters.items() if each.npc and key in left}
            _reshelve(scene, site, map=replace(shelved.map, places=others))
        return _save_prepared(scene, replace(site, start=point))
    if shelved and who in left and who in world.characters:
        scene.declare(f"{world.characters[who].name} is placed", audience=GM_ONLY)
        point = site.layout.clear_of_walls(left[who], point)
        unplaced = tuple(each for each in shelved.map.unplaced if each != who)
        return _reshelve(scene, site, map=replace(shelved.map, places={**left, who: point}, unplaced=unplaced))
    for key, encounter in _having(world, site.key).items():
        if who in (standing := everyone_on(scene.ruleset.combat.footing, world, key)):
            # All the others stay where they were shown, but for allies, who keep with the party until placed.
            posts = {
                x: post for x, (npc, post) in standing.items() if x in site.posts or npc.side is not Stance.ALLY
            }
            posts = {x: site.posts.get(x, post) if x in left else post for x, post in posts.items()}
            posts[who] = site.layout.clear_of_walls(standing[who][1], point)
            npcs = tuple(
                replace(each, post=posts.pop(str(at), each.post)) for at, each in enumerate(encounter.npcs)
            )
            unplaced = tuple(x for x in posts if x != who and x not in site.placed)
            placed = replace(encounter, npcs=npcs, site=replace(site, posts=posts, unplaced=unplaced))
            return replacing(f"{standing[who][0].name} is placed", {key: placed}).perform(scene)
    raise StaleError("They are no longer in the scene.")


@action("leave-door", "Leave a door open or shut", by=By.TABLE, offered=_any_map, quiet=True)
def leave_door(scene: TableScene) -> None:
    """How it stands when the scene begins."""
    site, point = _ask_site(scene), Point(_figure(scene.ask, "x"), _figure(scene.ask, "y"))
    if not (doors := site.layout.doors):
        raise StaleError("There is no door there.")
    door = min(range(len(doors)), key=lambda index: dist(point, doors[index].nearest(point)))
    shelved = scene.world.shelved.get(site.key)
    is_open = door in maps.open_doors_of(site, shelved)
    scene.declare(f"A door will stand {'shut' if is_open else 'open'}", audience=GM_ONLY)
    if shelved:
        _reshelve(scene, site, doors=tuple((dict(shelved.doors) | {doors[door]: not is_open}).items()))
    else:
        _save_prepared(scene, replace(site, open_doors=tuple(sorted({*site.open_doors} ^ {door}))))


@action("scale-map", "Set the scale", by=By.TABLE, offered=_any_map, quiet=True)
def scale_map(scene: TableScene) -> None:
    site, ask, unit = _ask_site(scene), scene.ask, scene.world.unit
    if (drawn := drafting.length(_ask_stroke(ask, site.layout))) < SHORTEST:
        raise InputError("Drag over something whose length you know, such as a door or a car.")
    factor = ask_metres(ask, "metres", f"How long is that, in {unit.plural}?", drawn, unit) / drawn
    if max(site.layout.width, site.layout.height) * factor > MAX_METRES:
        raise InputError(f"That would make the map more than {longest(unit)} a side.")
    layout = drafting.scaled(site.layout, factor)
    layout = replace(layout, square=ask_metres(ask, "square", "A square of the grid", site.layout.square, unit))
    ask.note(f"The map will be {unit.length(layout.width)} by {unit.length(layout.height)}.")
    if _is_in_play(scene.world, site):
        if factor < 0.5 and not site.is_open:
            raise InputError(
                "At that scale players would see much more of it. Take the map off the table first."
            )
        ask.warn("It is on the table. The party will forget what it has explored.")
    scene.declare("The map has a new scale", audience=GM_ONLY)

    def moved(point: Any) -> Any:
        return point and Point(point.x * factor, point.y * factor).rounded()

    draft = scene.edit_world()
    draft.encounters = {**scene.world.encounters} | {
        key: replace(each, npcs=tuple(replace(npc, post=moved(npc.post)) for npc in each.npcs))
        for key, each in _having(scene.world, site.key).items()
    }

    def scaled(table: Map) -> Map:
        places = {key: moved(each) for key, each in table.places.items()}
        swaths = (
            x._replace(box=Obstacle(*moved(Point(*x.box[:2])), *moved(Point(*x.box[2:4]))))
            for x in table.swaths
        )
        return replace(table, places=places, swaths=tuple(swaths))

    if _is_in_play(scene.world, site):
        draft.map, draft.layout, draft.explored = scaled(scene.world.map), layout, {}
    elif shelved := scene.world.shelved.get(site.key):
        opened = maps.open_doors_of(site, shelved)
        doors = tuple((door, index in opened) for index, door in enumerate(layout.doors))
        _reshelve(scene, site, map=scaled(shelved.map), explored={}, doors=doors)
    posts = {key: moved(each) for key, each in site.posts.items()}
    _save(scene, replace(site, layout=layout, start=moved(site.start), posts=posts))


@action("fog", "Reveal or cover ground", by=By.TABLE, offered=lambda world, _: world.map, quiet=True)
def fog(scene: TableScene) -> None:
    world, atlas = scene.world, atlas_of(scene.world)
    reveal = scene.ask.one("tool", "What", {"reveal": "Reveal", "cover": "Cover"}) == "reveal"
    area = drafting.box(_ask_stroke(scene.ask, world.layout))
    if min(area.right - area.left, area.bottom - area.top) < SHORTEST:
        raise InputError("Drag from one corner of the ground to the opposite one.")
    scene.declare(f"Ground is {'revealed' if reveal else 'covered'}", audience=GM_ONLY)
    draft, swath = scene.edit_world(), Swath(area, reveal)
    draft.explored = atlas.marking(world.explored, swath)
    draft.map = replace(world.map, swaths=overlaid(world.map.swaths, swath))


@action("open-ground", "Set what the party sees", by=By.TABLE, offered=_any_map)
def open_ground(scene: TableScene) -> None:
    world, site = scene.world, _ask_site(scene)
    is_open = scene.ask.switch("open", "They see all that no wall hides", site.is_open)
    near = f"what you reveal, and {world.unit.length(NEAR)} round each of them"
    scene.ask.note(f"With this off, they see only {near}. Ground that you cover up is hidden either way.")
    scene.declare(f"The party sees {'all that no wall hides' if is_open else near}", audience=GM_ONLY)
    _save(scene, replace(site, open_ground=is_open))
    if _is_in_play(world, site) and world.map.open_ground and not is_open:
        scene.edit_world().explored = reduce(atlas_of(world).marking, world.map.swaths, NOTHING_EXPLORED)
    elif (shelved := world.shelved.get(site.key)) and site.is_open and not is_open:
        revealed = reduce(site.layout.atlas.marking, shelved.map.swaths, NOTHING_EXPLORED)
        _reshelve(scene, site, explored=revealed)


def _ask_site(scene: TableScene) -> Site:
    world = scene.world
    key = scene.ask.fixed("map", world.map.key if world.map else "")
    for encounter in _having(world, key).values():
        assert encounter.site
        return encounter.site
    if world.map and world.map.key == key:  # Its scene has been deleted since.
        return Site(
            key, world.layout, world.map.start, pixels=world.map.pixels, open_ground=world.map.open_ground
        )
    raise StaleError("That map is gone. Open a scene's map in Prep first.")


def _ask_stroke(ask: Form, layout: Layout) -> Segment:
    """What is dragged past the edge ends on it."""
    most = (layout.width, layout.height) * 2
    return Segment(
        *(min(side, max(0, _figure(ask, name))) for name, side in zip(Segment._fields, most, strict=True))
    )


def _figure(ask: Form, name: str, default: str = "") -> float:
    if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{0,20})?", typed := ask.fixed(name, default)):
        raise InputError("Drag or tap on the map.")
    return round(float(typed), 2)


def _having(world: World, site: str) -> dict[str, Encounter[Any]]:
    return {key: each for key, each in world.encounters.items() if each.site and each.site.key == site}


def _is_in_play(world: World, site: Site) -> bool:
    return bool(world.map and world.map.key == site.key)


def _reshelve(scene: TableScene, site: Site, **changes: Any) -> None:
    shelved = scene.now.shelved
    scene.edit_world().shelved = {**shelved, site.key: replace(shelved[site.key], **changes)}


def _remember(scene: TableScene, site: Site, explored: Mapping[str, str]) -> None:
    if _is_in_play(scene.now, site):
        scene.edit_world().explored = explored
    else:
        _reshelve(scene, site, explored=explored)


def _save_prepared(scene: TableScene, site: Site) -> None:
    changed = {key: replace(each, site=site) for key, each in _having(scene.now, site.key).items()}
    scene.edit_world().encounters = {**scene.now.encounters, **changed}


def _save(scene: TableScene, site: Site) -> None:
    """The scene's map and the one on the table stay one."""
    _save_prepared(scene, site)
    if _is_in_play(scene.now, site):
        maps.put(scene, site)
