"""What the map tells the rules: distance, cover and sight."""

from collections.abc import Iterable
from math import dist, inf

from shadowtable.engine.model.world import C, Character, World
from shadowtable.geometry.shapes import Cover, Point, Sightline

OUT_OF_SIGHT = Sightline(inf, Cover.HIGH, False)


def place_of(world: World, character: Character) -> Point | None:
    return world.map.places.get(character.id) if world.map else None


def between(world: World, one: Character, other: Character) -> Sightline | None:
    """None where the map has no say: there is none, or the first of them is not on it."""
    return None if world.map is None else to_point(world, one, world.map.places.get(other.id))


def to_point(world: World, one: Character, point: Point | None) -> Sightline | None:
    if not (world.map and world.layout and (eye := world.map.places.get(one.id))):
        return None
    return world.layout.sightline(eye, point, world.map.opened) if point else OUT_OF_SIGHT


def around(world: World, centre: Point, radius: float, among: Iterable[C]) -> list[tuple[C, float]]:
    """Those within the radius whom no wall or shut door shields, each with their metres from the centre."""
    layout, table = world.layout, world.map
    assert layout and table
    placed = ((each, place) for each in among if (place := table.places.get(each.id)))
    return [
        (each, metres)
        for each, place in placed
        if (metres := dist(centre, place)) <= radius and layout.sees(centre, place, table.opened)
    ]


def eyes(world: World) -> list[Point]:
    """Where the party sees from: its members, and their drones and spirits."""
    places = world.map.places if world.map else {}
    return [places[key] for key, each in world.characters.items() if not each.npc and key in places]


def in_view(world: World, among: Iterable[C]) -> list[C]:
    """Those of them who stand where the party can see, hidden or not."""
    layout, table, party = world.layout, world.map, eyes(world)
    if not (layout and table):
        return []
    return [
        each
        for each in among
        if (place := table.places.get(each.id))
        and (not each.npc or any(layout.sees(eye, place, table.opened) for eye in party))
    ]
