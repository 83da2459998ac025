"""Blasts, sprays and area spells on a map: whom they catch, and where one would pay."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

from shadowtable.engine.model.positions import short_of_walls
from shadowtable.engine.model.world import C, Character, World
from shadowtable.geometry.shapes import Point, Sightline

LINE_WIDTH = 1.5
WORTH_IT = 1.4  # In foes who take all of it.
A_FRIEND = 3  # In foes.


class Area(NamedTuple):
    origin: Point  # Of whoever aims it.
    aim: Point
    size: float = 0  # In metres: a radius, the length of a cone or a line, or the side of a cube.
    shape: str = "radius"
    spared: tuple[str, ...] = ()  # By the GM.

    @property
    def source(self) -> Point:
        """Where it spreads from."""
        return self.origin if self.shape in ("cone", "line") else self.aim

    def covers(self, point: Point) -> bool:
        if self.shape == "radius":
            return dist(point, self.aim) <= self.size
        if self.shape == "cube":
            return max(abs(point.x - self.aim.x), abs(point.y - self.aim.y)) <= self.size / 2
        spot = (complex(*point) - complex(*self.origin)) / self._heading
        width = spot.real if self.shape == "cone" else LINE_WIDTH
        return 0 < spot.real <= self.size and abs(spot.imag) <= width / 2

    def offset_of(self, point: Point) -> complex:
        """In metres from the aim: real is onward, and imaginary to the right."""
        return (complex(*point) - complex(*self.aim)) / self._heading

    def point_at(self, offset: complex) -> Point:
        spot = complex(*self.aim) + offset * self._heading
        return Point(spot.real, spot.imag)

    def scattered(self, world: World, offset: complex) -> "Area":
        """Where it comes to rest, which is never beyond a wall."""
        return self._replace(aim=short_of_walls(world, self.aim, self.point_at(offset)))

    def catches(self, world: World, among: Iterable[C]) -> list[tuple[C, Sightline]]:
        """Those in it whom no wall or shut door shields, nearest first, with the line from its source."""
        layout, table = world.layout, world.map
        assert layout and table
        lines = (
            (each, layout.sightline(self.source, place, table.opened))
            for each in among
            if (place := table.places.get(each.id)) and self.covers(place) and each.id not in self.spared
        )
        return sorted(((each, line) for each, line in lines if line.clear), key=lambda pair: pair[1].metres)

    def holds(self, world: World, among: Iterable[C]) -> list[C]:
        return [each for each, _line in self.catches(world, among)]

    @property
    def _heading(self) -> complex:
        onward = complex(*self.aim) - complex(*self.origin)
        return onward / abs(onward) if onward else 1


class Haze(NamedTuple):
    """Smoke or gas that hangs on the map."""

    name: str
    area: Area | None = None  # Without one, it fills the scene.
    secret: bool = False


def paying(
    world: World,
    thrower: Character,
    foes: Sequence[Character],
    size: float,
    shape: str = "radius",
    *,
    fades: bool = False,
) -> Area | None:
    """For a tactic: aimed at whichever of these foes makes it worth most, if that is enough.

    One that `fades` does less harm towards its edge.
    """
    assert world.map
    places, best, most = world.map.places, None, WORTH_IT
    if len(foes) < 2 or thrower.id not in places:
        return None
    worth = {each.id: -A_FRIEND for each in world.characters.values() if not thrower.opposes(each)}
    worth |= {each.id: 1 for each in foes}
    at_stake = [(world.characters[key], places[key]) for key in worth if key in places]
    for area in (Area(places[thrower.id], places[each.id], size, shape) for each in foes if each.id in places):
        inside = [each for each, place in at_stake if area.covers(place)]
        if len(inside) > 1:
            caught = area.catches(world, inside)
            total = sum(worth[each.id] * (1 - fades * line.metres / size) for each, line in caught)
            best, most = (area, total) if total > most else (best, most)
    return best
