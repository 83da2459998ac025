"""Changing a floor plan: drawing on it, erasing from it and scaling it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import dist
from typing import Literal

from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment

Lines = Literal["walls", "doors", "windows"]
LINES: tuple[Lines, ...] = ("walls", "doors", "windows")
HAIR = 0.02  # Lines that are this close lie on each other.


def with_walls(layout: Layout, walls: Iterable[Segment]) -> Layout:
    """They leave the doors and windows in their way as they are."""
    new = list(walls)
    for old in (*layout.walls, *layout.doors, *layout.windows):
        new = [piece for each in new for piece in _without(each, old)]
    return replace(layout, walls=(*layout.walls, *new))


def sides(corners: Segment) -> list[Segment]:
    x1, y1, x2, y2 = corners
    return [Segment(x1, y1, x2, y1), Segment(x2, y1, x2, y2), Segment(x2, y2, x1, y2), Segment(x1, y2, x1, y1)]


def with_opening(layout: Layout, kind: Lines, stroke: Segment, reach: float) -> Layout:
    """It takes the place of the wall, door or window under it. A tap makes one about a square wide."""
    start, end = ends(stroke)
    lines = (*layout.walls, *layout.doors, *layout.windows)
    under = min(lines, key=lambda each: _gap(each, start) + _gap(each, end), default=None)
    if under and max(_gap(under, start), _gap(under, end)) <= reach:
        if start == end:
            half = length(under) if under not in layout.walls else min(layout.square, 1.5) / 2
            start, end = (under.nearest(start).towards(each, half) for each in ends(under))
        stroke = _rounded(Segment(*under.nearest(start), *under.nearest(end)))
    if length(stroke) <= HAIR:
        return layout
    kept = {
        name: [piece for each in getattr(layout, name) for piece in _without(each, stroke)] for name in LINES
    }
    kept[kind].append(stroke)
    return _with_lines(layout, *kept.values())


def erased_at(layout: Layout, point: Point, reach: float) -> Layout:
    """Without the one thing that is nearest."""
    shapes: list[Segment | Obstacle] = [*layout.doors, *layout.windows, *layout.walls, *layout.obstacles]
    gone = min(shapes, key=lambda each: _gap(each, point), default=None)
    if gone is None or _gap(gone, point) > reach:
        return layout
    rest = _with_lines(
        layout, *([each for each in getattr(layout, name) if each is not gone] for name in LINES)
    )
    return replace(rest, obstacles=tuple(each for each in layout.obstacles if each is not gone))


def erased_within(layout: Layout, area: Obstacle) -> Layout:
    """Lines are cut at its edge, and cover goes if its middle is inside."""

    def outside(line: Segment) -> Iterable[Segment]:
        return _without(line, inside) if (inside := clipped(line, *area[:4])) else [line]

    rest = _with_lines(
        layout, *([x for each in getattr(layout, name) for x in outside(each)] for name in LINES)
    )
    return replace(rest, obstacles=tuple(x for x in layout.obstacles if _gap(area, Segment(*x[:4]).middle)))


def scaled(layout: Layout, factor: float) -> Layout:
    def times(figures: Sequence[float]) -> Segment:
        return _rounded(Segment(*(each * factor for each in figures[:4])))

    width, height, square = (round(each * factor, 4) for each in (layout.width, layout.height, layout.square))
    walls, doors, windows = (tuple(filter(length, map(times, getattr(layout, name)))) for name in LINES)
    obstacles = tuple(box(times(each), high=each.high) for each in layout.obstacles)
    return Layout(width, height, square, walls, doors, windows, obstacles)


def clipped(line: Segment, left: float, top: float, right: float, bottom: float) -> Segment | None:
    """The part of it that is inside, or on the edge."""
    first, last = 0.0, 1.0
    for start, run, low, high in (
        (line.x1, line.x2 - line.x1, left, right),
        (line.y1, line.y2 - line.y1, top, bottom),
    ):
        if run:
            enters, leaves = sorted(((low - start) / run, (high - start) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= start <= high:
            return None
    return _part(line, first, last) if first < last and length(line) else None


def box(corners: Segment, *, high: bool = False) -> Obstacle:
    (left, right), (top, bottom) = sorted(corners[::2]), sorted(corners[1::2])
    return Obstacle(left, top, right, bottom, high)


def ends(line: Segment) -> tuple[Point, Point]:
    return Point(line.x1, line.y1), Point(line.x2, line.y2)


def length(line: Segment) -> float:
    return dist(*ends(line))


def _with_lines(layout: Layout, *lines: Iterable[Segment]) -> Layout:
    walls, doors, windows = map(tuple, lines)
    return replace(layout, walls=walls, doors=doors, windows=windows)


def _without(line: Segment, gap: Segment) -> Iterator[Segment]:
    """What is left of a line beside the part that the other lies on. They meet exactly, so no light gets by."""
    (start, end), metres = ends(line), length(line) or 1
    across, down = (end.x - start.x) / metres, (end.y - start.y) / metres
    (first, near), (last, far) = sorted(
        ((x.x - start.x) * across + (x.y - start.y) * down, x) for x in ends(gap)
    )
    aside = max(abs((each.x - start.x) * down - (each.y - start.y) * across) for each in (near, far))
    if aside > HAIR or last <= HAIR or first >= metres - HAIR:
        yield line
        return
    if first > 0 and start != near:
        yield _rounded(Segment(*start, *near))
    if last < metres and far != end:
        yield _rounded(Segment(*far, *end))


def _part(line: Segment, first: float, last: float) -> Segment:
    across, down = line.x2 - line.x1, line.y2 - line.y1
    return Segment(*(x for at in (first, last) for x in (line.x1 + across * at, line.y1 + down * at)))


def _rounded(line: Segment) -> Segment:
    return Segment(*(round(each, 2) for each in line))


def _gap(shape: Segment | Obstacle, point: Point) -> float:
    return dist(point, shape.nearest(point))
