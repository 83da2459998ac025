"""What the party forgets when the GM draws on ground that it has seen, or erases from it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely

from shadowtable.geometry import plots
from shadowtable.geometry.drafting import LINES, sides
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.plots import GRAIN, Explored
from shadowtable.geometry.shapes import Point, Segment
from shadowtable.geometry.tracing import STUB, TOUCH
from shadowtable.geometry.veil import Veil


class Vantage(NamedTuple):
    eyes: Collection[Point]
    open_doors: Collection[Segment]  # Drawing may change their indexes.
    veil: Veil


def forgetting(explored: Explored, before: Layout, after: Layout, party: Vantage) -> Explored:
    """Without the ground that has gone out of their sight, or has been closed off."""
    unseen = _sight(before, party) - _sight(after, party)
    # Rounding leaves slivers: those of `unseen` go, and a little more is taken so that none stays explored.
    lost = shapely.union_all([unseen.buffer(-GRAIN, join_style="mitre"), *_closed_off(before, after, party)])
    return _without(explored, lost)


def hiding_changes(explored: Explored, before: Layout, after: Layout, party: Vantage) -> Explored:
    """Without the unseen part of each room that has changed out of their sight.

    A smaller patch of fog would tell where the change is, and its shape.
    """
    sight = _sight(after, party)
    watched = (sight | _sight(before, party)).buffer(2 * TOUCH)
    unseen = shapely.union_all([each - watched for each in _changes(before, after)])
    near = [each for each in map(plots.read, explored.values()) if shapely.dwithin(each, unseen, TOUCH)]
    known, rooms = shapely.union_all(near), _rooms(after)
    lost = [
        (room - sight).buffer(-GRAIN, join_style="mitre")
        for room in rooms.geometries[rooms.query(unseen, "dwithin", TOUCH)]
        # A wall that only ends at a room is no change to it.
        if (unseen & (known & room.buffer(-GRAIN)).buffer(GRAIN + TOUCH)).length > STUB / 2
    ]
    return _without(explored, shapely.union_all(lost))


def _changes(before: Layout, after: Layout) -> Iterator[Any]:
    """What has come or gone. What is left of a wall that has been cut is no change."""
    for name in LINES:
        old, new = ({*getattr(each, name)} for each in (before, after))
        gone, come = (
            shapely.MultiLineString([(x[:2], x[2:]) for x in each]) for each in (old - new, new - old)
        )
        yield from (gone - come.buffer(TOUCH), come - gone.buffer(TOUCH))
    for each in {*before.obstacles} ^ {*after.obstacles}:
        yield shapely.box(*each[:4]).buffer(-2 * TOUCH)  # It may stand against the next room's wall.


def _without(explored: Explored, lost: Any) -> Explored:
    return explored if lost.is_empty else plots.without(explored, lost.buffer(1.5 * GRAIN, join_style="mitre"))


def _sight(layout: Layout, party: Vantage) -> Any:
    opened = frozenset(index for index, door in enumerate(layout.doors) if door in party.open_doors)
    return shapely.union_all([layout.atlas.sight(eye, opened, party.veil) for eye in party.eyes])


def _closed_off(before: Layout, after: Layout, party: Vantage) -> Iterator[Any]:
    """The parts of a divided room where none of them stands. If that is all of it, the largest stays."""
    rooms, divided = _rooms(after).geometries, defaultdict(list)
    for new, old in _rooms(before).query(shapely.point_on_surface(rooms), "within").T:
        divided[old].append(rooms[new])
    for parts in (each for each in divided.values() if len(each) > 1):
        empty = [each for each in parts if not any(shapely.intersects_xy(each, *eye) for eye in party.eyes)]
        if len(empty) == len(parts):
            empty.remove(max(parts, key=shapely.area))
        yield from (each.buffer(-GRAIN, join_style="mitre") for each in empty)


@lru_cache(maxsize=2)
def _rooms(layout: Layout) -> shapely.STRtree:
    """A door bounds a room even while it stands open."""
    lines = [*layout.walls, *layout.doors, *layout.windows, *sides(Segment(0, 0, layout.width, layout.height))]
    joined = shapely.union_all(shapely.multilinestrings(np.reshape(lines, (-1, 2, 2))), grid_size=GRAIN)
    return shapely.STRtree(shapely.get_parts(shapely.polygonize([joined])))
