"""What a character is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from shadowtable.engine.content.bounds import KeyOf, OneOf, Rating
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED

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
class Build(Picks):
    metatype: Annotated[str, KeyOf("metatypes")] = "human"
    magic: Magic = Magic.MUNDANE
    priorities: Mapping[Annotated[str, OneOf(*CATEGORIES)], Annotated[str, KeyOf("priorities")]] = field(
        default_factory=dict
    )  # A letter for each category.
    attributes: Mapping[Annotated[str, OneOf(*ATTRIBUTES)], Rating] = field(
        default_factory=dict
    )  # As bought, before the metatype.
    skills: Mapping[Annotated[str, KeyOf("skills")], Rating] = field(
        default_factory=dict
    )  # Points, before any focus.
    focus: Mapping[Annotated[str, KeyOf("skills")], Focus] = field(default_factory=dict)
    picks: tuple[Pick, ...] = ()
    lifestyle: Annotated[str, KeyOf("lifestyles")] = "street"
    language: str = "English"
    # Raised with karma, beyond what the general skill or Intelligence gives.
    concentrations: Mapping[Annotated[str, KeyOf("skills")], Rating] = field(default_factory=dict)
    specializations: Mapping[Annotated[str, KeyOf("skills")], Rating] = field(default_factory=dict)
    fluency: Rating = 0
    # What Deadly wounds and critters have taken for good.
    lost: tuple[Annotated[str, KeyOf("losses")], ...] = ()
    scars: Mapping[Annotated[str, OneOf(*RATED, "essence")], Rating] = field(default_factory=dict)
    # Of those who are not people. Their ratings are in `attributes` and `skills`, as anyone's.
    critter: Annotated[str, KeyOf("critters", "")] = ""
    vehicle: Annotated[str, KeyOf("vehicles", "")] = ""
    magic_lost: Rating = 0

    @cached_property
    def spirit(self) -> Pick | None:
        """Of a spirit: its kind, with its Force as the level."""
        return next(iter(self.picked("spirits")), None)

    @cached_property
    def ice(self) -> Pick | None:
        """Of IC: its kind, with its rating as the level."""
        return next(iter(self.picked("ic")), None)
