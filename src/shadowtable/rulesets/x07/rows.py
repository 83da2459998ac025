"""The columns of X.07's tables."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from shadowtable.engine.content import Row
from shadowtable.engine.frozen import worked_out
from shadowtable.rulesets.x07.build import Build


class Damage(StrEnum):
    PHYSICAL = "physical"
    STUN = "stun"

    @property
    def letter(self) -> str:
        return self[0].upper()


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    attributes: tuple[str, ...]
    spared_by_wounds: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    money_share: int = 0  # The percentage of starting money that it costs.


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation(Row):
    category: str  # One of each category counts.
    harder: int
    short_ranges: int = 0  # A range band reaches this many times the weapon's short range.


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Row):
    price: int = 0
    availability: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: str = "firearms"
    damage: int
    kind: Damage = Damage.PHYSICAL
    adds_strength: bool = False
    fixed: bool = False  # Hits add no damage.
    area: bool = False
    short_range: int = 0  # Metres. A weapon without one is for close combat.
    reach: int = 0
    size: str = ""
    min_strength: int = 0
    natural: bool = False  # Part of the body: not for sale, and never dropped.
    uses: int = 0  # In each fight, if limited.

    @worked_out
    def ranged(self) -> bool:
        return self.short_range > 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    armor: int
    suit: bool = True  # Only one suit counts.
    hides: str = ""  # The largest size of item that it conceals.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Goods):
    """Essence and price are for each level. Availability rises by 1 with each level after the first."""

    essence: Decimal
    levels: int = 1
    bioware: bool = False
    obvious: bool = False
    whole_body: bool = False  # Cyberlimbs take away from its bonus.
    limb: bool = False
    accessory: bool = False  # Built into a cyberlimb, and upgraded with it.
    permanent: bool = False  # In the brain or spine, and never removed.
    temporary: bool = False  # Its modifiers hold only while it is triggered.
    excludes: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Grade(Row):
    essence: Decimal
    price: int
    availability: int
    least_availability: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Row):
    points: int
    applies_to: str = ""  # What the player names when picking it: "use", "sense", "drug" or "text".
    dice: int = 0  # On what was named.
    repeatable: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Power(Row):
    cost: Decimal
    levelled: bool = False
    applies_to: str = ""
    dice: int = 0
    whole_body: bool = False
    needs: str = ""
    strikes: Damage | None = None  # It is a way to strike unarmed, with this much more damage:
    damage: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Focus(Row):
    """A pick's level is its Force, and its option the use that it helps."""

    applies_to: str = "use"
    dice: int = 1  # For each point of Force.


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: int = 1
    availability_per_level: bool = False
    unit: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    """A sample character or a stock opponent."""

    build: Build
