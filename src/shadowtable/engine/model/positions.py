"""What the map tells the rules: distance, cover and sight."""

from collections.abc import Iterable
from math import dist

from shadowtable.engine.model.world import C, Character, World
from shadowtable.geometry.shapes import Cover, Point, Sightline
from shadowtable.geometry.veil import NO_VEIL

OUT_OF_SIGHT = Sightline(10_000, Cover.HIGH, False)  # The line to someone whose place is not known.


def place_of(world: World, character: Character) -> Point | None:
    return world.map.places.get(character.id) if world.map else None


def between(world: World, one: Character, other: Character) -> Sightline | None:
    """None where the map has no say: there is none, or the first of them is not on it."""
    return None if world.map is None else to_point(world, one, world.map.places.get(other.id), other.npc)


def to_point(world: World, one: Character, point: Point | None, fogged: bool = True) -> Sightline | None:
    """If it is `fogged`, the party has no line to ground that the GM keeps from them."""
    if not (world.map and world.layout and (eye := world.map.places.get(one.id))):
        return None
    if not point:
        return OUT_OF_SIGHT
    line = world.layout.sightline(eye, point, world.map.opened)
    if world.map.veil is not NO_VEIL and fogged and not one.npc and not in_sight(world, point):
        return Sightline(line.metres, Cover.HIGH, False)
    return line


def screened(world: World, one: Character, other: Character) -> bool:
    """Whether the map hides the other from them."""
    line = world.map and between(world, one, other)
    return bool(line and not line.clear)


def arms_length(world: World) -> float:
    """How far a blow or a touch reaches on the map."""
    assert world.map
    return world.map.reach


def in_reach(world: World, one: Character, other: Character, further: float = 0) -> bool:
    """Of a blow, which a long weapon carries `further`. Without a map, anyone is."""
    if not (world.map and world.layout and (here := world.map.places.get(one.id))):
        return True
    there = world.map.places.get(other.id)
    near = there and dist(here, there) <= world.map.reach + further
    return bool(there and near and world.layout.sees(here, there, world.map.opened))


def within_touch(world: World, helper: Character, among: Iterable[C]) -> list[C]:
    """Those to whom they can give a hand. Outside a fight that is all, as walking over costs nothing."""
    if not (world.map and world.fighting(helper) and (here := world.map.places.get(helper.id))):
        return list(among)
    layout, table = world.layout, world.map
    return [
        each
        for each in among
        if (there := table.places.get(each.id)) and dist(here, there) <= table.reach
        if not layout or layout.sees(here, there, table.opened)
    ]


def short_of_walls(world: World, start: Point, end: Point) -> Point:
    """Where something that is sent straight at `end` comes to rest."""
    assert world.layout and world.map
    # Rounded first too, or it could be rounded onto a wall that it only came very near to.
    return world.layout.as_far_as(start, end.rounded(), world.map.opened).rounded()


def standing_room(world: World, start: Point, end: Point) -> Point:
    """The same for a character, who also stops short of high cover."""
    assert world.layout
    return world.layout.short_of_high_cover(start, short_of_walls(world, start, end))


def eyes(world: World) -> list[Point]:
    """Where the party sees from: its members, and their drones and spirits."""
    places = world.map.places if world.map else {}
    return [places[key] for key, each in world.characters.items() if not each.npc and key in places]


def in_sight(world: World, point: Point) -> bool:
    """Of the party."""
    return _seen_by(world, eyes(world), point)


def out_of_sight(world: World, who: Character) -> bool:
    """Whether it is an NPC on the map whom nobody of the party can see."""
    place = place_of(world, who)
    return bool(who.npc and place and not in_sight(world, place))


def unwatched(world: World, who: Character) -> bool:
    """Whether what they do now goes unseen by the party."""
    return who.hidden or out_of_sight(world, who)


def in_view(world: World, among: Iterable[C]) -> list[C]:
    """Those of them who stand where the party can see, hidden or not."""
    layout, table, party = world.layout, world.map, eyes(world)
    if not (layout and table):
        return []
    return [
        each
        for each in among
        if (place := table.places.get(each.id)) and (not each.npc or _seen_by(world, party, place))
    ]


def _seen_by(world: World, party: Iterable[Point], point: Point) -> bool:
    layout, table = world.layout, world.map
    assert layout and table
    return any(table.veil.lets_see(eye, point) and layout.sees(eye, point, table.opened) for eye in party)
