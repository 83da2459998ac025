import subprocess
import sys
from itertools import pairwise
from math import dist, nan
from random import Random

import pytest
import shapely

from shadowtable.errors import InputError
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Cover, Point, Segment
from tests.support.maps import OFFICE, WAREHOUSE

OPEN = frozenset({0})


def test_a_shut_door_stops_sight_and_movement():
    outside, inside = Point(25.5, 8), Point(25.5, 2)
    assert not WAREHOUSE.sees(outside, inside) and WAREHOUSE.stops(outside, inside)
    assert WAREHOUSE.sightline(outside, inside, OPEN) == (6, Cover.NONE, True)
    assert not WAREHOUSE.stops(outside, inside, OPEN)


def test_a_window_stops_movement_but_not_sight():
    assert WAREHOUSE.sightline(Point(6, 6), Point(6, 11.5)) == (5.5, Cover.LOW, True)
    assert WAREHOUSE.stops(Point(6, 6), Point(6, 11.5))


@pytest.mark.parametrize(
    ("eye", "target", "cover"),
    [
        ((2, 3), (16, 3), Cover.LOW),
        ((2, 9), (16, 9), Cover.HIGH),
        ((16, 9), (2, 9), Cover.NONE),
        ((13, 9), (16, 9), Cover.HIGH),
        ((11, 9), (19.5, 9), Cover.NONE),
        ((9, 9), (19.5, 9), Cover.NONE),
        ((19.5, 9), (11.5, 9), Cover.HIGH),
        ((2, 9), (20, 9), Cover.HIGH),
        ((2, 3), (20, 3), Cover.NONE),
        ((2, 3), (17.5, 3), Cover.LOW),
        ((2, 6), (16, 6), Cover.NONE),
        ((10, 5.2), (22.6, 5.2), Cover.LOW),
    ],
)
def test_cover_is_what_lies_before_the_target(eye, target, cover):
    assert WAREHOUSE.sightline(Point(*eye), Point(*target)).cover is cover


def test_what_is_thrown_stops_short_of_a_wall():
    assert 21.5 < WAREHOUSE.as_far_as(Point(18, 2), OFFICE).x < 22
    assert WAREHOUSE.holds(WAREHOUSE.as_far_as(Point(2, 2), Point(-9, 2)))


def test_a_path_goes_round_walls_and_through_the_door():
    legs = list(pairwise([Point(18, 1), *WAREHOUSE.path(Point(18, 1), OFFICE)]))
    assert legs[-1][1] == OFFICE and not any(WAREHOUSE.stops(*leg, OPEN) for leg in legs)
    assert 12 < sum(dist(*leg) for leg in legs) < 16


def test_a_door_narrower_than_a_stride_is_found_and_a_sealed_room_is_not():
    walls = (Segment(5, 0, 5, 4.6), Segment(5, 5.2, 5, 10))
    gap = (Segment(5, 4.6, 5, 5.2),)
    assert Layout(10, 10, walls=walls, doors=gap).path(Point(1, 1), Point(9, 1))
    assert not Layout(10, 10, walls=walls, windows=gap).path(Point(1, 1), Point(9, 1))


@pytest.mark.parametrize("seed", range(6))
def test_the_visible_polygon_holds_just_the_points_in_sight(seed):
    rng = Random(seed)

    def point():
        return Point(rng.uniform(0.1, 39.9), rng.uniform(0.1, 29.9))

    def segments(count):
        ends = ((start, start.towards(point(), 7)) for start in (point() for _ in range(count)))
        return tuple(Segment(*(round(each, seed % 2 * 3) for each in (*one, *other))) for one, other in ends)

    layout, eye, opened = Layout(40, 30, walls=segments(25), doors=segments(6)), point(), frozenset({1, 4})
    view = shapely.make_valid(shapely.Polygon(layout.visible_from(eye, opened)))
    for each in (point() for _ in range(200)):
        assert shapely.contains_xy(view, *each) == layout.sees(eye, each, opened)


def test_an_empty_map_is_all_in_sight():
    assert shapely.Polygon(Layout(8, 5).visible_from(Point(1, 1))).area == pytest.approx(40)


@pytest.mark.parametrize("fields", [{"width": 0}, {"square": nan}, {"walls": (Segment(0, 0, nan, 1),)}])
def test_a_layout_that_cannot_be_measured_is_refused(fields):
    with pytest.raises(InputError):
        Layout(**{"width": 9, "height": 9} | fields)


def test_a_game_without_a_map_does_not_load_shapely():
    script = "import sys, shadowtable.campaign.table; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
