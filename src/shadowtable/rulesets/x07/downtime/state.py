"""What this chapter stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Health:
    """Of one character."""


@dataclass(frozen=True)
class Home:
    """Of the campaign."""
