"""Ground that has been explored. It is kept by the plot, as WKT, so a step rewrites only where it saw more."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import floor
from typing import Any

import shapely

GRAIN = 0.01
SPECK = 0.002  # Square metres that are not worth a patch.

Explored = Mapping[str, str]


def parcelled(area: Any, side: int) -> Explored:
    if area.is_empty:
        return {}
    left, top, right, bottom = (floor(each / side) for each in area.bounds)
    boxes = {
        f"{x},{y}": shapely.box(*(side * n for n in (x, y, x + 1, y + 1)))
        for x, y in product(range(left, right + 1), range(top, bottom + 1))
    }
    # Sight through a door is a long sliver, which misses most of the plots in its bounds.
    met = {key: box for key, box in boxes.items() if box.intersects(area)}
    return _all_written({key: shapely.intersection(area, box, grid_size=GRAIN) for key, box in met.items()})


def adding(explored: Explored, seen: Explored) -> Explored:
    grown = {key: _joined(explored[key], each) if key in explored else each for key, each in seen.items()}
    return explored if grown.items() <= explored.items() else {**explored, **grown}


def without(explored: Explored, area: Any) -> Explored:
    return _all_written(
        {key: shapely.difference(read(each), area, grid_size=GRAIN) for key, each in explored.items()}
    )


@lru_cache(maxsize=4096)
def read(plot: str) -> Any:
    area = shapely.from_wkt(plot)
    return area if area.is_valid else shapely.make_valid(area, method="structure", keep_collapsed=False)


def polygons(shape: Any, larger_than: float = 0) -> Any:
    """Without the points and lines that an overlay leaves."""
    parts = shapely.get_parts(shape)
    if isinstance(shape, shapely.GeometryCollection):
        parts = shapely.get_parts(parts)
    return shapely.multipolygons(parts[shapely.area(parts) > larger_than]) or shapely.MultiPolygon()


@lru_cache(maxsize=4096)
def _joined(known: str, seen: str) -> str:
    if read(known).covers(read(seen)):  # Half of them are, and this is far quicker to tell.
        return known
    both = shapely.union(read(known), read(seen), grid_size=GRAIN)
    return _written(both) if both.area > read(known).area + SPECK else known


def _all_written(areas: Mapping[str, Any]) -> Explored:
    return {key: text for key, each in areas.items() if (text := _written(each))}


def _written(area: Any) -> str:
    """Empty if there is nothing of it."""
    shapes = polygons(area, SPECK)
    return "" if shapes.is_empty else str(shapely.to_wkt(shapely.normalize(shapes.simplify(0)), 2))
