"""What the Matrix stores: its nodes, and each character's persona."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from shadowtable.engine.model.frozen import state


class Colour(StrEnum):
    BLUE = "blue"
    GREEN = "green"
    ORANGE = "orange"
    RED = "red"

    @property
    def needed(self) -> int:
        """The successes that it takes to do anything there."""
        return list(Colour).index(self) + 1


class Alert(StrEnum):
    NONE = "none"
    PASSIVE = "passive"
    ACTIVE = "active"


class Known(IntEnum):
    """How much the players know of a node."""

    NOTHING = 0
    NAME = 1
    CODE = 2
    IC = 3


@dataclass(frozen=True)
class File:
    name: str
    contents: str = ""
    size: int = 0  # In Mp.
    value: int = 0
    found: bool = True
    priced: bool = False


@state
class Node:
    name: str
    kind: str = "san"
    colour: Colour = Colour.GREEN
    rating: int = 4
    behind: str = ""  # The node through which it is reached. A system's first is reached from the grid.
    ic: str = ""
    ic_rating: int = 4
    file: File | None = None
    about: str = ""  # What a slave controls and shows.
    known: Known = Known.NOTHING
    locked_by: str = ""
    smoke_until: int = 0  # On the game clock.
    # Of a whole system, on its first node.
    alert: Alert = Alert.NONE
    shuts_at: int = 0

    @property
    def code(self) -> str:
        return f"{self.colour.capitalize()}-{self.rating}"


PERSONA = "persona"  # The key of its track.


@state
class Persona:
    jacked_in: bool = False
    node: str = ""  # Empty on the grid.
    boxes: int = 0

    # Of a decker.
    cybernetic: bool = False
    loaded: tuple[str, ...] = ()
    ruined: tuple[str, ...] = ()
    fooled: tuple[str, ...] = ()  # The ids of IC.
    failures: Mapping[str, int] = field(default_factory=dict)  # By node and operation.
    shield_worn: int = 0
    mirrors_until: int = 0
    gripped: int = 0  # The rating of the black IC that has hit them.
    burned: int = 0  # MPCP.
    files: tuple[File, ...] = ()

    # Of IC.
    post: str = ""  # The node that it belongs to.
    dormant: bool = False
    harried: bool = False  # It has been hit or slowed since it last acted.
    slowed: int = 0
    slowed_at: int = 0  # It counts against the initiative that is rolled at this time.
    tracing: str = ""  # The decker on whom it has a fix.


OFFLINE = Persona()
