"""What a character is made of, as opposed to the state they are in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Name, OneOf, Rating
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace, worked_out
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

SkillKey = Annotated[str, KeyOf("skills")]


class Kind(StrEnum):
    PERSON = "person"
    CRITTER = "critter"
    SPIRIT = "spirit"
    SPRITE = "sprite"
    IC = "ic"
    DRONE = "drone"  # Vehicles too.
    BARRIER = "barrier"

    @worked_out
    def living(self) -> bool:
        """The living take wounds, stun and fatigue. The others only lose HP."""
        return self in (Kind.PERSON, Kind.CRITTER, Kind.SPIRIT)

    @worked_out
    def digital(self) -> bool:
        return self in (Kind.SPRITE, Kind.IC)


class Talent(StrEnum):
    MUNDANE = "mundane"
    ADEPT = "adept"
    ASPECTED = "aspected magician"
    MYSTIC = "mystic adept"
    MAGICIAN = "magician"
    TECHNOMANCER = "technomancer"

    @worked_out
    def awakened(self) -> bool:
        return self not in (Talent.MUNDANE, Talent.TECHNOMANCER)

    @property
    def has_chi(self) -> bool:
        return self in (Talent.ADEPT, Talent.MYSTIC)

    @property
    def summons(self) -> bool:
        return self.awakened and self is not Talent.ADEPT


@dataclass(frozen=True)
class Build(Picks):
    kind: Kind = Kind.PERSON
    metatype: Annotated[str, KeyOf("metatypes", "")] = ""
    talent: Talent = Talent.MUNDANE
    aspect: Annotated[str, KeyOf("aspects", "")] = ""  # An aspected magician's.
    centered: str = ""  # An adept's weapon.
    priorities: Mapping[Name, Annotated[int, Between(0, 9)]] = field(default_factory=dict)
    attributes: Mapping[Annotated[str, OneOf(*ATTRIBUTES, "resonance")], Rating] = field(
        default_factory=dict
    )  # Natural: before ware and magic.
    edge: Rating = 1
    skills: Mapping[SkillKey, Rating] = field(
        default_factory=dict
    )  # A missing innate one equals its attribute.
    specializations: Mapping[SkillKey, str] = field(default_factory=dict)  # By skill.
    subjects: Mapping[SkillKey, str] = field(
        default_factory=dict
    )  # By skill: which city, art or exotic weapon.
    by_strength: tuple[SkillKey, ...] = ()  # The skills that could go by Quickness, and go by Strength.
    tradition: str = ""  # The name of a mentor spirit or an order, which may be the player's own.
    second_sight: bool = False  # Only some adepts perceive astrally.
    level: Rating = 0  # Every attribute and skill that is not listed, such as a spirit's Force.
    hp: Annotated[int, Between(0, 100_000)] = 0  # Of a thing whose HP do not follow from Body.
    armor: Count = 0  # Hide or hull.
    picks: tuple[Pick, ...] = ()

    def without(self, table: str, key: str) -> "Build":
        return replace(self, picks=tuple(pick for pick in self.picks if (pick.table, pick.key) != (table, key)))

    def quality(self, key: str) -> int:
        """Its level, or 0 without it."""
        return self._levels.get(key, 0)

    def option(self, quality: str) -> str:
        """What the quality was taken for, or nothing without it."""
        pick = self.has("qualities", quality)
        return pick.option if pick else ""

    def natural(self, attribute: str) -> int:
        return self.attributes.get(attribute, self.level or 1)

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Pick]:
        """Of a row that was picked twice, `has` gives the later pick."""
        return {(pick.table, pick.key): pick for pick in self.picks}

    @cached_property
    def _levels(self) -> dict[str, int]:
        return {pick.key: pick.level for pick in self.picked("qualities")}
