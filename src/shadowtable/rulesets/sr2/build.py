"""What a character is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from shadowtable.engine.content import Pick

CATEGORIES = ("race", "magic", "attributes", "skills", "resources")


class Magic(StrEnum):
    """In order of the priority that it takes."""

    MUNDANE = "mundane"
    ADEPT = "adept"
    MAGICIAN = "magician"


@dataclass(frozen=True)
class Focus:
    """The part of a skill that a character has narrowed it to."""

    concentration: str
    specialization: str = ""


@dataclass(frozen=True)
class Build:
    metatype: str = "human"
    magic: Magic = Magic.MUNDANE
    priorities: Mapping[str, str] = field(default_factory=dict)  # A letter for each category.
    attributes: Mapping[str, int] = field(default_factory=dict)  # As bought, before the metatype.
    skills: Mapping[str, int] = field(default_factory=dict)  # Points, before any focus.
    focus: Mapping[str, Focus] = field(default_factory=dict)
    picks: tuple[Pick, ...] = ()
    lifestyle: str = "street"
    language: str = "English"

    def picked(self, table: str) -> list[Pick]:
        return [pick for pick in self.picks if pick.table == table]

    def has(self, table: str, key: str) -> Pick | None:
        return next((pick for pick in self.picks if (pick.table, pick.key) == (table, key)), None)

    @cached_property
    def worked_out(self) -> dict[object, dict[object, Any]]:
        """What follows from this build, kept for as long as the build itself."""
        return {}
