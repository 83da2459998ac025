"""The shipped run's maps: Pier 9, as the team finds it and as it leaves."""

from shadowtable.engine.model.maps import Site
from shadowtable.geometry.drafting import scaled, sides, with_opening, with_walls
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment

SQUARE = 2  # As drawn. In a system with other squares, the pier has as many of those.
ROOMS = {
    "watchman": (18, 4, 28, 10),
    "office": (28, 4, 40, 10),
    "loading dock": (18, 10, 30, 26),
    "hall": (30, 10, 40, 20),
    "plant room": (30, 20, 40, 26),
    "vault": (40, 4, 56, 26),
}
DOORS = {
    "shutter": (18, 13, 18, 23),
    "gate": (2, 15, 2, 21),
    "staff door": (21, 4, 23, 4),
    "watchman to office": (28, 6, 28, 8),
    "office to hall": (33, 10, 35, 10),
    "dock to hall": (30, 14, 30, 17),
    "hall to plant room": (34, 20, 36, 20),
    "vault": (40, 14, 40, 17),
    "intake": (35, 26, 37, 26),
}
# A fence, like a window, stops feet but not eyes.
WINDOWS = [(18, 6, 18, 8), (2, 0, 2, 15), (2, 21, 2, 28)]
HIGH = [
    *((44, y, 54, y + 1) for y in (6, 9, 12, 18, 21, 24)),  # Racks
    (31, 23, 34, 25),  # Pumps
    (19.5, 14.8, 20.5, 17.2),  # Stacks of cartons
    (19.5, 18.8, 20.5, 21.2),
    (5, 3, 7.5, 11),  # Trailers
    (9, 3, 11.5, 11),
    (12, 24, 17, 26.2),  # Aldana's van
]
LOW = [
    (20, 6.5, 22, 8.5),  # Desks
    (34, 5, 38, 6.5),
    (26, 23, 29, 25),  # Pallets
    (23, 11, 26, 12.5),
]
PATROL_VAN = Obstacle(4, 17, 9, 19.2, high=True)
TROLLEY = Obstacle(26.5, 18.5, 28.7, 19.5)
GUARDS = [(15, 14), (15, 22), (13.5, 16.5), (13.5, 19.5), (12, 14.5), (12, 21.5), (11, 18)]
CAST = {"captain-hask": Point(15.5, 18), "noor-vance": Point(29, 21)}


def _pier(square: float, *more: Obstacle) -> Layout:
    cover = (*(Obstacle(*each, high=True) for each in HIGH), *(Obstacle(*each) for each in LOW), *more)
    layout = Layout(58, 28, SQUARE, obstacles=cover)
    for room in ROOMS.values():
        layout = with_walls(layout, sides(Segment(*room)))
    for door in DOORS.values():
        layout = with_opening(layout, "doors", Segment(*door), 0)
    for window in WINDOWS:
        layout = with_opening(layout, "windows", Segment(*window), 0)
    return scaled(layout, square / SQUARE)


def _spot(square: float, x: float, y: float) -> Point:
    return Point(x * square / SQUARE, y * square / SQUARE).rounded()


def break_in(square: float) -> Site:
    return Site("pier-9", _pier(square, Obstacle(52.5, 15, 54.7, 16)), _spot(square, 7, 15))


def stand_off(square: float) -> Site:
    left_open = tuple(list(DOORS).index(each) for each in ("shutter", "gate", "dock to hall", "vault"))
    layout, posts = _pier(square, PATROL_VAN, TROLLEY), {key: _spot(square, *at) for key, at in CAST.items()}
    return Site("loading-dock", layout, _spot(square, 23.5, 18), left_open, posts=posts)


def post_of(guard: int, square: float) -> Point:
    return _spot(square, *GUARDS[guard % len(GUARDS)])
