"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import state
from shadowtable.rulesets.x07.rigging.rules import SPRINT


class Link(StrEnum):
    SEAT = "seat"
    DIRECTIONAL = "directional"
    MATRIX = "matrix"


class Trigger(StrEnum):
    SIGNAL = "signal"
    TIMER = "timer"
    SENSOR = "sensor"


@dataclass(frozen=True)
class Steering:
    vehicle: str
    link: Link
    sleeved: bool = False
    nodes: int = 0  # Between driver and vehicle, on a link through the matrix.
    kept: int = 0  # How much time has been passed with it up.


@dataclass(frozen=True)
class Parked:
    """One of a character's vehicles, off the table."""

    model: Pick
    damage: int = 0
    weapons: tuple[str, ...] = ()  # What it had mounted, to mount again.


@state
class Rig:
    """Of one character."""

    steering: Steering | None = None
    parked: tuple[Parked, ...] = ()  # A vehicle that was never launched has no entry.
    # The rest are a vehicle's own.
    speed: int = SPRINT  # Times its Quickness.
    manoeuvre: str = ""  # Accelerating or ramming, whichever it did last,
    manoeuvred: int = 0  # and when, on the game clock.
    exploded: bool = False


@dataclass(frozen=True)
class Chase:
    escaper: str
    chasers: tuple[str, ...]
    traffic: str
    pace: int = 1  # The least that the escaper must push it.
    aloft: tuple[str, ...] = ()  # Who flies or walks on walls.
    rolled_over: tuple[str, ...] = ()  # Who has used their aerial roll.
    moved: int = 0  # When its latest stretch was, on the game clock.


@dataclass(frozen=True)
class Charge:
    name: str
    damage: int
    setter: str  # For a charge that a drone drops, its owner.
    kilograms: int = 0
    trigger: Trigger = Trigger.SENSOR
    secret: bool = True
    due: bool = False  # It has gone off, and waits for the GM to say who is caught.


@dataclass(frozen=True)
class Work:
    """A wall or a fitting of the team's safehouse. The pick's count is square metres, or pieces."""

    what: Pick
    place: str = ""


@dataclass(frozen=True)
class Road:
    """Of the campaign."""

    chases: Mapping[str, Chase] = field(default_factory=dict)  # By escaper.
    charges: Mapping[str, Charge] = field(default_factory=dict)
    safehouse: Mapping[str, Work] = field(default_factory=dict)
