"""What is stored of the Matrix."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shadowtable.engine.model.paydata import Paydata

OUTSIDER, USER, ADMIN = range(3)


@dataclass(frozen=True)
class Access:
    level: int
    hacked: bool = True
    watched: bool = True  # It adds to the Overwatch Score each round.


@dataclass(frozen=True)
class Backdoor:
    net: int
    until: int


@dataclass(frozen=True)
class Persona:
    """Icons go by the key of a node or the id of a character."""

    sources: Mapping[str, str] = field(default_factory=dict)  # The attribute whose figure each has swapped for.
    points: Mapping[str, int] = field(default_factory=dict)  # A technomancer's.
    running: tuple[str, ...] = ()
    crashed: tuple[str, ...] = ()
    silent: bool = False
    offline: bool = False  # They have jacked out, or been dumped.
    noise: int = 0  # As of their latest action.
    host: str = ""  # The one that they are in.
    access: Mapping[str, Access] = field(default_factory=dict)
    backdoors: Mapping[str, Backdoor] = field(default_factory=dict)
    spotted: tuple[str, ...] = ()
    hiding_from: tuple[str, ...] = ()
    last: Mapping[str, str] = field(default_factory=dict)  # Their latest action's form.
    files: Mapping[str, Paydata] = field(default_factory=dict)  # That they have copied.


@dataclass(frozen=True)
class File:
    name: str
    contents: str = ""
    encryption: int = 0
    bomb: int = 0
    bomber: str = ""  # Who set it, and so has its passcode.


@dataclass(frozen=True)
class Node:
    """A host, or a device that nobody carries."""

    name: str
    rating: int
    attributes: Mapping[str, int]
    host: bool = True
    behind: str = ""  # The host through which it is reached. A device there shares that host's access.
    known: bool = True  # To the players.
    spider: str = ""
    ic: tuple[str, ...] = ()  # In the order in which they are launched.
    alarmed: bool = False
    behavior: str = "brand"  # That its psychotropic IC plants.
    tarred: int = 0  # Data Processing lost to Tarpit.
    damage: int = 0
    offline_until: int = 0
    files: Mapping[str, File] = field(default_factory=dict)
