"""What this chapter stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bearing:
    """Of one character."""


@dataclass(frozen=True)
class Scrutiny:
    """Of the campaign."""
