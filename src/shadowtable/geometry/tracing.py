"""What shows of a layout on a plot of explored ground."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely

from shadowtable.geometry import plots
from shadowtable.geometry.drafting import sides
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.plots import GRAIN
from shadowtable.geometry.shapes import Segment

TOUCH = 0.02  # A wall is on the very edge of what is seen, give or take the rounding.
STUB = 0.15  # So much of a wall that leads away at a sharp angle can still touch.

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


class Tracing(NamedTuple):
    plot: Plot
    doors: Sequence[tuple[int, list[float]]]  # Each piece that shows of one, with its index in the layout.


class Tracer:
    def __init__(self, layout: Layout) -> None:
        kinds = layout.walls, layout.windows, layout.doors, sides(Segment(0, 0, layout.width, layout.height))
        self._firsts = np.cumsum([0, *map(len, kinds)])
        ends = np.reshape([line for kind in kinds for line in kind], (-1, 2, 2))
        self._lines = shapely.STRtree(shapely.linestrings(ends))
        self._low, self._high = (
            shapely.STRtree([shapely.box(*each[:4]) for each in layout.obstacles if each.high == high])
            for high in (False, True)
        )
        self.trace = lru_cache(maxsize=1024)(self._trace)

    def _trace(self, plot: str) -> Tracing:
        ground = plots.read(plot)
        sources, pieces = self._lines_on(ground)
        kinds = [slice(*each) for each in pairwise(np.searchsorted(sources, self._firsts))]
        walls, windows, doorways, edges = (_straight(pieces[each].tobytes()) for each in kinds)
        doors = zip((sources[kinds[2]] - self._firsts[2]).tolist(), pieces[kinds[2]].tolist(), strict=True)
        return Tracing(
            Plot(rings(ground), walls, windows, doorways, edges, *self._cover_on(ground)), list(doors)
        )

    def _lines_on(self, ground: Any) -> tuple[Any, Any]:
        """The index of each piece's line, in order, and a row of x1, y1, x2 and y2 for each piece."""
        near = ground.buffer(TOUCH, join_style="bevel")
        shapely.prepare(near)
        found = np.sort(self._lines.query(near, "intersects"))
        lines = self._lines.geometries[found]
        least = np.minimum(STUB, shapely.length(lines) - 1e-9)
        cut = ~shapely.covers(near, lines)
        lines[cut] = shapely.intersection(lines[cut], near)  # It is slow, and most need none.
        pieces, sources = shapely.get_parts(lines, return_index=True)
        metres = shapely.length(pieces)
        long = (metres > 0) & (metres >= least[sources])
        # Their ends are drawn back onto the ground, so that no stub shows of a wall that goes on behind.
        tips = shapely.shortest_line(ground, shapely.get_point(pieces[long, None], [0, -1]))
        ends = (shapely.get_coordinates(tips)[::2].round(2) + 0.0).reshape(-1, 4)
        across, down = (ends[:, 2:] - ends[:, :2]).T
        backwards = (across < 0) | ((across == 0) & (down < 0))
        ends[backwards] = np.roll(ends[backwards], 2, axis=1)
        kept = np.hypot(across, down) > TOUCH
        return found[sources[long][kept]], ends[kept]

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
        return low, high, _merged(rims[shapely.length(rims) > 0])


def rings(area: Any) -> Paths:
    return _flat(shapely.get_parts(shapely.normalize(plots.polygons(area).simplify(0)).boundary))


@lru_cache(maxsize=256)
def _straight(pieces: bytes) -> Paths:
    """A plot that grows has mostly the same doors, windows and edges as before."""
    return _merged(shapely.linestrings(np.frombuffer(pieces).reshape(-1, 2, 2)))


def _merged(lines: Any) -> Paths:
    """However they were pieced together, the same lines come out the same."""
    if not lines.size:
        return []
    merged = shapely.line_merge(shapely.union_all(lines))
    return _flat(shapely.get_parts(shapely.normalize(merged.simplify(GRAIN))))


def _flat(lines: Any) -> Paths:
    numbers: list[float] = (shapely.get_coordinates(lines).round(2) + 0.0).ravel().tolist()
    ends = (2 * shapely.get_num_coordinates(lines).cumsum()).tolist()
    return [numbers[start:end] for start, end in pairwise([0, *ends])]
