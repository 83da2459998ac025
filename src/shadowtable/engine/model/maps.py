"""A map as the GM has prepared it, and as it lies on the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from shadowtable.engine.model.frozen import state, worked_out
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import REACH, Point, Segment, squares
from shadowtable.geometry.veil import NO_VEIL, Swath, Veil

NEAR = 3  # Metres that each of the party sees, where the ground is not open.


class Unit(NamedTuple):
    """What a system's rules measure in. A map is always kept in metres."""

    symbol: str
    plural: str
    metres: float

    def length(self, metres: float) -> str:
        count = metres / self.metres
        return f"{round(count, 1 if count < 10 and self is METRE else 0):g} {self.symbol}"


METRE = Unit("m", "metres", 1)
FOOT = Unit("ft", "feet", 0.3)  # So that a square of 5 ft is one of 1.5 m.


@dataclass(frozen=True)
class Site:
    """An encounter's map. Each of its NPCs has its own `post`."""

    key: str  # Its picture is kept apart, under this.
    layout: Layout
    start: Point | None = None  # Of the party.
    open_doors: tuple[int, ...] = ()
    pixels: tuple[int, int] | None = None  # Of its picture, which is stretched over all of it.
    posts: Mapping[str, Point] = field(
        default_factory=dict
    )  # Of the cast, who are in other scenes too. By key.
    open_ground: bool | None = None  # None until the GM has said. See `is_open`.
    unplaced: tuple[str, ...] = ()  # Those whose post is only where the editor happened to show them.

    @property
    def placed(self) -> set[str]:
        return self.posts.keys() - self.unplaced

    @property
    def is_open(self) -> bool:
        """Whether the party sees all that no wall hides. Of a bare picture, that would be all of it."""
        return bool(self.layout.walls or not self.pixels) if self.open_ground is None else self.open_ground

    @property
    def entrance(self) -> Point:
        """The party's start, or else by the left edge."""
        layout = self.layout
        if self.start and layout.holds(self.start):
            return self.start
        return Point(min(layout.square * 2.5, layout.width / 2), layout.height / 2 + layout.square / 100)


@state
class Map:
    """All of the map in play that changes. With no default, a patch touches just one place or door."""

    key: str
    start: Point
    places: Mapping[str, Point]  # By character.
    open_doors: Mapping[int, bool]  # By their index in the layout. A shut one is left out.
    pixels: tuple[int, int] | None = None
    open_ground: bool = True
    swaths: tuple[Swath, ...] = ()
    last_seen: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # See `glimpses`.
    unplaced: tuple[str, ...] = ()  # Hidden NPCs who stand in view by chance, and so stay hidden until moved.
    reach: float = squares(REACH, 1.5)  # Of a blow or a touch. It is kept here, as players have no layout.

    @worked_out
    def veil(self) -> Veil:
        if self.open_ground and not self.swaths:
            return NO_VEIL
        return Veil(None if self.open_ground else NEAR, self.swaths)

    @worked_out
    def opened(self) -> frozenset[int]:
        return frozenset(self.open_doors)


@state
class Shelved:
    """A map that has left the table, as it was left."""

    map: Map
    explored: Mapping[str, str]
    doors: tuple[tuple[Segment, bool], ...]  # Whether each was open. Drawing may change their indexes.
