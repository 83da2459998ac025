"""Ground that has been explored, and what can be told of a layout from it.

It is kept by the plot, as WKT, so that a step rewrites only the few plots where it saw something new.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import ceil, floor, log2
from typing import Any, NamedTuple

import numpy as np
import shapely

from shadowtable.geometry.drafting import sides
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment
from shadowtable.geometry.veil import NO_VEIL, Swath, Veil

PLOT = 16  # Metres a side, and as many to a map's side before they grow.
GRAIN = 0.01
TOUCH = 0.02  # A wall is on the very edge of what is seen, give or take the rounding.
STUB = 0.15  # So much of a wall that leads away at a sharp angle can still touch.
SPECK = 0.002  # Square metres that are not worth a patch.

Explored = Mapping[str, str]
Paths = list[list[float]]
"""Each has x, y, x, y and so on. A hole in an area runs the other way round."""


class Plot(NamedTuple):
    ground: Paths
    walls: Paths
    windows: Paths
    doorways: Paths
    edges: Paths  # Of the map.
    low: Paths
    high: Paths
    rims: Paths  # Of that cover.


@lru_cache(maxsize=16)
def atlas(layout: Layout) -> "Atlas":
    return Atlas(layout)


class Atlas:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.side = PLOT * 2 ** max(0, ceil(log2(max(layout.width, layout.height) / PLOT**2)))
        edges = sides(Segment(0, 0, layout.width, layout.height))
        self._walls, self._windows, self._doors, self._edges = map(
            _tree, (layout.walls, layout.windows, layout.doors, edges)
        )
        self._low, self._high = (
            shapely.STRtree([shapely.box(*each[:4]) for each in layout.obstacles if each.high == high])
            for high in (False, True)
        )
        self.plot = lru_cache(maxsize=1024)(self._plot)
        self._doors_on = lru_cache(maxsize=1024)(self._find_doors)
        self.shut_doors = lru_cache(maxsize=1)(self._shut_doors)
        self.sight = lru_cache(maxsize=64)(self._sight)
        self._seen = lru_cache(maxsize=64)(self._seen_by_plot)

    def seeing(self, explored: Explored, eyes: Iterable[Point], opened: frozenset[int], veil: Veil) -> Explored:
        for eye in eyes:
            explored = _with(explored, self._seen(eye, opened, veil))
        return explored

    def marking(self, explored: Explored, swath: Swath) -> Explored:
        return (self._revealing if swath.revealed else self._covering)(explored, swath.box)

    def known_doors(self, explored: Explored) -> set[int]:
        return {door for plot in explored.values() for door, _paths in self._doors_on(plot)}

    def glances(self, start: Point, end: Point, within: float, opened: frozenset[int]) -> bool:
        """Whether some spot so near to the end is in sight of both."""
        both = self.sight(start, opened, NO_VEIL) & self.sight(end, opened, NO_VEIL)
        return not (both & shapely.Point(end).buffer(within)).buffer(-TOUCH).is_empty

    def _revealing(self, explored: Explored, area: Obstacle) -> Explored:
        whole = shapely.box(0, 0, self.layout.width, self.layout.height)
        return _with(explored, self._by_plot(shapely.box(*area[:4]) & whole))

    def _covering(self, explored: Explored, area: Obstacle) -> Explored:
        cover = shapely.box(*area[:4])
        left = {
            key: _written(shapely.difference(_read(each), cover, grid_size=GRAIN))
            for key, each in explored.items()
        }
        return {key: each for key, each in left.items() if each}

    def _shut_doors(
        self, plots: tuple[str, ...], eyes: tuple[Point, ...], opened: frozenset[int], veil: Veil
    ) -> Paths:
        """One that is out of sight looks shut, as the party cannot know who has opened it since."""
        sights = [self.sight(eye, opened, veil) for eye in eyes]
        ajar = {door for door in opened if shapely.dwithin(self._doors.geometries[door], sights, TOUCH).any()}
        known = (each for plot in plots for each in self._doors_on(plot))
        return sorted(path for door, paths in known if door not in ajar for path in paths)

    def outlines(
        self, explored: Explored, window: Obstacle, margin: float
    ) -> list[tuple[bool, Sequence[tuple[float, float]]]]:
        """Of the ground in a window that is this far from any fog: whether each is no hole, and its corners."""
        wider = shapely.box(*window[:4]).buffer(2 * margin + TOUCH, join_style="mitre")
        near = [plot for _key, each in sorted(explored.items()) if (plot := _read(each)).intersects(wider)]
        clear = (shapely.union_all(near) & wider).buffer(-margin - TOUCH, join_style="mitre")
        outermost_first = sorted(_areas(clear), key=lambda each: -shapely.Polygon(each.exterior).area)
        return [
            (not at, list(ring.coords))
            for each in outermost_first
            for at, ring in enumerate([each.exterior, *each.interiors])
        ]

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

    def _sight(self, eye: Point, opened: frozenset[int], veil: Veil) -> Any:
        corners = self.layout.visible_from(eye, opened)
        seen = shapely.make_valid(shapely.Polygon(corners if len(corners) > 2 else None))
        if veil != NO_VEIL:
            seen = shapely.MultiPolygon(_areas(seen)) & self._unveiled(eye, veil)
        # How a straight wall is pieced together would tell where the rooms behind it begin.
        return shapely.set_precision(shapely.MultiPolygon(_areas(seen.simplify(0.001))), GRAIN)

    def _unveiled(self, eye: Point, veil: Veil) -> Any:
        revealed, covered = _by_hand(veil.swaths)
        if veil.near is None:
            return shapely.box(0, 0, self.layout.width, self.layout.height) - covered
        return (shapely.Point(eye).buffer(veil.near, quad_segs=6) | revealed) - covered

    def _seen_by_plot(self, eye: Point, opened: frozenset[int], veil: Veil) -> Explored:
        return self._by_plot(self.sight(eye, opened, veil))

    def _by_plot(self, area: Any) -> Explored:
        if area.is_empty:
            return {}
        side = self.side
        left, top, right, bottom = (floor(each / side) for each in area.bounds)
        pieces = {
            f"{x},{y}": shapely.intersection(
                area, shapely.box(*(side * n for n in (x, y, x + 1, y + 1))), grid_size=GRAIN
            )
            for x, y in product(range(left, right + 1), range(top, bottom + 1))
        }
        return {key: text for key, each in pieces.items() if (text := _written(each))}

    def _plot(self, explored: str) -> Plot:
        ground = _read(explored)
        walls, windows, doors, edges = (
            _traced([piece for _index, piece in _lines_on(tree, explored)])
            for tree in (self._walls, self._windows, self._doors, self._edges)
        )
        return Plot(rings(ground), walls, windows, doors, edges, *self._cover_on(ground))

    def _cover_on(self, ground: Any) -> tuple[Paths, Paths, Paths]:
        """The low, the high, and their rims."""
        if not (self._low.query(ground).size or self._high.query(ground).size):
            return [], [], []
        inside = ground.buffer(-TOUCH)  # Or a crate would show through the wall that it stands against.
        low, high = (
            tree.geometries[np.sort(tree.query(inside, "intersects"))] for tree in (self._low, self._high)
        )
        rims = shapely.get_parts(shapely.intersection(shapely.boundary([*low, *high]), ground))
        low, high = (
            rings(shapely.intersection(shapely.union_all(each), ground, grid_size=GRAIN)) if each.size else []
            for each in (low, high)
        )
        return low, high, _traced(rims)

    def _find_doors(self, explored: str) -> list[tuple[int, Paths]]:
        return [(index, [_flat(piece)]) for index, piece in _lines_on(self._doors, explored)]


def rings(area: Any) -> Paths:
    if area.is_empty:
        return []
    shapes = _areas(shapely.normalize(shapely.MultiPolygon(_areas(area)).simplify(0)))
    return [_flat(ring) for each in shapes for ring in (each.exterior, *each.interiors)]


@lru_cache(maxsize=16)
def _by_hand(swaths: tuple[Swath, ...]) -> tuple[Any, Any]:
    """The ground that is revealed, and that which is covered."""
    shown = covered = shapely.Polygon()
    for corners, revealed in swaths:
        box = shapely.box(*corners[:4])
        shown, covered = (shown | box, covered - box) if revealed else (shown - box, covered | box)
    return shown, covered


def _with(explored: Explored, seen: Explored) -> Explored:
    grown = {key: _joined(explored[key], each) if key in explored else each for key, each in seen.items()}
    return explored if grown.items() <= explored.items() else {**explored, **grown}


@lru_cache(maxsize=4096)
def _joined(known: str, seen: str) -> str:
    both = shapely.union(_read(known), _read(seen), grid_size=GRAIN)
    return _written(both) if both.area > _read(known).area + SPECK else known


@lru_cache(maxsize=4096)
def _read(text: str) -> Any:
    return shapely.make_valid(shapely.from_wkt(text), method="structure", keep_collapsed=False)


def _written(area: Any) -> str:
    """Empty if there is nothing of it."""
    shapes = shapely.MultiPolygon([each for each in _areas(area) if each.area > SPECK])
    return "" if shapes.is_empty else str(shapely.to_wkt(shapely.normalize(shapes.simplify(0)), 2))


def _areas(shape: Any) -> list[Any]:
    parts = [shape] if isinstance(shape, shapely.Polygon) else shapely.get_parts(shapely.get_parts(shape))
    return [each for each in parts if isinstance(each, shapely.Polygon) and not each.is_empty]


@lru_cache(maxsize=64)
def _touching(explored: str) -> Any:
    return _read(explored).buffer(TOUCH, join_style="bevel")


@lru_cache(maxsize=64)
def _lines_on(tree: shapely.STRtree, explored: str) -> list[tuple[int, Any]]:
    """Their ends are drawn back onto the ground, so that no stub shows of a wall that goes on behind."""
    ground, near = _read(explored), _touching(explored)
    if not (found := np.sort(tree.query(near, "intersects"))).size:
        return []
    walls, cut = tree.geometries[found], ~np.isin(found, tree.query(near, "covers"))
    walls[cut] = shapely.intersection(walls[cut], near)  # It is slow, and most need none.
    pieces, sources = shapely.get_parts(walls, return_index=True)
    metres = shapely.length(pieces)
    long = (metres > 0) & (metres >= np.minimum(STUB, shapely.length(tree.geometries[found][sources]) - 1e-9))
    pieces, sources = pieces[long], sources[long]
    tips = (shapely.shortest_line(ground, shapely.get_point(pieces, at)) for at in (0, -1))
    starts, ends = (shapely.get_coordinates(each)[::2].round(2) for each in tips)
    ordered = [sorted(each) for each in zip(starts.tolist(), ends.tolist(), strict=True)]
    lines = shapely.linestrings(np.reshape(ordered, (-1, 2, 2)))
    kept = shapely.length(lines) > TOUCH
    return list(zip(found[sources][kept].tolist(), lines[kept], strict=True))


def _traced(lines: Sequence[Any]) -> Paths:
    """However they were pieced together, the same lines come out the same."""
    if not len(lines):
        return []
    merged = shapely.line_merge(shapely.union_all(np.compress(shapely.length(lines) > 0, lines)))
    return [_flat(each) for each in shapely.get_parts(shapely.normalize(merged.simplify(GRAIN)))]


def _tree(lines: Sequence[Segment]) -> shapely.STRtree:
    return shapely.STRtree([shapely.LineString((each[:2], each[2:])) for each in lines])


def _flat(line: Any) -> list[float]:
    flat: list[float] = (shapely.get_coordinates(line).round(2) + 0.0).ravel().tolist()
    return flat
