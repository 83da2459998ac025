"""A layout's shapes in a search tree, with the latest answers remembered."""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property, lru_cache
from itertools import pairwise
from math import ceil, dist
from typing import Protocol

import numpy as np
import shapely

from shadowtable.geometry import paths, vision
from shadowtable.geometry.shapes import SHELTER, Cover, Crossing, Obstacle, Point, Segment, Sightline, squares

ARMS_LENGTH = 1.5
OBSTACLES_WEIGHED = 3
SHOULDER = 0.4  # From the middle of a body to its edge.


class Plan(Protocol):
    """As much of a `Layout` as is surveyed."""

    @property
    def width(self) -> float: ...
    @property
    def height(self) -> float: ...
    @property
    def square(self) -> float: ...
    @property
    def walls(self) -> Sequence[Segment]: ...
    @property
    def doors(self) -> Sequence[Segment]: ...
    @property
    def windows(self) -> Sequence[Segment]: ...
    @property
    def obstacles(self) -> Sequence[Obstacle]: ...


class Survey:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._near = squares(SHELTER, plan.square)
        # In the tree: walls, then windows, then doors, then obstacles.
        self._segments = [*plan.walls, *plan.windows, *plan.doors]
        lines = _lines(self._segments)
        self._tree = shapely.STRtree([*lines, *(shapely.box(*each[:4]) for each in plan.obstacles)])
        self._first_window, self._first_obstacle = len(plan.walls), len(lines)
        self._first_door = len(lines) - len(plan.doors)
        self.crossing = lru_cache(maxsize=2**15)(self._crossing)
        self.sightline = lru_cache(maxsize=2**15)(self._sightline)
        self.path = lru_cache(maxsize=2**12)(self._path)
        self.approach = lru_cache(maxsize=2**13)(self._approach)
        self.shelters = lru_cache(maxsize=2**13)(self._shelters)
        self._obstacles_near = lru_cache(maxsize=2**10)(self._find_obstacles_near)
        self.visible_from = lru_cache(maxsize=2**6)(self._visible_from)

    def lines_near(self, point: Point, within: float, opened: Set[int]) -> list[Segment]:
        """Walls, windows and shut doors."""
        met: list[int] = self._tree.query(shapely.points(point), "dwithin", within).tolist()
        return [
            self._segments[x] for x in met if x < self._first_obstacle and x - self._first_door not in opened
        ]

    def _crossing(self, start: Point, end: Point) -> Crossing:
        line = shapely.points(start) if start == end else shapely.linestrings((start, end))
        met: list[int] = self._tree.query(line, "intersects").tolist()
        window, door, obstacle = self._first_window, self._first_door, self._first_obstacle
        return Crossing(
            any(each < window for each in met),
            any(window <= each < door for each in met),
            frozenset(each - door for each in met if door <= each < obstacle),
            tuple(each - obstacle for each in met if each >= obstacle),
        )

    def _sightline(self, eye: Point, target: Point, opened: frozenset[int]) -> Sightline:
        metres, between = dist(eye, target), self.crossing(eye, target)
        if between.wall or not between.doors <= opened:
            return Sightline(metres, Cover.HIGH, False)
        covers = (_cover_from(self.plan.obstacles[each], eye, target, self._near) for each in between.obstacles)
        cover = max(covers, default=Cover.NONE)
        if not cover and metres > ARMS_LENGTH and self._half_hidden(eye, target):
            cover = Cover.LOW
        return Sightline(metres, cover, True)

    def _half_hidden(self, eye: Point, target: Point) -> bool:
        """Behind the corner of a wall, or in a window."""
        ahead = target.towards(eye, SHOULDER)
        across, down = ahead.y - target.y, target.x - ahead.x
        left, right = (Point(target.x + side * across, target.y + side * down) for side in (1, -1))
        front = shapely.polygons((left, right, right.towards(eye, ARMS_LENGTH), left.towards(eye, ARMS_LENGTH)))
        return any(each < self._first_door for each in self._tree.query(front, "intersects").tolist())

    def _path(self, start: Point, end: Point) -> Sequence[Point]:
        return (end,) if self._walkable(start, end) else self._floor.path(start, end)

    def _approach(self, start: Point, quarry: Point, within: float, opened: frozenset[int]) -> Sequence[Point]:
        way = self.path(start, quarry)
        for leg, (one, other) in enumerate(pairwise((start, *way))):
            for metres in range(1, ceil(length := dist(one, other)) + 1):
                spot = one.towards(other, metres).rounded() if metres < length else other
                if dist(spot, quarry) <= within and self.sees(spot, quarry, opened):
                    return (*way[:leg], spot)
        return way

    def _shelters(self, start: Point, threat: Point, within: float, opened: frozenset[int]) -> Sequence[Point]:
        found: list[Point] = []
        for obstacle in self._obstacles_near(start, within):
            spots = sorted(_sides_away_from(obstacle, threat), key=lambda each: dist(start, each))
            found += (
                each
                for each in spots
                if dist(start, each) <= within and self._is_shelter(start, each, threat, opened)
            )
        return found

    def _is_shelter(self, start: Point, spot: Point, threat: Point, opened: frozenset[int]) -> bool:
        on_the_map = 0 < spot.x < self.plan.width and 0 < spot.y < self.plan.height
        if not (on_the_map and self.sees(start, spot, opened) and self._walkable(start, spot)):
            return False
        line = self.sightline(threat, spot, opened)
        return line.clear and line.cover > Cover.NONE

    def _find_obstacles_near(self, start: Point, within: float) -> list[Obstacle]:
        box = shapely.box(start.x - within, start.y - within, start.x + within, start.y + within)
        met = (each - self._first_obstacle for each in self._tree.query(box).tolist())
        near = (self.plan.obstacles[each] for each in met if each >= 0)
        return sorted(near, key=lambda each: dist(start, each.nearest(start)))[:OBSTACLES_WEIGHED]

    def sees(self, eye: Point, point: Point, opened: Set[int]) -> bool:
        between = self.crossing(eye, point)
        return not between.wall and between.doors <= opened

    def _walkable(self, start: Point, end: Point) -> bool:
        between = self.crossing(start, end)
        return not (between.wall or between.window)

    @cached_property
    def _floor(self) -> paths.Floor:
        plan = self.plan
        barriers = shapely.STRtree(_lines([*plan.walls, *plan.windows]))
        return paths.Floor(plan.width, plan.height, barriers, plan.doors, self._walkable)

    def _visible_from(self, eye: Point, opened: frozenset[int]) -> Sequence[Point]:
        screens, corners = self._screens
        return vision.polygon(eye, np.delete(screens, sorted(opened), axis=0), corners)

    @cached_property
    def _screens(self) -> tuple[vision.Numbers, vision.Numbers]:
        """All that can stop sight, doors first, and every point at which any of it ends or crosses."""
        plan, width, height = self.plan, self.plan.width, self.plan.height
        edges = [(0, 0, width, 0), (width, 0, width, height), (width, height, 0, height), (0, height, 0, 0)]
        screens = [*plan.doors, *plan.walls, *(Segment(*each) for each in edges)]
        corners = shapely.get_coordinates(shapely.union_all(_lines(screens)))
        return np.array(screens, dtype=float), np.unique(corners, axis=0)


