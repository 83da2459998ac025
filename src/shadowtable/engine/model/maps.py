"""A map as the GM has prepared it, and as it lies on the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from shadowtable.engine.model.frozen import state, worked_out
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point


@dataclass(frozen=True)
class Site:
    """An encounter's map. Each of its NPCs has its own `post`."""

    key: str  # Its picture is kept apart, under this.
    layout: Layout
    start: Point | None = None  # Of the party.
    open_doors: tuple[int, ...] = ()


@state
class Map:
    """All of the map in play that changes. Nothing has a default, so that a patch touches one token or door."""

    key: str
    start: Point
    places: Mapping[str, Point]  # By character.
    open_doors: Mapping[int, bool]  # By their index in the layout. A shut one is left out.

    @worked_out
    def opened(self) -> frozenset[int]:
        return frozenset(self.open_doors)
