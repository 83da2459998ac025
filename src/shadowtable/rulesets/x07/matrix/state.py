"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from shadowtable.engine.model.frozen import state
from shadowtable.engine.model.paydata import Paydata


class Wireless(StrEnum):
    OPEN = "open"
    DIRECTIONAL = "directional"  # Gear is off, and implants talk in a beam.
    OFF = "off"


@dataclass(frozen=True)
class Persona:
    """Of one character."""

    wireless: Wireless = Wireless.OPEN
    node: str = ""  # The one that IC never leaves.
    files: Mapping[str, Paydata] = field(default_factory=dict)


@dataclass(frozen=True)
class Node:
    name: str
    kind: str
    system: int
    secured: bool = False
    behind: str = ""  # The node before it on the route.
    known: bool = True  # To the players.
    contents: str = ""  # What reading it reveals.
    keeper: str = ""  # The decker who watches it,
    hops: int = 0  # from this far away.


@state
class Visit:
    """An intruder's persona in a node or a device."""

    who: str
    device: str
    stealth: int = 0  # On top of their cover, from the hits of their latest access.
    detected: bool = False
    opponents: tuple[str, ...] = ()  # Who has them locked in combat.
    acted: int = 0  # When they last did, on the game clock.
    stays: bool = False  # They keep it there while they do other things.


@state
class Trace:
    """What an intruder has left behind."""

    who: str
    device: str
    hits: int | None = None  # Their fewest on any access, which is the limit for forensics.
    recognised: bool = False  # The persona that they still wear is known there.


@state
class File:
    name: str
    encryption: int
    contents: str = ""
    failed: tuple[str, ...] = ()  # Who has had their one try.
    cracked: bool = False


@state
class Matrix:
    """Of the campaign."""

    nodes: Mapping[str, Node] = field(default_factory=dict)
    visits: tuple[Visit, ...] = ()
    traces: tuple[Trace, ...] = ()
    files: Mapping[str, File] = field(default_factory=dict)
    scanned: tuple[str, ...] = ()  # The NPCs whose devices the players have found,
    scanned_at: int = 0  # and when they found the latest.
    muted: tuple[str, ...] = ()  # Whose distress calls will go nowhere.

    def sleeps(self, node: str) -> bool:
        """IC in a node has nothing to fight until an intruder is detected there."""
        return bool(node) and not any(each.detected and each.device == node for each in self.visits)
