"""The columns of the tables of magic."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, OneOf, Rating, Several, Shift, Tables, Words
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.build import Attribute
from shadowtable.rulesets.sr6.tables import Augmentation, Damage, Element, Gear, Listed, StatusKey, Trait
from shadowtable.rulesets.sr6.vocabulary import EIGHT, SKILLS

Pair = Annotated[tuple[Attribute, ...], Several(0, 2)]
SpiritPowerKey = Annotated[str, KeyOf("spirit_powers")]


class Category(StrEnum):
    COMBAT = "combat"
    DETECTION = "detection"
    HEALTH = "health"
    ILLUSION = "illusion"
    MANIPULATION = "manipulation"


class Procedure(StrEnum):
    """How a spell's hits come to its effect."""

    INDIRECT = "indirect"  # Ducked and soaked.
    DIRECT = "direct"
    HEAL = "heal"
    STABILIZE = "stabilize"
    ANTIDOTE = "antidote"
    ENHANCE = "enhance"  # Against a threshold that the subject's Essence sets.
    AFFLICT = "afflict"
    BOOST = "boost"
    DETECT = "detect"
    PLACE = "place"  # On a place or a thing, and on nobody.
    AREA = "area"  # On all who are in it, unresisted.


class Duration(StrEnum):
    INSTANT = "instant"
    SUSTAINED = "sustained"
    LIMITED = "limited"
    PERMANENT = "permanent"


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Listed):
    """Its `modifiers` are for each net hit."""

    category: Category = Category.COMBAT
    procedure: Procedure = Procedure.INDIRECT
    duration: Duration = Duration.INSTANT
    touch: bool = False
    area: bool = False
    widens: bool = False  # It can buy an area.
    mana: bool = False
    drain: Rating = 5
    element: Element = Element.NONE
    kind: Damage = Damage.PHYSICAL
    status: Annotated[str, KeyOf("statuses", "")] = ""  # The one that it gives, or that a Heal ends.
    sensors_only: bool = False
    resisted_by: Pair = ()
    objects: bool = False  # What it is cast on resists as an object.
    choice: Annotated[str, OneOf("", "attribute", "element", "wall")] = ""
    metered: bool = False  # Each net hit that is used after the first adds 1 Drain.
    result: Words = ""  # A # stands for the net hits, times `per_hit`, plus Magic if it `adds_magic`.
    per_hit: Annotated[Decimal, Between(0, 1000)] = Decimal(1)
    adds_magic: bool = False
    barrier: Annotated[str, OneOf("", "physical", "mana")] = ""  # Its # is its Structure.
    controls: Annotated[str, OneOf("", "body", "mind")] = ""
    illusory: bool = False  # It can be seen through.
    finds: Annotated[str, OneOf("", "life", "enemies", "magic", "bodies")] = ""  # Among those at the table.
    insights: Annotated[tuple[Words, ...], Several(0, 10)] = ()  # What the GM tells, from one net hit upwards.

    def check(self, settings: Tables) -> None:
        if self.procedure is Procedure.AFFLICT and not self.resisted_by:
            raise InputError("A spell that afflicts needs the attributes that it is resisted by.")
        if self.procedure is Procedure.AREA and not (self.area and self.lasts):
            raise InputError("A spell that fills an area needs to have one, and to be sustained or limited.")

    @property
    def harms(self) -> bool:
        return self.procedure in (Procedure.DIRECT, Procedure.INDIRECT)

    @property
    def lasts(self) -> bool:
        return self.duration in (Duration.SUSTAINED, Duration.LIMITED)


@dataclass(frozen=True, kw_only=True, eq=False)
class Power(Augmentation):
    activation: Annotated[str, OneOf("passive", "minor", "major")] = "passive"
    choices: Annotated[tuple[Annotated[str, OneOf(*EIGHT, *SKILLS, "sight", "hearing")], ...], Several()] = ()
    raises_choice: bool = False  # By its level, up to half the natural rating.
    exclusive: bool = False  # Nothing else adds to the figures that it raises.
    once: bool = False  # It gives its Edge once in an encounter.
    grants: tuple[Trait, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Focus(Gear):
    """Its level is its Force."""

    karma: Rating = 2  # To bond it, for each point of Force.
    use: Annotated[
        str,
        OneOf(
            "power", "spellcasting", "counterspelling", "sustaining", "summoning", "banishing", "weapon", "qi"
        ),
    ] = "power"


@dataclass(frozen=True, kw_only=True, eq=False)
class Spirit(Row):
    shifts: Mapping[Attribute, Shift] = field(default_factory=dict)  # From its Force.
    allergen: Words = ""
    immune: tuple[StatusKey, ...] = ()
    powers: tuple[SpiritPowerKey, ...] = ()
    optional: tuple[SpiritPowerKey, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class SpiritPower(Row):
    use: Annotated[
        str, OneOf("bolt", "engulf", "claws", "fear", "confusion", "binding", "venom", "breath", "spell")
    ] = "bolt"
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    statuses: tuple[StatusKey, ...] = ()
