"""The columns of the tables of gear, ware, ammunition and papers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Essence,
    KeyOf,
    Name,
    OneOf,
    Rating,
    Several,
    Shift,
    Words,
)
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.effects import Modifier
from shadowtable.rulesets.sr6.build import Figure
from shadowtable.rulesets.sr6.tables import Choice, Damage, Element, Fittable, Gear, Listed, StatusKey, Trait

Factor = Annotated[Decimal, Between(0, 100)]
MaybeStatus = Annotated[str, KeyOf("statuses", "")]
REGULAR, STANDARD = "regular", "standard"


@dataclass(frozen=True, kw_only=True, eq=False)
class Kit(Fittable, Gear):
    grants: tuple[Trait, ...] = ()
    choice: Choice = ""
    chosen_by: Shift = 0  # Dice on the chosen skill,
    chosen_when: Annotated[str, OneOf("", "fitting")] = ""  # always, or when it fits.
    # What using it does.
    spent: bool = False
    boost: tuple[Modifier, ...] = ()
    minutes: Annotated[int, Between(0, 10_000)] = 0
    crash: Rating = 0  # Stun boxes, once the boost is over.
    binds: MaybeStatus = ""
    power: Rating = 0  # Of a toxin, for each level.
    kind: Damage = Damage.STUN
    brings: tuple[StatusKey, ...] = ()
    inhaled: bool = False
    # Of something from a character file that came with a name and no figures.
    stands_for: Annotated[str, OneOf("gear", "weapon", "armor", "vehicle", "spell", "power", "form")] = "gear"


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Kit):
    cost: Essence = Decimal(0)  # For each level,
    costs: tuple[Essence, ...] = ()  # or by level.
    repeats: bool = False
    sets: tuple[Name, ...] = ()  # Two implants of one set do not go together.
    replaces_skin: bool = False
    half_boxes: Rating = 0
    limb: Rating = 0  # Its own Agility and Strength.
    fist_damage: tuple[Shift, ...] = ()
    fist_rating: tuple[Shift, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Grade(Listed):
    essence: Factor = Decimal(1)
    price: Factor = Decimal(1)
    availability: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Accessory(Fittable, Gear):
    cost: Essence = Decimal(0)
    grants: tuple[Trait, ...] = ()
    attack_rating: Shift = 0
    sight: bool = False  # Only a weapon's best sight counts.
    smart: bool = False  # It needs a smartlink.
    when_prone: Shift = 0
    eases: Mapping[Annotated[str, KeyOf("modes")], Rating] = field(default_factory=dict)
    quick_reload: bool = False
    quick_draw: bool = False
    scope: bool = False
    periscope: bool = False
    airburst: bool = False
    wards: MaybeStatus = ""  # Once for each level.


@dataclass(frozen=True, kw_only=True, eq=False)
class Ammunition(Gear):
    calibre: Words = ""
    rounds: Annotated[int, Between(1, 1000)] = 10
    typed: bool = False  # It comes in all the types of ammunition.
    injects: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class AmmoType(Listed):
    price: Factor = Decimal(1)
    attack_rating: Shift = 0
    damage: Shift = 0
    stuns: bool = False
    element: Element = Element.NONE


class Delivery(StrEnum):
    HAND = "hand"
    GRENADE = "grenade"  # From a launcher of that kind.
    ROCKET = "rocket"
    CHARGE = "charge"  # Its level is its damage and its radius.
    NONE = "none"


@dataclass(frozen=True, kw_only=True, eq=False)
class Explosive(Gear):
    delivery: Delivery = Delivery.HAND
    damage: Annotated[tuple[Figure, ...], Several(3, 3, or_none=True)] = ()
    kind: Damage = Damage.PHYSICAL
    radius: Count = 0
    brings: tuple[StatusKey, ...] = ()
    flash: bool = False
    cloud: Annotated[str, OneOf("", "smoke", "thermal smoke", "gas")] = ""
    guided: bool = False  # A die for each level.
    attack_rating: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Barrier(Row):
    structure: Figure = 6


@dataclass(frozen=True, kw_only=True, eq=False)
class Papers(Fittable, Gear):
    kind: Annotated[str, OneOf("sin", "licence", "lifestyle")] = "licence"
