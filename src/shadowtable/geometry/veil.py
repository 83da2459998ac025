"""What keeps the party from seeing, besides walls."""

from math import dist
from typing import NamedTuple

from shadowtable.geometry.shapes import Obstacle, Point


class Swath(NamedTuple):
    """A box of ground that the GM has revealed or covered."""

    box: Obstacle
    revealed: bool


class Veil(NamedTuple):
    near: float | None = None  # How far an eye sees of ground that is in no swath. None is however far.
    swaths: tuple[Swath, ...] = ()  # The later lies over the earlier.

    def covers(self, point: Point) -> bool:
        return self._revealed(point) is False

    def lets_see(self, eye: Point, point: Point) -> bool:
        revealed = self._revealed(point)
        return (self.near is None or dist(eye, point) <= self.near) if revealed is None else revealed

    def _revealed(self, point: Point) -> bool | None:
        return next((each.revealed for each in reversed(self.swaths) if each.box.holds(point)), None)


NO_VEIL = Veil()


def overlaid(swaths: tuple[Swath, ...], new: Swath) -> tuple[Swath, ...]:
    """Without those of which nothing shows any more."""
    box = new.box
    showing = (x for x in swaths if not (box.holds(Point(*x.box[:2])) and box.holds(Point(*x.box[2:4]))))
    return (*showing, new)
