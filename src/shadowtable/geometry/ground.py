"""What is seen of a layout, and what can be told of it from the ground that has been explored."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, log2
from typing import Any

import shapely

from shadowtable.geometry import plots
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.plots import GRAIN, Explored, polygons
from shadowtable.geometry.shapes import Obstacle, Point
from shadowtable.geometry.tracing import TOUCH, Paths, Plot, Tracer, rings
from shadowtable.geometry.veil import NO_VEIL, Swath, Veil

PLOT = 16  # Metres a side, and as many to a map's side before they grow.

Outlines = Sequence[tuple[bool, Sequence[tuple[float, float]]]]
"""For each ring, whether it is no hole, and its corners."""


@lru_cache(maxsize=16)
def atlas(layout: Layout) -> "Atlas":
    return Atlas(layout)


class Atlas:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.side = PLOT * 2 ** max(0, ceil(log2(max(layout.width, layout.height) / PLOT**2)))
        self._whole = shapely.box(0, 0, layout.width, layout.height)
        self._doors = shapely.STRtree([shapely.LineString((each[:2], each[2:])) for each in layout.doors])
        self._trace = Tracer(layout).trace
        self.shut_doors = lru_cache(maxsize=1)(self._shut_doors)
        self.sight = lru_cache(maxsize=64)(self._sight)
        self._seen = lru_cache(maxsize=64)(self._seen_by_plot)
        self._ajar = lru_cache(maxsize=64)(self._find_ajar)

    def seeing(self, explored: Explored, eyes: Iterable[Point], opened: frozenset[int], veil: Veil) -> Explored:
        for eye in eyes:
            explored = plots.adding(explored, self._seen(eye, opened, veil))
        return explored

    def marking(self, explored: Explored, swath: Swath) -> Explored:
        box = shapely.box(*swath.box[:4])
        if swath.revealed:
            return plots.adding(explored, plots.parcelled(box & self._whole, self.side))
        return plots.without(explored, box)

    def covered(self, swaths: tuple[Swath, ...]) -> Paths:
        return rings(_by_hand(swaths)[1])

    def plot(self, explored: str) -> Plot:
        return self._trace(explored).plot

    def known_doors(self, explored: Explored) -> set[int]:
        return {door for plot in explored.values() for door, _piece in self._trace(plot).doors}

    def glances(self, start: Point, end: Point, within: float, opened: frozenset[int]) -> bool:
        """Whether some spot so near to the end is in sight of both."""
        both = self.sight(start, opened, NO_VEIL) & self.sight(end, opened, NO_VEIL)
        return not (both & shapely.Point(end).buffer(within)).buffer(-TOUCH).is_empty

    def outlines(self, explored: Explored, window: Obstacle, margin: float) -> Outlines:
        """Of the ground in a window that is this far from any fog."""
        wider = shapely.box(*window[:4]).buffer(2 * margin + TOUCH, join_style="mitre")
        near = (each for _key, each in sorted(explored.items()) if wider.intersects(plots.read(each)))
        return _outlines(tuple(near), wider, margin)

    def sight_rings(self, eye: Point, opened: frozenset[int], veil: Veil) -> Paths:
        return rings(self.sight(eye, opened, veil))

    def cloud(
        self, centre: Point, radius: float, opened: frozenset[int], eyes: Sequence[Point] | None, veil: Veil
    ) -> Paths:
        """As far as walls let it spread. With `eyes`, only what they see of it."""
        spread = shapely.Point(centre).buffer(radius) & self.sight(centre, opened, NO_VEIL)
        if eyes is not None:
            spread &= shapely.union_all([self.sight(eye, opened, veil) for eye in eyes])
        return rings(spread)

    def _shut_doors(
        self, explored: tuple[str, ...], eyes: tuple[Point, ...], opened: frozenset[int], veil: Veil
    ) -> Paths:
        """One that is out of sight looks shut, as the party cannot know who has opened it since."""
        ajar = {door for eye in eyes for door in self._ajar(eye, opened, veil)}
        return sorted(piece for plot in explored for door, piece in self._trace(plot).doors if door not in ajar)

    def _find_ajar(self, eye: Point, opened: frozenset[int], veil: Veil) -> frozenset[int]:
        return opened.intersection(self._doors.query(self.sight(eye, opened, veil), "dwithin", TOUCH).tolist())

    def _sight(self, eye: Point, opened: frozenset[int], veil: Veil) -> Any:
        corners = self.layout.visible_from(eye, opened)
        seen = shapely.make_valid(shapely.polygons(corners) if len(corners) > 2 else shapely.Polygon())
        if veil != NO_VEIL:
            seen = polygons(seen) & self._unveiled(eye, veil)
        # How a straight wall is pieced together would tell where the rooms behind it begin.
        return shapely.set_precision(polygons(seen.simplify(0.001)), GRAIN)

    def _unveiled(self, eye: Point, veil: Veil) -> Any:
        revealed, covered = _by_hand(veil.swaths)
        if veil.near is None:
            return self._whole - covered
        return (shapely.Point(eye).buffer(veil.near, quad_segs=6) | revealed) - covered

    def _seen_by_plot(self, eye: Point, opened: frozenset[int], veil: Veil) -> Explored:
        return plots.parcelled(self.sight(eye, opened, veil), self.side)


@lru_cache(maxsize=128)
def _outlines(explored: tuple[str, ...], within: Any, margin: float) -> Outlines:
    """Every phone asks for the same."""
    known = shapely.union_all(list(map(plots.read, explored))) & within
    clear = polygons(known.buffer(-margin - TOUCH, join_style="mitre"))
    outermost_first = sorted(clear.geoms, key=lambda each: -shapely.Polygon(each.exterior).area)
    return [
        (not at, list(ring.coords))
        for each in outermost_first
        for at, ring in enumerate([each.exterior, *each.interiors])
    ]


@lru_cache(maxsize=16)
def _by_hand(swaths: tuple[Swath, ...]) -> tuple[Any, Any]:
    """The ground that is revealed, and that which is covered."""
    shown = covered = shapely.Polygon()
    for corners, revealed in swaths:
        box = shapely.box(*corners[:4])
        shown, covered = (shown | box, covered - box) if revealed else (shown - box, covered | box)
    return shown, covered
