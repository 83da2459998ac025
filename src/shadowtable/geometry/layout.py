"""A floor plan, and the questions that it answers."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, product
from math import dist, isfinite
from typing import TYPE_CHECKING

from shadowtable.errors import InputError
from shadowtable.geometry.shapes import Obstacle, Point, Segment, Sightline

if TYPE_CHECKING:
    from shadowtable.geometry.ground import Atlas
    from shadowtable.geometry.survey import Survey

MAX_SHAPES = 20_000
MAX_METRES = 5_000
BOUNCE = 3  # Metres that something thrown through an opening can go round its corner.
BACKSTEP = 0.25
ON_A_WALL = 0.15  # About half as thick as one is drawn.
ALL_SHUT = frozenset[int]()
_AROUND = sorted(product(range(-6, 7), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)


@dataclass(frozen=True)
class Layout:
    """It never changes. Which doors are `opened`, by their index, is given with each question."""

    width: float
    height: float
    square: float = 1.5
    walls: tuple[Segment, ...] = ()
    doors: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()  # They stop movement, but not sight.
    obstacles: tuple[Obstacle, ...] = ()

    def __post_init__(self) -> None:
        if not all(0 < side <= MAX_METRES for side in (self.width, self.height, self.square)):
            raise InputError(f"A map and its squares measure more than 0 and at most {MAX_METRES:,} m a side.")
        shapes = (*self.walls, *self.doors, *self.windows, *self.obstacles)
        if len(shapes) > MAX_SHAPES:
            raise InputError(f"A map has at most {MAX_SHAPES:,} walls, doors, windows and pieces of cover.")
        if not all(map(isfinite, chain.from_iterable(shapes))):
            raise InputError("A wall, door, window or piece of cover has a position that is not a number.")

    def holds(self, point: Point) -> bool:
        return 0 < point.x < self.width and 0 < point.y < self.height

    def sees(self, eye: Point, point: Point, opened: Set[int] = ALL_SHUT) -> bool:
        return self._survey.sees(eye, point, opened)

    def sightline(self, eye: Point, target: Point, opened: frozenset[int] = ALL_SHUT) -> Sightline:
        return self._survey.sightline(eye, target, opened)

    def stops(self, start: Point, end: Point, opened: Set[int] = ALL_SHUT) -> bool:
        """Whether a straight move is barred."""
        between = self._survey.crossing(start, end)
        return between.wall or between.window or not (between.doors <= opened and self.holds(end))

    def has_way(self, start: Point, end: Point, opened: frozenset[int] = ALL_SHUT) -> bool:
        """For a throw: straight over any cover, or through an opening and a little round its corner."""
        return self.holds(end) and (
            self.sees(start, end, opened) or self.atlas.glances(start, end, BOUNCE, opened)
        )

    def doors_between(self, start: Point, end: Point) -> frozenset[int]:
        return self._survey.crossing(start, end).doors

    def as_far_as(self, start: Point, end: Point, opened: Set[int] = ALL_SHUT) -> Point:
        """Where something that is sent straight at `end` comes to rest: there, or just short of a wall."""
        if not self.stops(start, end, opened):
            return end
        free, barred = 0.0, dist(start, end)
        while barred - free > 0.05:
            middle = (free + barred) / 2
            stopped = self.stops(start, start.towards(end, middle), opened)
            free, barred = (free, middle) if stopped else (middle, barred)
        return start.towards(end, max(0, free - 0.2))

    def clear_of_walls(self, start: Point, end: Point, opened: Set[int] = ALL_SHUT) -> Point:
        """Where something put down on a wall comes to rest: beside it, on the side that it came from."""
        if not (under := self._survey.lines_near(end, ON_A_WALL, opened)):
            return end
        for x, y in _AROUND:
            spot = Point(end.x + x * ON_A_WALL, end.y + y * ON_A_WALL).rounded()
            same_side = all(each.side_of(start) * each.side_of(spot) >= 0 for each in under)
            if same_side and self.holds(spot) and not self._survey.lines_near(spot, 1.5 * ON_A_WALL, opened):
                return spot
        return start

    def short_of_high_cover(self, start: Point, end: Point) -> Point:
        """Where a straight move stops, as nobody stands inside a crate. With no room, that is its start."""
        crossed = self._survey.crossing(start, end).obstacles
        solid = [each for index in crossed if (each := self.obstacles[index]).high]
        rest, metres = end, dist(start, end)
        while any(each.holds(rest) for each in solid):
            if (metres := metres - BACKSTEP) < BACKSTEP:
                return start
            rest = start.towards(end, metres).rounded()
        return rest

    def path(self, start: Point, end: Point) -> Sequence[Point]:
        """The end of each straight leg, for someone who opens doors on the way. Empty if there is no way."""
        return self._survey.path(start, end)

    def approach(self, start: Point, quarry: Point, within: float, opened: frozenset[int]) -> Sequence[Point]:
        """As much of the path as brings the quarry into sight within so many metres."""
        return self._survey.approach(start, quarry, within, opened)

    def shelters(self, start: Point, threat: Point, within: float, opened: frozenset[int]) -> Sequence[Point]:
        """The nearest few places in a straight move that have cover from the threat, and a view of it."""
        return self._survey.shelters(start, threat, within, opened)

    def visible_from(self, eye: Point, opened: frozenset[int] = ALL_SHUT) -> Sequence[Point]:
        """The corners of the polygon that can be seen, in order."""
        return self._survey.visible_from(eye, opened)

    def spots_around(self, centre: Point) -> Iterator[Point]:
        """Places to stand in the same room, a square apart, from the centre outwards and the rim last."""
        step = min(2, max(1, self.square))
        inland = Obstacle(step, step, self.width - step, self.height - step)
        first, *others = (Point(centre.x + x * step, centre.y + y * step).rounded() for x, y in _AROUND)
        for spot in (first, *sorted(others, key=inland.holds, reverse=True)):
            if not (self.stops(centre, spot) or self._survey.crossing(spot, spot).obstacles):
                yield spot

    @cached_property
    def atlas(self) -> "Atlas":
        """It stays with the layout, however many tables have a map."""
        from shadowtable.geometry.ground import atlas  # With shapely, which a table without a map never loads.

        return atlas(self)

    @cached_property
    def _survey(self) -> "Survey":
        return _surveyed(self)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in ("atlas", "_survey")}


@lru_cache(maxsize=16)
def _surveyed(layout: Layout) -> "Survey":
    """Equal layouts share one, so reading a game back from its document surveys nothing anew."""
    from shadowtable.geometry.survey import Survey  # With shapely and numpy, which are slow to load.

    return Survey(layout)
