"""Finding a way round walls, over a lattice of stepping stones."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import product
from math import ceil, dist, inf, sqrt

import numpy as np
import shapely

from shadowtable.geometry.shapes import Point, Segment

STRIDE = 1.0  # Metres between stones, on any but a huge map.
MOST_STONES = 40_000
DOORSTEP = 0.4
EAGERNESS = 1.3  # A search that trusts its estimate this much ends sooner, and the detours are pulled straight.


class Floor:
    def __init__(
        self,
        width: float,
        height: float,
        barriers: shapely.STRtree,
        doors: Sequence[Segment],
        walkable: Callable[[Point, Point], bool],
    ) -> None:
        self.walkable, stride = walkable, max(STRIDE, sqrt(width * height / MOST_STONES))
        self.columns, self.rows = ceil(width / stride), ceil(height / stride)
        self.across, self.down = width / self.columns, height / self.rows
        # A little off centre, as walls are drawn on round numbers.
        self.stones = [
            Point((column + 0.47) * self.across, (row + 0.44) * self.down).rounded()
            for row, column in product(range(self.rows), range(self.columns))
        ]
        pairs = list(self._neighbours())
        for door in doors:  # One may be narrower than a stride.
            for step in _doorsteps(door):
                pairs += [(len(self.stones), each) for each in self._around(step)]
                self.stones.append(step)
            pairs.append((len(self.stones) - 2, len(self.stones) - 1))
        steps = shapely.linestrings(np.array(self.stones)[np.array(pairs, dtype=int).reshape(-1, 2)])
        barred = set(barriers.query(steps, "intersects")[0].tolist())
        self.steps: list[list[tuple[int, float]]] = [[] for _ in self.stones]
        for number, (one, other) in enumerate(pairs):
            if number not in barred:
                metres = dist(self.stones[one], self.stones[other])
                self.steps[one].append((other, metres))
                self.steps[other].append((one, metres))

    def path(self, start: Point, end: Point) -> tuple[Point, ...]:
        first, last = self._stone_by(start), self._stone_by(end)
        trail = self._search(first, last) if first is not None and last is not None else []
        return tuple(self._pulled_straight([start, *trail, end])) if trail else ()

    def _neighbours(self) -> Iterator[tuple[int, int]]:
        for row, column in product(range(self.rows), range(self.columns)):
            for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
                if row + down < self.rows and 0 <= column + across < self.columns:
                    yield row * self.columns + column, (row + down) * self.columns + column + across

    def _around(self, point: Point) -> list[int]:
        row, column = int(point.y / self.down), int(point.x / self.across)
        rows = range(max(0, row - 1), min(self.rows, row + 2))
        columns = range(max(0, column - 1), min(self.columns, column + 2))
        return [row * self.columns + column for row, column in product(rows, columns)]

    def _stone_by(self, point: Point) -> int | None:
        nearest_first = sorted(self._around(point), key=lambda each: dist(point, self.stones[each]))
        return next((each for each in nearest_first if self.walkable(point, self.stones[each])), None)

    def _search(self, first: int, last: int) -> list[Point]:
        """By A*."""
        stones, goal = self.stones, self.stones[last]
        walked, came_from, frontier, done = {first: 0.0}, dict[int, int](), [(0.0, first)], set[int]()
        while frontier and (here := heappop(frontier)[1]) != last:
            if here in done:
                continue
            done.add(here)
            for there, metres in self.steps[here]:
                if there not in done and (so_far := walked[here] + metres) < walked.get(there, inf):
                    walked[there], came_from[there] = so_far, here
                    heappush(frontier, (so_far + EAGERNESS * dist(stones[there], goal), there))
        trail = [last] if last in walked else []
        while trail and trail[-1] != first:
            trail.append(came_from[trail[-1]])
        return [stones[each] for each in reversed(trail)]

    def _pulled_straight(self, trail: Sequence[Point]) -> Iterator[Point]:
        here = 0
        while here < len(trail) - 1:
            # By halving: it finds a far point that can be walked to, if not always the farthest.
            reached, barred = here + 1, len(trail)
            while barred - reached > 1:
                middle = (reached + barred) // 2
                free = self.walkable(trail[here], trail[middle])
                reached, barred = (middle, barred) if free else (reached, middle)
            here = reached
            yield trail[here]


def _doorsteps(door: Segment) -> list[Point]:
    middle = door.middle
    ahead = Point(middle.x + door.y2 - door.y1, middle.y + door.x1 - door.x2)
    return [middle.towards(ahead, side * DOORSTEP).rounded() for side in (1, -1)]
