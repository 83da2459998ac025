"""What this chapter stores."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Persona:
    """Of one character."""


@dataclass(frozen=True)
class Matrix:
    """Of the campaign."""
