"""The columns of SR2's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from shadowtable.engine.content import Row
from shadowtable.rulesets.sr2.build import Build, Magic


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
    attributes: int
    skills: int
    nuyen: int
    force: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    attributes: Mapping[str, int] = field(default_factory=dict)
    metahuman: bool = True
    running: int = 3
    vision: Vision = Vision.NORMAL
    karma_pool: int = 2


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    web: Mapping[str, int] = field(default_factory=dict)  # Dots from each attribute or skill that leads here.
    concentrations: tuple[str, ...] = ()
    stales_into: str = ""  # The specialization that keeps the old rating.


@dataclass(frozen=True, kw_only=True, eq=False)
class Priced(Row):
    price: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Priced):
    skill: str = "firearms"
    concentration: str = ""
    power: int
    level: Level
    stun: bool = False
    adds_strength: bool = False
    reach: int = 0
    modes: tuple[Mode, ...] = ()  # A melee weapon has none.
    rounds: int = 0
    compensation: int = 0
    heavy_recoil: bool = False
    ranges: tuple[int, ...] = ()  # The far end of each band, in metres.


@dataclass(frozen=True, kw_only=True, eq=False)
class Grenade(Priced):
    power: int
    level: Level
    stun: bool = False
    falloff: int = 1  # Power lost for each metre.


@dataclass(frozen=True, kw_only=True, eq=False)
class Delivery(Row):
    skill: str = "throwing"
    scatter_dice: int
    per_success: int
    ranges: tuple[int, ...]
    times_strength: bool = True
    needs: str = ""  # A piece of gear.


@dataclass(frozen=True, kw_only=True, eq=False)
class Explosive(Priced):
    rating: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Priced):
    ballistic: int
    impact: int
    adds: bool = False
    heavy: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Priced):
    sight: int = 0  # Taken off the target number of a shot.
    sight_range: int = 0  # In metres, if it has a limit.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Row):
    essence: tuple[Decimal, ...]  # By level, as are the prices.
    prices: tuple[int, ...]
    sight: int = 0
    bioware: bool = False
    low_wear: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Grade(Row):
    dice: int
    essence_percent: int = 100
    price_times: int = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Priced):
    covers_upkeep: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation(Row):
    """Something that changes a target number."""

    category: str
    target: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Visibility(Row):
    normal: int
    low_light: int
    thermographic: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Pace(Row):
    target: int = 0
    running: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    build: Build
