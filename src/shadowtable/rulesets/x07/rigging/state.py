"""What this chapter stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rig:
    """Of one character."""


@dataclass(frozen=True)
class Road:
    """Of the campaign."""
