"""Points and lines, in metres from the top left corner, with y growing downwards."""

from enum import IntEnum
from math import dist
from typing import NamedTuple

REACH = 1.45  # Squares: into any that touches one's own.
SHELTER = 2  # Squares, within which cover can shelter someone.


def squares(count: float, side: float) -> float:
    """In metres, for what is near a body. A grid that is tiny or huge does not change how far an arm goes."""
    return count * min(2, max(1.5, side))


class Point(NamedTuple):
    x: float
    y: float

    def towards(self, other: "Point", metres: float) -> "Point":
        """So far along the line to the other, or beyond it."""
        share = metres / (dist(self, other) or 1)
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def rounded(self) -> "Point":
        """To the centimetre."""
        return Point(round(self.x, 2), round(self.y, 2))


class Segment(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float

    @property
    def middle(self) -> Point:
        return Point((self.x1 + self.x2) / 2, (self.y1 + self.y2) / 2)

    def side_of(self, point: Point) -> float:
        """Its sign tells the two sides apart, and it is 0 in line with this."""
        return (self.x2 - self.x1) * (point.y - self.y1) - (self.y2 - self.y1) * (point.x - self.x1)

    def nearest(self, to: Point) -> Point:
        across, down = self.x2 - self.x1, self.y2 - self.y1
        along = ((to.x - self.x1) * across + (to.y - self.y1) * down) / (across**2 + down**2 or 1)
        share = min(1, max(0, along))
        return Point(self.x1 + share * across, self.y1 + share * down)


class Obstacle(NamedTuple):
    """A crate or a car: it gives cover, and can be seen past and climbed over. Nobody stands in a high one."""

    left: float
    top: float
    right: float
    bottom: float
    high: bool = False

    def holds(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.top <= point.y <= self.bottom

    def nearest(self, to: Point) -> Point:
        return Point(min(self.right, max(self.left, to.x)), min(self.bottom, max(self.top, to.y)))


class Cover(IntEnum):
    NONE = 0
    LOW = 1  # Also a window, or the corner of a wall.
    HIGH = 2


class Sightline(NamedTuple):
    """All that the rules know of the ground between two points."""

    metres: float
    cover: Cover  # Of whoever is at its far end.
    clear: bool


class Crossing(NamedTuple):
    """What lies on a line. Doors and obstacles are given by their index in the layout."""

    wall: bool
    window: bool
    doors: frozenset[int]
    obstacles: tuple[int, ...]
