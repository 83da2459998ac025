"""What a character is made of, apart from anything that happens to them in play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from shadowtable.engine.content import Pick
from shadowtable.engine.picks import Picks


class Talent(StrEnum):
    MUNDANE = "mundane"
    MAGICIAN = "magician"
    ASPECTED = "aspected magician"
    ADEPT = "adept"
    MYSTIC_ADEPT = "mystic adept"
    TECHNOMANCER = "technomancer"

    @property
    def attribute(self) -> str:
        """The special attribute that it gives, if any."""
        return {Talent.MUNDANE: "", Talent.TECHNOMANCER: "resonance"}.get(self, "magic")

    @property
    def casts(self) -> bool:
        return self in (Talent.MAGICIAN, Talent.ASPECTED, Talent.MYSTIC_ADEPT)

    @property
    def has_powers(self) -> bool:
        return self in (Talent.ADEPT, Talent.MYSTIC_ADEPT)


@dataclass(frozen=True)
class Build(Picks):
    metatype: str = "human"
    priorities: Mapping[str, str] = field(default_factory=dict)  # A letter for each column.
    talent: Talent = Talent.MUNDANE
    tradition: str = "logic"  # The attribute that resists drain with Willpower.
    attributes: Mapping[str, int] = field(default_factory=dict)  # Natural ratings.
    skills: Mapping[str, int] = field(default_factory=dict)
    specializations: Mapping[str, str] = field(default_factory=dict)  # By skill.
    expertises: Mapping[str, str] = field(default_factory=dict)
    bonuses: Mapping[str, int] = field(default_factory=dict)  # Augmentations that no pick accounts for.
    picks: tuple[Pick, ...] = ()
    karma_for_nuyen: int = 0
    group: str = ""  # Grunts have one, and share its Edge.

    @cached_property
    def derived(self) -> dict[object, Any]:
        """See `passives.by_build`."""
        return {}
