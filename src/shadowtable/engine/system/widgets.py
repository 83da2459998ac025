"""The pieces from which a system describes a character to the shared pages."""

from dataclasses import field
from typing import Literal

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.frozen import value_object
from shadowtable.engine.model.world import Values


@value_object
class Button:
    """Opens an action's form with some values filled in, or with `at_once`, does it."""

    label: str
    action: str
    actor: str = ""
    values: Values = field(default_factory=dict)
    at_once: bool = False
    # How it looks among someone's likely moves.
    icon: str = ""  # By its name in Lucide.
    note: str = ""  # "7P, last at Lieutenant"
    pool: str = ""  # "9 dice"


@value_object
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


@value_object
class Glance:
    """A character in one line. Only `state` is shown to those who may not read their numbers."""

    summary: str
    state: str = ""
    out: bool = False  # Down or dead, and takes no turns.
    passive: bool = False  # A thing, such as a parked car, that joins a fight only when the GM says so.
    tracks: tuple[Track, ...] = ()
    penalty: str = ""
    dead: bool = False  # Or destroyed. Only the GM can reverse it.

    @property
    def hurt(self) -> bool:
        wounds = (each for each in self.tracks if each.tone != "luck")
        return any(each.marked < each.size if each.bar else each.marked for each in wounds)


@value_object
class Spot:
    """Where an item stands in a picture: a stretch of a chase, a Matrix node, a plane."""

    key: str
    who: tuple[str, ...] = ()  # The ids of those who are there.
    behind: str = ""  # The key of the spot through which it is reached.
    icon: str = ""
    secret: bool = False  # The players do not know of it.
    alarmed: bool = False


@value_object
class Item:
    label: str
    value: str = ""
    note: str = ""
    explained: Explained | None = None
    origin: Origin | None = None
    button: Button | None = None
    spot: Spot | None = None


@value_object
class Section:
    """Tiles are for numbers. The last three styles are pictures, in which each item has a `Spot`.

    A road runs from its first item to its last, a network branches from the spots that are behind no other,
    and planes lie one above another.
    """

    title: str
    items: tuple[Item, ...] = ()
    style: Literal["list", "tiles", "road", "network", "planes"] = "list"
    gear: bool = False  # Of a sheet: it lists what they own, which a phone shows on a tab of its own.
    set_up: tuple[Button, ...] = ()  # Of a picture: what the GM can add to it.

    @property
    def is_picture(self) -> bool:
        return self.style not in ("list", "tiles")


@value_object
class Place:
    """A character's place in the turn order."""

    character: str
    score: int | None
    done: bool = False
    note: str = ""  # What they have left to do. Shown only to those who may read their numbers.
    held: bool = False  # They may act out of turn, so the note is shown even when it is not theirs.
