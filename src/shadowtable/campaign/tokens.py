"""What follows on the map from any action: arrivals get a place, and those who come into view are revealed."""

from collections.abc import Container, Iterable, Mapping
from math import dist
from typing import Any

from shadowtable.engine.model import positions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import C, Character, Due, Stance, W, World
from shadowtable.engine.system.parts import Footing
from shadowtable.geometry.shapes import Point

COME_INTO_VIEW = "come-into-view"
ELBOW_ROOM = 0.9


def following(footing: Footing[Any, Any], before: World, now: W) -> W:
    if now.map is None or (now.map is before.map and now.characters is before.characters):
        return now
    now = _placing(before, settled(footing, now))
    noticed = _noticeable(footing, now)
    if noticed and not (before.map and now.map and before.map.key == now.map.key):
        # The GM has not chosen where on a new map those stand who were hidden before it.
        noticed = [key for key in noticed if not _lurked(before, key)]
    elif noticed:
        # Whom the GM hides in plain view, or brings on hidden, stays so until they next come into view.
        known = {*_noticeable(footing, before), *(key for key in noticed if not _lurked(before, key))}
        noticed = [key for key in noticed if key not in known]
    return now.with_due(Due(now.clock, COME_INTO_VIEW, values={"who": ",".join(noticed)})) if noticed else now


def settled(footing: Footing[Any, Any], world: W) -> W:
    """With a token for everyone who has a body and for nobody else, and riders where their vehicle is."""
    assert world.map
    bodies = {key: each for key, each in world.characters.items() if footing.has_token(each)}
    places = {key: place for key, place in world.map.places.items() if key in bodies}
    arrivals = [each for key, each in bodies.items() if key not in places]
    for each in sorted(arrivals, key=lambda each: (each.post is None, each.hidden, each.arrived)):
        places[each.id] = _free_spot(world, each, places)
    places |= {key: places[ride] for key, each in bodies.items() if (ride := footing.rides_in(each)) in places}
    if posted := {each.id: replace(each, post=None) for each in arrivals if each.post}:
        world = replace(world, characters={**world.characters, **posted})
    assert world.map
    return world if places == world.map.places else replace(world, map=replace(world.map, places=places))


def keeping_unknown(footing: Footing[Any, Any], before: World, now: W, placed: Container[str]) -> W:
    """As a map comes on: whom the party could not see, it does not find just where they chance to be put."""
    unseen = (
        each for each in before.characters.values() if each.hidden or positions.out_of_sight(before, each)
    )
    if strays := [each.id for each in unseen if each.id not in placed]:
        now = settled(footing, now)
    exposed = positions.in_view(now, (now.characters[key] for key in strays))
    hidden = {each.id: replace(each, hidden=True) for each in exposed}
    assert now.map
    return replace(now, characters={**now.characters, **hidden}, map=replace(now.map, unplaced=tuple(hidden)))


def _placing(before: World, now: W) -> W:
    """Whoever is moved or revealed has been placed. A new map or a new scale moves nobody."""
    if not (now.map and now.map.unplaced):
        return now
    same_map = before.map and before.map.key == now.map.key and before.layout is now.layout
    was = before.map.places if before.map and same_map else now.map.places
    lurking = (key for key in now.map.unplaced if _lurked(now, key))
    unplaced = tuple(key for key in lurking if was.get(key) == now.map.places.get(key))
    return now if unplaced == now.map.unplaced else replace(now, map=replace(now.map, unplaced=unplaced))


def in_plain_view(footing: Footing[Any, Any], world: World, among: Iterable[C]) -> list[C]:
    """Those whom the party cannot fail to notice."""
    unplaced = world.map.unplaced if world.map else ()
    in_view = (each for each in positions.in_view(world, among) if each.id not in unplaced)
    return [each for each in in_view if not footing.lurks(world, each) and perceived(footing, world, each)]


def perceived(footing: Footing[Any, Any], world: World, who: Character) -> bool:
    """An astral NPC is seen only by those of the party who see the astral."""
    if not (who.npc and footing.astral(who)):
        return True
    seers = (each for each in world.characters.values() if not each.npc and footing.sees_astral(world, each))
    return any((line := positions.between(world, each, who)) and line.clear for each in seers)


def _lurked(world: World, key: str) -> bool:
    return key in world.characters and world.characters[key].hidden


def _noticeable(footing: Footing[Any, Any], world: World) -> list[str]:
    hidden = (each for each in world.characters.values() if each.hidden and not each.sneaking)
    return [each.id for each in in_plain_view(footing, world, hidden)]


def _free_spot(world: World, arrival: Character, places: Mapping[str, Point]) -> Point:
    """Nobody makes way for someone whom players may not know of, as that would give them away."""
    assert world.layout
    known = {
        key: place
        for key, place in places.items()
        if not (other := world.characters[key]).npc or (arrival.npc and (arrival.hidden or not other.hidden))
    }
    wanted = _wanted(world, arrival, known)
    if arrival.post == wanted and wanted not in known.values():
        return wanted
    spots = world.layout.spots_around(wanted)
    return next(
        (spot for spot in spots if all(dist(spot, each) > ELBOW_ROOM for each in known.values())), wanted
    )


def _wanted(world: World, arrival: Character, places: Mapping[str, Point]) -> Point:
    """Their post, or beside their owner, or with their own side, or else across the map from the party."""
    assert world.layout and world.map
    layout, start = world.layout, world.map.start
    if arrival.post and layout.holds(arrival.post):
        return arrival.post
    friends = (place for key, place in places.items() if world.characters[key].stands_with(arrival))
    if beside := places.get(arrival.owner) or next(friends, None):
        return beside
    across = Point(layout.width * (0.8 if start.x <= layout.width / 2 else 0.2), layout.height - start.y)
    return start if arrival.side is Stance.ALLY else across
