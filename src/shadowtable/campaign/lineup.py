"""Where NPCs will stand on a map that players have yet to be shown."""

from collections.abc import Collection
from dataclasses import replace
from math import dist
from typing import Any

from shadowtable.campaign import tokens
from shadowtable.campaign.actions.maps import with_map
from shadowtable.campaign.cast import sheets_in
from shadowtable.engine.model.world import Character, Stance, World
from shadowtable.engine.system.parts import Footing
from shadowtable.geometry.shapes import Point

Standing = dict[str, tuple[Character, Point]]


def unshown(world: World) -> dict[str, str]:
    """The scenes whose map is for now, and is not on the table: one made there, and the one being played."""
    return {
        key: each.name
        for key, each in world.encounters.items()
        if each.site and not (world.map and world.map.key == each.site.key)
        if each.improvised or (world.staged and world.staged.key == key)
    }


def everyone_on(footing: Footing[Any, Any], world: World, scene: str) -> Standing:
    """The scene's `lineup`, unless it has come on already, and those who are `at_the_table`."""
    return with_lineup(world, scene, at_the_table(footing, world, scene))


def with_lineup(world: World, scene: str, present: Standing) -> Standing:
    own = lineup(world, scene, [place for _npc, place in present.values()])
    if scene in world.played and scene in unshown(world):
        own = {who: each for who, each in own.items() if who in world.cast}
    return own | present


def at_the_table(footing: Footing[Any, Any], world: World, scene: str) -> Standing:
    """By id, the NPCs who would come along if the scene's map were put on the table now."""
    site = world.encounters[scene].site
    assert site
    if world.map and world.map.key == site.key:
        return {}
    laid = tokens.settled(footing, with_map(world, site)).map
    assert laid
    npcs = (each for each in world.characters.values() if each.npc and each.id in laid.places)
    return {each.id: (each, laid.places[each.id]) for each in npcs if footing.rides_in(each) not in laid.places}


def lineup(world: World, scene: str, beside: Collection[Point] = ()) -> Standing:
    """A scene's NPCs by their number, and its cast by key. Those without a post stand across from the party."""
    encounter = world.encounters[scene]
    site, npcs = encounter.site, {str(at): each for at, each in enumerate(encounter.npcs)}
    assert site
    layout = site.layout
    npcs |= {each.id: replace(each, post=site.posts.get(each.id)) for each in sheets_in(world, scene)}
    across = Point(
        *((x // layout.square + 0.5) * layout.square for x in (layout.width * 0.8, layout.height / 2))
    )
    reserved, taken = {site.entrance, *(each.post for each in npcs.values())}, set[Point]()
    standing = {}
    for who, npc in npcs.items():
        near = npc.post or (site.entrance if npc.side is Stance.ALLY else across)
        free = (spot for spot in layout.spots_around(near) if spot not in reserved and spot not in taken)
        free = (spot for spot in free if all(dist(spot, each) >= min(2, layout.square) for each in beside))
        # A copy of an NPC has the same post.
        post = npc.post if npc.post and npc.post not in taken else next(free, near)
        standing[who] = npc, post
        taken.add(post)
    return standing
