"""The columns of SR6's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from shadowtable.engine.content import Row
from shadowtable.engine.effects import Modifier
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, SKILLS


class Damage(StrEnum):
    PHYSICAL = "physical"
    STUN = "stun"

    @property
    def letter(self) -> str:
        return self[0].upper()


class Element(StrEnum):
    NONE = "none"
    FIRE = "fire"
    COLD = "cold"
    ELECTRICITY = "electricity"
    CHEMICAL = "chemical"


class Range(StrEnum):
    CLOSE = "close"
    NEAR = "near"
    MEDIUM = "medium"
    FAR = "far"
    EXTREME = "extreme"

    @property
    def circumstance(self) -> str:
        return "nearby" if self in (Range.CLOSE, Range.NEAR) else "distant"


class Bar(StrEnum):
    """What a status can forbid."""

    ACTIONS = "actions"
    DEFENSE = "defense"
    REACTION = "reaction"  # As part of a Defense pool.
    EDGE = "edge"
    PHYSICAL_EDGE = "physical_edge"
    MOVING = "moving"
    SPRINTING = "sprinting"
    SPEAKING = "speaking"


class Slot(StrEnum):
    """One piece of armor counts in each."""

    SUIT = "suit"
    HELMET = "helmet"
    SHIELD = "shield"
    NATURAL = "natural"


@dataclass(frozen=True, kw_only=True, eq=False)
class Status(Row):
    doing: str = ""  # For its chip. A # stands for its rating.
    until: str = ""
    levels: int = 0
    rated: bool = False
    rounds: int = 0  # How long it usually lasts.
    initiative: int = 0
    bars: tuple[Bar, ...] = ()
    at_top_level: tuple[Modifier, ...] = ()
    fails_at_top_level: str = ""
    cancels: tuple[str, ...] = ()  # Each puts the other out.
    ends: tuple[str, ...] = ()
    blocks: bool = False  # Whatever it ends stays away while it lasts.
    harmful: bool = True

    @property
    def highest(self) -> int:
        return 99 if self.rated else self.levels or 1


@dataclass(frozen=True, kw_only=True, eq=False)
class DamageType(Row):
    status: str
    rounds: int = 0
    wears_armor: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    attribute: str = "logic"
    untrained: bool = True

    def __post_init__(self) -> None:
        if self.attribute not in ATTRIBUTES:
            raise unknown("attribute", self.attribute, ATTRIBUTES)


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    maximums: Mapping[str, int] = field(default_factory=dict)  # Those other than 6.
    priorities: str = "ABCDE"
    hard_fists: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Priority(Row):
    adjustment: int
    attributes: int
    skills: int
    magic: int
    nuyen: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode(Row):
    bullets: int = 1
    attack_rating: int = 0
    damage: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Row):
    price: int = 0
    availability: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: str = "firearms"
    specialization: str = ""
    damage: int
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    status_rating: int = 0  # Without one, Burning and Corrosive take the net hits.
    attack_ratings: tuple[int, ...] = (8, 8)  # From Close outwards. 0 is out of range.
    adds_strength: bool = False
    modes: tuple[str, ...] = ()
    ammo: int = 0
    quick_reload: bool = False
    bow: bool = False
    strength: int = 0  # Needed to use it.

    def __post_init__(self) -> None:
        if self.skill not in SKILLS:
            raise unknown("skill", self.skill, SKILLS)
        if not any(rating > 0 for rating in self.attack_ratings[: len(Range)]):
            raise InputError("A weapon needs an Attack Rating at some range.")

    @cached_property
    def ranges(self) -> dict[Range, int]:
        return {band: rating for band, rating in zip(Range, self.attack_ratings, strict=False) if rating > 0}

    @property
    def melee(self) -> bool:
        return self.skill == "close_combat"


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    defense: int
    slot: Slot = Slot.SUIT


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: int = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Augmentation(Gear):
    cost: Decimal = Decimal(0)  # For each level: Essence for ware, power points for a power.


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    element: Element = Element.NONE
    kind: Damage = Damage.PHYSICAL
    drain: int = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Row):
    karma: int = 0  # For each level. A negative quality gives karma.
    levels: int = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    build: Build
