"""What a character is made of, apart from anything that happens to them in play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Name, OneOf
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

Attribute = Annotated[str, OneOf(*ATTRIBUTES)]
SkillKey = Annotated[str, KeyOf("skills")]
Figure = Annotated[int, Between(0, 99)]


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
    metatype: Annotated[str, KeyOf("metatypes")] = "human"
    # A letter for each column.
    priorities: Mapping[Name, Annotated[str, KeyOf("priorities")]] = field(default_factory=dict)
    talent: Talent = Talent.MUNDANE
    tradition: Attribute = "logic"  # The attribute that resists drain with Willpower.
    attributes: Mapping[Attribute, Figure] = field(default_factory=dict)  # Natural ratings.
    skills: Mapping[SkillKey, Figure] = field(default_factory=dict)
    specializations: Mapping[SkillKey, str] = field(default_factory=dict)  # Semicolons part a skill's several.
    expertises: Mapping[SkillKey, str] = field(default_factory=dict)
    # Augmentations that no pick accounts for.
    bonuses: Mapping[Name, Annotated[int, Between(-99, 99)]] = field(default_factory=dict)
    picks: tuple[Pick, ...] = ()
    karma_for_nuyen: Count = 0
    essence_hole: Annotated[Decimal, Between(-100, 100)] = Decimal(0)  # Lost beyond what the picks cost.
    machine: bool = False  # Its first pick is the vehicle or drone that it is.
    group: str = ""  # Grunts have one, and share its Edge.
    magic_for_spells: Figure = 0  # Of a mystic adept's Magic, what gives no power points.
    force: Figure = 0  # Of a spirit, a sprite or IC, which have one monitor and no body of their own.
    background: Mapping[Name, str] = field(default_factory=dict)  # What no rule reads: age, height, notes.
