"""The pieces from which a system describes a character to the shared pages."""

from dataclasses import dataclass, field
from typing import Literal

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.world import Values


@dataclass(frozen=True)
class Button:
    """Opens an action's form with some values filled in, or with `at_once`, does it."""

    label: str
    action: str
    actor: str = ""
    values: Values = field(default_factory=dict)
    at_once: bool = False


@dataclass(frozen=True)
class Track:
    """Boxes to tap. `step` groups them where a penalty sets in."""

    key: str
    label: str
    marked: int
    size: int
    step: int = 0
    note: str = ""
    tone: Literal["physical", "stun", "luck"] = "physical"
    bar: bool = False  # Too long for boxes, like hit points: it is drawn as a bar, and typed in.


@dataclass(frozen=True)
class Glance:
    """A character in one line. Only `state` is shown to those who may not read their numbers."""

    summary: str
    state: str = ""
    out: bool = False  # Down or dead, and takes no turns.
    passive: bool = False  # A thing, such as a parked car, that joins a fight only when the GM says so.
    tracks: tuple[Track, ...] = ()
    penalty: str = ""
    dead: bool = False  # Or destroyed. Only the GM can reverse it.


@dataclass(frozen=True)
class Item:
    label: str
    value: str = ""
    note: str = ""
    explained: Explained | None = None
    origin: Origin | None = None
    button: Button | None = None


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Item, ...] = ()
    style: Literal["list", "tiles"] = "list"  # Tiles are for numbers.


@dataclass(frozen=True)
class Place:
    """A character's place in the turn order."""

    character: str
    score: int | None
    done: bool = False
    note: str = ""  # What they have left to do. Shown only to those who may read their numbers.
    held: bool = False  # They may act out of turn, so the note is shown even when it is not theirs.