def _lines(segments: Sequence[Segment]) -> list[shapely.Geometry]:
    return list(np.atleast_1d(shapely.linestrings(np.array(segments, dtype=float).reshape(-1, 2, 2))))


def _cover_from(obstacle: Obstacle, eye: Point, target: Point, near: float) -> Cover:
    """It shelters a target who is right behind it, or `near` it and nearer than the shooter.

    High cover also shelters one from further off, who is at most half as far from it as the shooter.
    """
    before, behind = dist(eye, obstacle.nearest(eye)), dist(target, obstacle.nearest(target))
    if behind > max(ARMS_LENGTH, min(near, before), obstacle.high * before / 2):
        return Cover.NONE
    return Cover.HIGH if obstacle.high else Cover.LOW


def _sides_away_from(obstacle: Obstacle, threat: Point) -> Iterator[Point]:
    """Where to crouch: two places along each side that faces away."""
    left, top, right, bottom, _high = obstacle
    gap = 1.5 * SHOULDER
    for share in (0.25, 0.75):
        x, y = left + share * (right - left), top + share * (bottom - top)
        sides = (
            (threat.x > right, Point(left - gap, y)),
            (threat.x < left, Point(right + gap, y)),
            (threat.y > bottom, Point(x, top - gap)),
            (threat.y < top, Point(x, bottom + gap)),
        )
        yield from (spot.rounded() for faces_away, spot in sides if faces_away)
