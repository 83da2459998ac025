"""The columns of SR6's tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Annotated, TypeVar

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
from shadowtable.engine.content.grades import Graded
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.effects import Modifier
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.build import Attribute, Build, Figure
from shadowtable.rulesets.sr6.vocabulary import HEARING, SIGHT, SKILLS

StatusKey = Annotated[str, KeyOf("statuses")]
Choice = Annotated[str, OneOf("", "skill", "attribute", "limb", "element", "text")]
T = TypeVar("T")


def at_level(figures: Sequence[T], level: int, otherwise: T) -> T:
    """From a column that goes by level. Its last figure holds for the levels above."""
    return figures[max(1, min(level, len(figures))) - 1] if figures else otherwise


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
    IMPLANT = "implant"  # All of these count.


class Trait(StrEnum):
    """What a rule asks of a character, whichever gear, ware or quality gives it."""

    AMBIDEXTROUS = "ambidextrous"
    BAD_LUCK = "bad-luck"
    CLOTTING = "clotting"
    CONTROL_RIG = "control-rig"
    DAMPER = "damper"
    DOCWAGON = "docwagon"
    ELEMENTAL_RESISTANCE = "elemental-resistance"
    FLARE_COMPENSATION = "flare-compensation"
    GYRO = "gyro"
    HARD_FISTS = "hard-fists"
    LOW_LIGHT = "low-light"
    LOW_PAIN_TOLERANCE = "low-pain-tolerance"
    MAGIC_RESISTANCE = "magic-resistance"
    MAGNIFICATION = "magnification"
    QUICK_HEALER = "quick-healer"
    REAL_SIN = "real-sin"
    RIGGER_INTERFACE = "rigger-interface"
    SEALED = "sealed"
    SENSITIVE_SYSTEM = "sensitive-system"
    SMARTLINK = "smartlink"
    THERMOGRAPHIC = "thermographic"
    TRACELESS = "traceless"
    ULTRASOUND = "ultrasound"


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
    # Those that it is born with. Their figures are among its own modifiers.
    qualities: Mapping[Annotated[str, KeyOf("qualities")], Level] = field(default_factory=dict)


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
    prices: tuple[Nuyen, ...] = ()  # By level, in place of a price for each.
    availability: Figure = 0
    availabilities: tuple[Figure, ...] = ()
    legality: Annotated[str, OneOf("", "licensed", "illegal")] = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Fittable(Goods):
    """It goes into something else, or takes other things. Bays and mounts go by name."""

    fits: tuple[Name, ...] = ()
    size: tuple[Count, ...] = ()  # By level: the Capacity that it takes.
    needs_host: bool = False  # Loose, it does nothing.
    bays: tuple[Name, ...] = ()  # They hold whatever its Capacity has room for.
    capacity: tuple[Count, ...] = ()
    mounts: tuple[Name, ...] = ()  # Each holds one thing.
    arms: tuple[Annotated[str, KeyOf("weapons")], ...] = ()  # The weapons that are part of it.
    built_in: bool = False  # It is not sold by itself.


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Fittable):
    fits: tuple[Name, ...] = ("weapon_mount", "heavy_mount")
    skill: Annotated[str, OneOf(*SKILLS)] = "firearms"
    specialization: Words = ""
    damage: Figure
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    status_rating: Figure = 0  # Without one, Burning and Corrosive take the net hits.
    # From Close outwards. 0 is out of range.
    attack_ratings: Annotated[tuple[Figure, ...], Several(1, len(Range))] = (8, 8)
    adds_strength: bool = False
    modes: Annotated[tuple[Annotated[str, KeyOf("modes")], ...], Several(as_in_the_book=True)] = ()
    ammo: Count = 0
    feed: Words = ""  # As the book marks it, such as c for a clip. All load alike.
    quick_reload: bool = False
    bow: bool = False
    strength: Rating = 0  # Needed to use it.
    swung: bool = False  # A melee weapon, whatever its skill.
    calibre: Words = ""
    launches: Annotated[str, OneOf("", "grenade", "rocket")] = ""
    injects: bool = False
    built_with: tuple[Annotated[str, KeyOf("accessories")], ...] = ()  # Its figures include them.
    finished: bool = False  # Its figures include everything that is fitted to it, and its owner's powers.

    def check(self, settings: Tables) -> None:
        if not any(self.attack_ratings):
            raise InputError("A weapon needs an Attack Rating at some range.")

    @cached_property
    def ranges(self) -> dict[Range, int]:
        return {band: rating for band, rating in zip(Range, self.attack_ratings, strict=False) if rating > 0}

    @property
    def melee(self) -> bool:
        return self.swung or self.skill == "close_combat"


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Fittable):
    defense: Figure
    slot: Slot = Slot.SUIT
    social: Shift = 0  # How it goes down in polite company, for the GM to weigh.

    @property
    def comes_off(self) -> bool:
        return self.slot not in (Slot.NATURAL, Slot.IMPLANT)

    def after(self, wear: Mapping[str, int]) -> int:
        """What it still adds, given the points that each piece has lost."""
        return max(0, self.defense - wear.get(self.key, 0))


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: Level = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Augmentation(Gear):
    cost: Essence = Decimal(0)  # In power points, for each level.


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Listed):
    karma: Annotated[int, Between(-100, 100)] = 0  # For each level. A negative quality gives karma.
    karmas: tuple[Annotated[int, Between(-100, 100)], ...] = ()  # By level, in its place.
    levels: Level = 1
    choice: Choice = ""
    repeats: bool = False
    requires: tuple[Annotated[str, KeyOf("metatypes", "mundane")], ...] = ()  # Any one of them.
    grants: tuple[Trait, ...] = ()
    fist_damage: tuple[Shift, ...] = ()

    def karma_at(self, level: int) -> int:
        """Level 0 is what the metatype gives."""
        return at_level(self.karmas, level, self.karma * level) if level else 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Listed):
    build: Build


@dataclass(frozen=True, kw_only=True, eq=False)
class Opponent(Template, Graded):
    pass
