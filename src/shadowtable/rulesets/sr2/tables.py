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
from shadowtable.engine.content.grades import Graded
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.build import Build, Magic
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED

Metres = Annotated[int, Between(1, 50_000)]
BodyPart = Annotated[str, OneOf("arm", "leg", "ear", "eye")]
ARMOR_RULES = ("ballistic", "impact", "half_ballistic", "flechette")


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


class Feed(StrEnum):
    """How rounds get into a weapon."""

    CLIP = "clip"
    LOOSE = "loose"  # A cylinder or an internal magazine.
    BREAK = "break"
    NOCKED = "nocked"
    THROWN = "thrown"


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
    knowledge: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Priced(Row):
    price: Nuyen = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Traded(Row):
    availability: Words = ""  # The target number to find it, and how long that takes.
    street_percent: Percent = 0  # Of the list price.
    helps: tuple[Annotated[str, KeyOf("skills", *RATED)], ...] = ()  # The tests to which it adds dice.


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Priced, Traded):
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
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
    ] = ()  # The far end of each band, in metres. A thrown weapon's are times Strength.
    feed: Feed = Feed.CLIP
    calibre: Words = "small arms"
    against: Annotated[str, OneOf(*ARMOR_RULES)] = "ballistic"
    strength: Rating = 0  # The least that it takes.
    made_to_strength: bool = (
        False  # Its level is that Strength, which adds to its Power and multiplies its price.
    )
    concealability: Rating = 0
    includes: Annotated[str, KeyOf("gear", "")] = ""
    implanted: bool = False  # It comes only with cyberware.

    def check(self, settings: Tables) -> None:
        if self.modes and not self.ranges:
            raise InputError("A weapon with modes needs four ranges, such as 5/15/30/50.")
        _check_rising(self.ranges)


@dataclass(frozen=True, kw_only=True, eq=False)
class Ammunition(Goods):
    rounds: Annotated[int, Between(1, 1000)] = 10  # That its price buys.
    calibre: Words = "small arms"
    fits: tuple[Name, ...] = ()  # Concentrations, if not every gun of its calibre.
    power: Shift = 0
    against: Annotated[str, OneOf("", *ARMOR_RULES)] = ""
    stun: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Grenade(Goods):
    power: Rating
    level: Level
    stun: bool = False
    falloff: Annotated[int, Between(1, 50)] = 1  # Power lost for each metre.
    delivery: Annotated[str, KeyOf("deliveries", "")] = ""  # If there is only one way to send it.
    smoke: Annotated[str, KeyOf("visibility", "")] = ""  # In place of damage.
    anti_vehicle: bool = False
    guidance: Rating = 0  # Dice.


@dataclass(frozen=True, kw_only=True, eq=False)
class Delivery(Row):
    skill: Annotated[str, KeyOf("skills")] = "throwing"
    scatter_dice: Annotated[int, Between(1, 10)]
    per_success: Rating
    ranges: Annotated[tuple[Metres, ...], Several(4, 4, as_in_the_book=True)]
    times_strength: bool = True
    needs: Annotated[str, KeyOf("gear", "")] = ""  # A piece of gear.
    own_rounds: bool = False  # It sends only what is made for it.

    def check(self, settings: Tables) -> None:
        _check_rising(self.ranges)


@dataclass(frozen=True, kw_only=True, eq=False)
class Explosive(Goods):
    rating: Annotated[int, Between(1, 50)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    ballistic: Rating
    impact: Rating
    adds: bool = False
    heavy: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    group: Words = ""
    per: Annotated[str, OneOf("", "rating", "mp")] = ""  # What its price is multiplied by.
    device: bool = False  # It rolls its rating.
    chip: Annotated[str, OneOf("", "active", "knowledge")] = ""  # The kind of skill that it holds.
    vision: Vision = Vision.NORMAL
    fits: tuple[Name, ...] = ()  # Concentrations, if not every gun.
    mount: Annotated[str, OneOf("", "barrel", "stock", "stand")] = ""  # Only the best of each compensates.
    compensation: Rating = 0
    range_shift: Annotated[int, Between(0, 3)] = 0
    conceals: Shift = 0
    clip: bool = False
    ejects: bool = False  # A clip comes out as a Free Action.
    remote: bool = False  # It links as many drones as its rating.
    workshop: Annotated[int, Between(0, 100)] = 0  # The percent that it saves on repairing vehicles.
    sight: Shift = 0  # Taken off the target number of a shot.
    sight_range: Distance = 0  # In metres, if it has a limit.
    paramedics: bool = False  # It pays for them.
    hospital_percent: Annotated[int, Between(0, 100)] = 0  # The share of a hospital's bills that it pays.
    stimulant: Rating = 0  # The boxes of stun that it masks.
    stabilises: bool = False
    counted: bool = False  # It is bought several at a time.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Traded):
    group: Words = ""
    essence: Annotated[tuple[Essence, ...], Several(1, 20)]  # By level, as are the prices.
    prices: Annotated[tuple[Nuyen, ...], Several(1, 20)]
    sight: Shift = 0
    bioware: bool = False
    low_wear: bool = False
    replaces: tuple[BodyPart, ...] = ()  # One of them for each level, or both eyes or ears.
    takes_extras: bool = False
    in_a_limb: bool = False  # It needs one that takes extras.
    vision: Vision = Vision.NORMAL
    ignores: Annotated[str, KeyOf("visibility", "")] = ""
    weapon: Annotated[str, KeyOf("weapons", "")] = ""
    ejects: bool = False
    reads_chips: bool = False
    skillwires: bool = False
    rig: bool = False
    bomb: bool = False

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


@dataclass(frozen=True, kw_only=True, eq=False)
class Opponent(Template, Graded):
    pass


def _check_rising(ranges: tuple[int, ...]) -> None:
    if list(ranges) != sorted(ranges):
        raise InputError("Ranges run from the shortest to the longest, such as 5/15/30/50.")
