"""The columns of Minced's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from shadowtable.engine.content import Row
from shadowtable.engine.effects import Modifier
from shadowtable.rulesets.minced.build import Build


class Damage(StrEnum):
    PHYSICAL = "physical"
    MAGICAL = "magical"
    ELEMENTAL = "elemental"
    PURE = "pure"
    STUN = "stun"


class Element(StrEnum):
    NONE = "none"
    ACID = "acid"
    COLD = "cold"
    ELECTRIC = "electric"
    FIRE = "fire"


class Legality(StrEnum):
    OPEN = "open"
    LICENSED = "licensed"
    RESTRICTED = "restricted"


class Sign(StrEnum):
    POSITIVE = "positive"
    INTERMEDIATE = "intermediate"
    NEGATIVE = "negative"


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    attributes: tuple[str, ...]
    innate: bool = False
    kinds: tuple[str, ...] = ()  # The kinds of test that it is.
    group: str = ""
    needs: str = ""
    subject: str = ""  # What has to be named with it.
    specializations: tuple[str, ...] = ()

    @property
    def knowledge(self) -> bool:
        return "knowledge" in self.kinds


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    resource_points: int
    maxima: Mapping[str, int]
    price_percent: int = 100  # Of things made to size.
    vision: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Priority(Row):
    level: int
    attribute_points: int
    skill_points: int
    nuyen: int
    talents: Mapping[str, int]  # Each with its starting spells or Complex Forms.


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Row):
    sign: Sign
    points: tuple[int, ...]  # For each level. A cost if the quality is positive, an award if negative.
    levels: tuple[str, ...] = ()
    play: str = "note"  # "auto" changes numbers by itself, and "prompt" is a switch or something to do.
    needs: str = ""
    names: str = ""  # What the player chooses with it.
    dice: int = 0  # On what was chosen.
    at_level: Mapping[str, tuple[Modifier, ...]] = field(default_factory=dict)
    # A test that it calls for:
    occasion: str = ""
    test: tuple[str, ...] = ()
    thresholds: tuple[int, ...] = ()  # For each level. At 0 there is no test.
    failure: str = ""

    def gain(self, level: int) -> int:
        """Resource points: below 0 for a cost."""
        points = self.points[min(level, len(self.points)) - 1]
        return -points if self.sign is Sign.POSITIVE else points

    def level_name(self, level: int) -> str:
        return self.levels[min(level, len(self.levels)) - 1] if self.levels else ""

    def threshold(self, level: int) -> int:
        return self.thresholds[min(level, len(self.thresholds)) - 1] if self.thresholds else 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Row):
    price: int = 0
    legality: Legality = Legality.OPEN
    sized: bool = False  # Dwarves and trolls pay more for it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: str = "pistols"
    damage: int
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    melee: bool = False
    adds_strength: bool = False  # Half of it, rounded up.
    reach: int = 0
    modes: tuple[str, ...] = ()
    rounds: int = 0
    sized: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    armor: int
    metal: bool = False
    sized: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Goods):
    """Essence and price are for each level."""

    essence: Decimal
    levels: int = 1
    bioware: bool = False
    limbs: bool = False  # A pair of them, or a torso.
    eyes: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: int = 1
    price_squared: bool = False  # The price goes with the square of the level.
    licensed_from: int = 0  # The level from which it needs a licence.
    revives: bool = False  # It is used up to bring round someone who is knocked out.


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode(Row):
    rounds: int
    dice: int
    damage: int
    full_turn: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Barrier(Row):
    bonus: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition(Row):
    harmful: bool = False  # Its level is the damage that it deals.

    @property
    def has_levels(self) -> bool:
        return self.harmful or super().has_levels


@dataclass(frozen=True, kw_only=True, eq=False)
class Hardship(Row):
    """Going without something, or bearing the weather."""

    first_minutes: int
    every_minutes: int
    survival: int = 0  # The successes that resist a stage, if any do.


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Row):
    level: int
    price: int  # A month's.
    least_nuyen: int  # Left after creation, to suggest it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    """A sample character or a stock opponent."""

    build: Build
