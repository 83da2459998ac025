"""What this chapter stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Aura:
    """Of one character."""


@dataclass(frozen=True)
class Astral:
    """Of the campaign."""
