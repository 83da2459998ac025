"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shadowtable.engine.model.frozen import state
from shadowtable.engine.model.paydata import Paydata


@state
class Run:
    """One stay in virtual reality. All of it is forgotten on the way out."""

    turns: int = 0  # Matrix turns spent online.
    die: int = 0  # Of their Matrix initiative.
    last_hit: int = 0
    data_stun: int = 0
    trace: int = 0
    hidden: bool = False
    attacker: str = ""  # The persona that is attacking this one.
    spurred: bool = False  # Pain to Gain has set in.
    defending: bool = False
    momentum: Mapping[str, int] = field(default_factory=dict)  # Levels of damage dealt, by target.
    forms: tuple[str, ...] = ()  # The Complex Forms that are running.
    crashed: tuple[str, ...] = ()  # Programs.
    spare: int = 0  # Matrix turns left of this physical turn.
    behind: int = 0  # Matrix turns that a slow action takes from the next one.


@state
class Persona:
    """Of one character."""

    run: Run = field(default_factory=Run)
    damage: int = 0  # IP lost.
    offline: int = 0  # For how long it has been mending.
    jacked_in: int = 0  # For how long they have been in the Matrix or a drone, outside fights.
    overclocked: str = ""  # One of the deck's arrays.
    swapped: tuple[str, ...] = ()  # Two arrays that have changed places.
    jinxed: bool = False  # Gremlins will spoil their next test.
    tabs: tuple[str, ...] = ()  # Nodes and personas that they can find again without a test.
    files: Mapping[str, Paydata] = field(default_factory=dict)  # That they have copied.


@state
class Node:
    """A host, a device or a file that the GM has put on the grid."""

    name: str
    rating: int
    firewall: int
    secret: bool = False
    encrypted: bool = False
    bomb: int = 0
    bomber: str = ""
    bomb_found: bool = False
    wiped: bool = False
    damage: int = 0
    admins: tuple[str, ...] = ()
    crashed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Matrix:
    """Of the campaign."""

    nodes: Mapping[str, Node] = field(default_factory=dict)
    noise: int = 0
    jammed_until: int = 0  # On the game clock.
