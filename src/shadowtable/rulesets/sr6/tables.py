"""The columns of SR6's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Essence,
    KeyOf,
    Level,
    Name,
    Nuyen,
    OneOf,
    Rating,
    Several,
    Shift,
    Tables,
    Text,
    Words,
)
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.effects import Modifier
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.build import Attribute, Build, Figure
from shadowtable.rulesets.sr6.vocabulary import HEARING, SIGHT, SKILLS

StatusKey = Annotated[str, KeyOf("statuses")]


def _check_letters(priorities: str) -> None:
    if not (priorities.isalpha() and priorities.isupper()):
        raise InputError("It takes the priorities' capital letters, such as BCDE.")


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
class Listed(Row):
    """A row of the base game's catalogue, which character files name by its id or in either language.

    Its key is that id with hyphens for underscores. `ids` has any that differ from the key.
    """

    ids: Annotated[tuple[Name, ...], Several(0, 10)] = ()
    german: Words = ""
    group: Words = ""  # Its heading on a long shelf.


@dataclass(frozen=True, kw_only=True, eq=False)
class Status(Row):
    doing: Words = ""  # For its chip. A # stands for its rating.
    until: Words = ""
    levels: Annotated[int, Between(0, 10)] = 0
    rated: bool = False
    rounds: Annotated[int, Between(0, 100)] = 0  # How long it usually lasts.
    initiative: Shift = 0
    bars: tuple[Bar, ...] = ()
    at_top_level: tuple[Modifier, ...] = ()
    fails_at_top_level: Annotated[str, OneOf("", SIGHT, HEARING)] = ""
    cancels: tuple[StatusKey, ...] = ()  # Each puts the other out.
    ends: tuple[StatusKey, ...] = ()
    blocks: bool = False  # Whatever it ends stays away while it lasts.
    harmful: bool = True

    @property
    def highest(self) -> int:
        return 99 if self.rated else self.levels or 1


@dataclass(frozen=True, kw_only=True, eq=False)
class DamageType(Row):
    status: StatusKey
    rounds: Annotated[int, Between(0, 100)] = 0
    wears_armor: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    attribute: Attribute = "logic"
    untrained: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    maximums: Mapping[Attribute, Level] = field(default_factory=dict)  # Those other than 6.
    priorities: Annotated[str, Text(26, required=True, reader=_check_letters)] = "ABCDE"
    hard_fists: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Priority(Row):
    adjustment: Count
    attributes: Count
    skills: Count
    magic: Annotated[int, Between(0, 20)]
    nuyen: Nuyen


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode(Row):
    bullets: Annotated[int, Between(1, 100)] = 1
    attack_rating: Shift = 0
    damage: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Listed):
    price: Nuyen = 0
    availability: Figure = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: Annotated[str, OneOf(*SKILLS)] = "firearms"
    specialization: Words = ""
    damage: Figure
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    status_rating: Figure = 0  # Without one, Burning and Corrosive take the net hits.
    attack_ratings: Annotated[tuple[Figure, ...], Several(1, len(Range))] = (
        8,
        8,
    )  # From Close outwards. 0 is out of range.
    adds_strength: bool = False
    modes: Annotated[tuple[Annotated[str, KeyOf("modes")], ...], Several(as_in_the_book=True)] = ()
    ammo: Count = 0
    quick_reload: bool = False
    bow: bool = False
    strength: Rating = 0  # Needed to use it.

    def check(self, settings: Tables) -> None:
        if not any(self.attack_ratings):
            raise InputError("A weapon needs an Attack Rating at some range.")

    @cached_property
    def ranges(self) -> dict[Range, int]:
        return {band: rating for band, rating in zip(Range, self.attack_ratings, strict=False) if rating > 0}

    @property
    def melee(self) -> bool:
        return self.skill == "close_combat"


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    defense: Figure
    slot: Slot = Slot.SUIT

    def after(self, wear: Mapping[str, int]) -> int:
        """What it still adds, given the points that each piece has lost."""
        return max(0, self.defense - wear.get(self.key, 0))


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: Level = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Augmentation(Gear):
    cost: Essence = Decimal(0)  # For each level: Essence for ware, power points for a power.


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Listed):
    karma: Annotated[int, Between(-100, 100)] = 0  # For each level. A negative quality gives karma.
    levels: Level = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Listed):
    build: Build
