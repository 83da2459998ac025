"""The columns of X.07's tables."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    Essence,
    KeyOf,
    Level,
    Nuyen,
    OneOf,
    Rating,
    Several,
    Shift,
    Words,
)
from shadowtable.engine.content.grades import Graded
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.frozen import worked_out
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES

WEAPON_SKILLS = ("firearms", "heavy_weapons", "projectiles", "close_combat")
AppliesTo = Annotated[str, OneOf("", "use", "skill", "sense", "vision", "drug", "text")]
"""What the player names when picking it."""
Condition = Annotated[str, KeyOf("conditions", "")]
Factor = Annotated[Decimal, Between(0, 10)]


class Damage(StrEnum):
    PHYSICAL = "physical"
    STUN = "stun"

    @property
    def letter(self) -> str:
        return self[0].upper()


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    attributes: Annotated[tuple[Annotated[str, OneOf(*ATTRIBUTES)], ...], Several(1, 2)]
    spared_by_wounds: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    money_share: Annotated[int, Between(0, 100)] = 0  # The percentage of starting money that it costs.
    seats: Annotated[int, Between(1, 10)] = 1  # Taken in a vehicle.


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation(Row):
    category: Annotated[str, OneOf("range", "cover", "visibility", "size")]  # One of each category counts.
    harder: Shift
    short_ranges: Count = 0  # A range band reaches this many times the weapon's short range.


@dataclass(frozen=True, kw_only=True, eq=False)
class Goods(Row):
    price: Nuyen = 0
    availability: Rating = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Kit(Goods):
    """What is worn, carried or implanted."""

    group: Words = ""  # Its heading on the shelf.
    prevents: Condition = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: Annotated[str, OneOf(*WEAPON_SKILLS)] = "firearms"
    damage: Annotated[int, Between(0, 100)]
    kind: Damage = Damage.PHYSICAL
    adds_strength: bool = False
    fixed: bool = False  # Hits add no damage.
    area: bool = False
    short_range: Distance = 0  # Metres. A weapon without one is for close combat.
    reach: Annotated[int, Between(0, 20)] = 0
    size: Annotated[str, KeyOf("detectability", "")] = ""
    min_strength: Rating = 0
    natural: bool = False  # Part of the body: not for sale, and never dropped.
    uses: Count = 0  # In each fight, if limited.
    accuracy: Shift = 0  # Dice.
    ignores_armor: Rating = 0
    inflicts: Condition = ""  # On a target that it hurts.
    magazine: Count = 0  # Rounds between reloads, if it has any.
    burst: Rating = 0  # The dice that a burst adds.
    quiet: bool = False  # A gun that is no louder than a bow.

    @worked_out
    def ranged(self) -> bool:
        return self.short_range > 0

    @property
    def test(self) -> str:
        return "close_combat.striking" if self.skill == "close_combat" else self.skill

    @property
    def thrown(self) -> bool:
        """A grenade, which is gone afterwards."""
        return self.area and self.skill == "projectiles" and not self.natural


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Kit):
    armor: Rating
    suit: bool = True  # Only one suit counts.
    hides: Annotated[str, KeyOf("detectability", "")] = ""  # The largest size of item that it conceals.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Kit):
    """Essence and price are for each level. Availability rises by 1 with each level after the first."""

    essence: Essence
    levels: Level = 1
    bioware: bool = False
    obvious: bool = False
    whole_body: bool = False  # Cyberlimbs take away from its bonus.
    limb: bool = False
    accessory: bool = False  # Built into a cyberlimb, and upgraded with it.
    permanent: bool = False  # In the brain or spine, and never removed.
    temporary: bool = False  # Its modifiers hold only while it is triggered.
    excludes: Annotated[str, KeyOf("ware", "")] = ""
    needs: Annotated[str, KeyOf("ware", "")] = ""  # What it is built into.
    weapon: Annotated[str, KeyOf("weapons", "")] = ""  # One that it makes part of the body.


@dataclass(frozen=True, kw_only=True, eq=False)
class Grade(Row):
    essence: Factor
    price: Annotated[int, Between(0, 100)]
    availability: Shift
    least_availability: Rating


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Row):
    points: Shift
    applies_to: AppliesTo = ""
    dice: Shift = 0  # On what was named.
    repeatable: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Power(Row):
    cost: Essence
    levelled: bool = False
    applies_to: AppliesTo = ""
    dice: Shift = 0
    whole_body: bool = False
    needs: Annotated[str, KeyOf("powers", "")] = ""
    strikes: Damage | None = None  # It is a way to strike unarmed, with this much more damage:
    damage: Rating = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Focus(Row):
    """A pick's level is its Force, and its option the use that it helps."""

    applies_to: Annotated[str, OneOf("use", "skill")] = "use"
    dice: Annotated[int, Between(0, 5)] = 1  # For each point of Force.


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Kit):
    levels: Level = 1
    availability_per_level: bool = False
    unit: Words = ""
    minutes: Count = 0  # If any, its modifiers hold only for so long after each use.
    cures: Condition = ""
    used_up: bool = False
    breaks_in: bool = False  # A tool for locks, cameras, fences and the like.
    binds: bool = False  # Restraints, which are harder to escape than the usual ones by:
    tighter: Shift = 0

    @property
    def usable(self) -> bool:
        return bool(self.minutes or self.cures)


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    """A sample character."""

    build: Build


@dataclass(frozen=True, kw_only=True, eq=False)
class Opponent(Graded):
    build: Build
