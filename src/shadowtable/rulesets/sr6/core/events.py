"""What SR6's chapters tell one another."""

from dataclasses import dataclass

from shadowtable.engine.actions.events import Befell, Event
from shadowtable.engine.model.effects import Effect


class RoundEnded(Event):
    """Told once the statuses have done their damage."""


class Sneaked(Befell):
    """They have made a Stealth test."""


@dataclass(frozen=True)
class StatusSet(Befell):
    """The GM has given them a status, or changed its level."""

    status: Effect


@dataclass(frozen=True)
class EdgeEarned(Befell):
    """By their gear, qualities or powers, on a test with these tags."""

    tags: frozenset[str]


class Fought(Befell):
    """They have made an attack with a weapon, or their bare hands."""
