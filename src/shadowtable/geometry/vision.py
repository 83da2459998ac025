"""The polygon that is visible from a point.

Between the bearings of two neighbouring corners, one and the same screen is the nearest. So one ray through
each such sector finds it, and is tried only against the screens that span the sector.
"""

import numpy as np
from numpy.typing import NDArray

from shadowtable.geometry.shapes import Point

Numbers = NDArray[np.float64]
_TURN = 2 * np.pi


def polygon(eye: Point, screens: Numbers, corners: Numbers) -> tuple[Point, ...]:
    """`screens` has a row of x1, y1, x2 and y2 for each, and some of them surround the eye."""
    starts, ends = screens[:, :2] - eye, screens[:, 2:] - eye
    turning = _cross(starts, ends)
    # Each is made to run clockwise. One that is seen edge on hides nothing.
    starts, ends = (np.where(turning[:, None] > 0, *pair) for pair in ((starts, ends), (ends, starts)))
    starts, ends = starts[abs(turning) > 1e-9], ends[abs(turning) > 1e-9]

    opens = np.unique(_bearings(corners - eye).round(9))
    closes = np.append(opens[1:], opens[0] + _TURN)
    rays = (opens + closes) / 2
    first, last = (
        np.searchsorted(rays, (_bearings(each) - opens[0]) % _TURN + opens[0]) for each in (starts, ends)
    )
    spans = (last - first) % len(rays)
    screen = np.repeat(np.arange(len(starts)), spans)
    sector = (np.arange(len(screen)) - np.repeat(spans.cumsum() - spans - first, spans)) % len(rays)

    metres = _reach(_headings(rays)[sector], starts[screen], ends[screen])
    least = np.full(len(rays), np.inf)
    np.minimum.at(least, sector, metres)
    nearest, wins = np.full(len(rays), -1), metres == least[sector]
    nearest[sector[wins]] = screen[wins]

    # Only where the nearest screen changes does the polygon have corners.
    bearings = np.column_stack((opens, closes)).ravel()
    changes = np.column_stack((nearest != np.roll(nearest, 1), nearest != np.roll(nearest, -1))).ravel()
    hit = np.repeat(nearest, 2)
    kept = changes & (hit >= 0)
    headings, hit = _headings(bearings[kept]), hit[kept]
    outline = headings * _reach(headings, starts[hit], ends[hit])[:, None] + eye
    return tuple(map(Point._make, outline.round(4).tolist()))


def _cross(one: Numbers, other: Numbers) -> Numbers:
    return one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]


def _bearings(points: Numbers) -> Numbers:
    return np.asarray(np.arctan2(points[:, 1], points[:, 0]))


def _headings(bearings: Numbers) -> Numbers:
    return np.column_stack((np.cos(bearings), np.sin(bearings)))


def _reach(headings: Numbers, starts: Numbers, ends: Numbers) -> Numbers:
    """How far each ray goes before it meets its screen."""
    return _cross(starts, ends) / np.maximum(_cross(headings, ends - starts), 1e-12)
