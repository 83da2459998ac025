"""The columns of SR2's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    Essence,
    KeyOf,
    Name,
    Nuyen,
    OneOf,
    Percent,
    Rating,
    Several,
    Shift,
    Tables,
    Words,
)
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED

Metres = Annotated[int, Between(1, 50_000)]
Hours = Annotated[int, Between(1, 10_000)]
BodyPart = Annotated[str, OneOf("arm", "leg", "ear", "eye")]


class Level(StrEnum):
    LIGHT = "l"
    MODERATE = "m"
    SERIOUS = "s"
    DEADLY = "d"

    @property
    def step(self) -> int:
        """Light is 1 and Deadly 4."""
        return "lmsd".index(self) + 1


class Vision(StrEnum):
    NORMAL = "normal"
    LOW_LIGHT = "low_light"
    THERMOGRAPHIC = "thermographic"


class Mode(StrEnum):
    SINGLE = "ss"
    SEMI = "sa"
    BURST = "bf"
    FULL = "fa"


@dataclass(frozen=True, kw_only=True, eq=False)
class Priority(Row):
    metahumans: bool = False
    human_magic: Magic = Magic.MUNDANE
    metahuman_magic: Magic = Magic.MUNDANE
    attributes: Count
    skills: Count
    nuyen: Nuyen
    force: Count


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    attributes: Mapping[Annotated[str, OneOf(*ATTRIBUTES)], Shift] = field(default_factory=dict)
    metahuman: bool = True
    running: Annotated[int, Between(1, 20)] = 3
    vision: Vision = Vision.NORMAL
    karma_pool: Rating = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    web: Mapping[Annotated[str, KeyOf("skills", *RATED)], Annotated[int, Between(1, 20)]] = field(
        default_factory=dict
    )  # Dots from each attribute or skill that leads here.
    concentrations: tuple[Name, ...] = ()
    stales_into: Words = ""  # The specialization that keeps the old rating.


@dataclass(frozen=True, kw_only=True, eq=False)
class Priced(Row):
    price: Nuyen = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Priced):
    skill: Annotated[str, KeyOf("skills")] = "firearms"
    concentration: Words = ""
    power: Rating
    level: Level
    stun: bool = False
    adds_strength: bool = False
    reach: Annotated[int, Between(0, 10)] = 0
    modes: Annotated[tuple[Mode, ...], Several(0, 4, as_in_the_book=True)] = ()  # A melee weapon has none.
    rounds: Count = 0
    compensation: Rating = 0
    heavy_recoil: bool = False
    ranges: Annotated[
        tuple[Metres, ...], Several(4, 4, or_none=True, as_in_the_book=True)
    ] = ()  # The far end of each band, in metres.

    def check(self, settings: Tables) -> None:
        if self.modes and not self.ranges:
            raise InputError("A weapon with modes needs four ranges, such as 5/15/30/50.")
        _check_rising(self.ranges)


@dataclass(frozen=True, kw_only=True, eq=False)
class Grenade(Priced):
    power: Rating
    level: Level
    stun: bool = False
    falloff: Annotated[int, Between(1, 50)] = 1  # Power lost for each metre.


@dataclass(frozen=True, kw_only=True, eq=False)
class Delivery(Row):
    skill: Annotated[str, KeyOf("skills")] = "throwing"
    scatter_dice: Annotated[int, Between(1, 10)]
    per_success: Rating
    ranges: Annotated[tuple[Metres, ...], Several(4, 4, as_in_the_book=True)]
    times_strength: bool = True
    needs: Annotated[str, KeyOf("gear", "")] = ""  # A piece of gear.

    def check(self, settings: Tables) -> None:
        _check_rising(self.ranges)


@dataclass(frozen=True, kw_only=True, eq=False)
class Explosive(Priced):
    rating: Annotated[int, Between(1, 50)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Priced):
    ballistic: Rating
    impact: Rating
    adds: bool = False
    heavy: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Priced):
    sight: Shift = 0  # Taken off the target number of a shot.
    sight_range: Distance = 0  # In metres, if it has a limit.
    paramedics: bool = False  # It pays for them.
    hospital_percent: Annotated[int, Between(0, 100)] = 0  # The share of a hospital's bills that it pays.
    stimulant: Rating = 0  # The boxes of stun that it masks.
    stabilises: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Row):
    essence: Annotated[tuple[Essence, ...], Several(1, 20)]  # By level, as are the prices.
    prices: Annotated[tuple[Nuyen, ...], Several(1, 20)]
    sight: Shift = 0
    bioware: bool = False
    low_wear: bool = False
    replaces: tuple[BodyPart, ...] = ()  # One of them for each level, or both eyes or ears.

    def check(self, settings: Tables) -> None:
        if len(self.essence) != len(self.prices):
            raise InputError("Essence and prices take one value each for every level.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Grade(Row):
    dice: Annotated[int, Between(1, 20)]
    essence_percent: Percent = 100
    price_times: Annotated[int, Between(1, 100)] = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Priced):
    covers_upkeep: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Wound(Row):
    """How a Physical wound of one level heals."""

    self_recovery: Rating = 0  # The target number to do without a doctor. With 0 nobody can.
    target: Rating
    base_hours: Hours
    least_hours: Hours
    lifestyle: Annotated[str, KeyOf("lifestyles")]
    hospital: bool = False  # It needs one step more than that lifestyle.
    fee: Nuyen  # Of a doctor for a day, or of a paramedic once.


@dataclass(frozen=True, kw_only=True, eq=False)
class Care(Priced):
    """Its price is for a day."""

    doctor: bool = True
    hospital: bool = False  # It stands in for any lifestyle, and its price includes the doctor.
    target: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Loss(Row):
    part: BodyPart


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation(Row):
    """Something that changes a target number."""

    category: Annotated[str, OneOf("range", "cover", "shot", "care", "automatic")]
    target: Shift


@dataclass(frozen=True, kw_only=True, eq=False)
class Visibility(Row):
    normal: Shift
    low_light: Shift
    thermographic: Shift


@dataclass(frozen=True, kw_only=True, eq=False)
class Pace(Row):
    target: Shift = 0
    running: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    build: Build


def _check_rising(ranges: tuple[int, ...]) -> None:
    if list(ranges) != sorted(ranges):
        raise InputError("Ranges run from the shortest to the longest, such as 5/15/30/50.")
