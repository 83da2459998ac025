"""The columns of the tables of magic."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Essence,
    KeyOf,
    Nuyen,
    OneOf,
    Rating,
    Several,
    Shift,
    Tables,
    Words,
)
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.tables import Level, Vision
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES, RATED, VOCABULARY

MOST_FORCE = 20
CHOSEN = "attribute"
"""In a spell's columns, the attribute that its caster names."""
CATEGORIES = ("combat", "detection", "health", "illusion", "manipulation")
Category = Annotated[str, OneOf(*CATEGORIES)]


class Does(StrEnum):
    EFFECT = "effect"
    WOUND = "wound"  # A combat spell's, which has no Power.
    BLAST = "blast"  # A ranged attack, with the Force for its Power.
    TREAT = "treat"
    HEAL = "heal"
    STABILISE = "stabilise"
    CURE = "cure"
    SENSE = "sense"
    TRIP = "trip"
    CONTROL = "control"
    PROBE = "probe"
    LEVITATE = "levitate"
    PACE = "pace"


class Sense(StrEnum):
    """What a spell that senses finds."""

    PLACE = "place"  # Whoever is at a distant spot.
    ENEMIES = "enemies"
    LIFE = "life"
    PERSON = "person"
    KIND = "kind"
    THINGS = "things"


class Scale(StrEnum):
    """What a spell's `by` is multiplied by."""

    FIXED = "fixed"
    SUCCESS = "success"
    TWO_SUCCESSES = "two_successes"
    FORCE = "force"
    HALF_FORCE = "half_force"
    MAGIC_AND_SUCCESS = "magic_times_successes"


class Range(StrEnum):
    SIGHT = "sight"
    LIMITED = "limited"
    TOUCH = "touch"
    SELF = "self"


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    """A spirit's power has the same columns, and no drain."""

    category: Category = "manipulation"
    mana: bool = False
    range: Range = Range.SIGHT
    area: bool = False
    sustained: bool = True
    on_things: bool = False  # It is cast at no character.
    against: Annotated[str, OneOf("", "essence", "object", "gm", CHOSEN, *RATED)] = ""
    target: Rating = 4  # With Essence, what that is taken from. A power with 0 takes no roll.
    resisted: bool = False
    does: Does = Does.EFFECT
    damage: Level = Level.MODERATE
    stun: bool = False
    changes: tuple[Annotated[str, OneOf(CHOSEN, *VOCABULARY.targets)], ...] = ()  # Of a test, its target.
    by: Shift = 1
    scale: Scale = Scale.SUCCESS
    less: Rating = 0
    doing: Words = ""  # For its chip, with # for the amount and @ for what its caster has named.
    senses: Sense = Sense.PLACE
    cures: Annotated[str, KeyOf("magic_conditions", "")] = ""
    over_cyberware: bool = True  # It works on what cyberware has raised.
    drain: Shift = 0
    drain_level: Level = Level.MODERATE  # Treat and Heal take the patient's wound level instead.

    @property
    def harms(self) -> bool:
        return self.does in (Does.WOUND, Does.BLAST)

    @property
    def mends(self) -> bool:
        return self.does in (Does.TREAT, Does.HEAL)

    @property
    def spreads(self) -> bool:
        """The area of a detection spell is what its one subject senses."""
        return self.area and self.does is not Does.SENSE

    @property
    def names_an_attribute(self) -> bool:
        return CHOSEN in (*self.changes, self.against)

    @property
    def hostile(self) -> bool:
        return self.harms or self.resisted or self.does is Does.TRIP


@dataclass(frozen=True, kw_only=True, eq=False)
class Totem(Row):
    favours: tuple[Category, ...] = ()
    hinders: tuple[Category, ...] = ()
    spirits: tuple[Annotated[str, KeyOf("spirits")], ...] = ()
    one_spirit: bool = False  # The shaman chooses one of them.
    nocturnal: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Spirit(Row):
    """Every rating is its Force, and then its modifiers."""

    aids: Annotated[str, OneOf("", *CATEGORIES)] = ""  # Only an elemental does.
    running: Annotated[int, Between(1, 20)] = 3
    strikes: bool = True
    damage: Level = Level.SERIOUS
    stun: bool = False
    reach: Annotated[int, Between(0, 10)] = 0
    force_dice: bool = False  # It attacks with its Force, and not its Reaction.
    powers: tuple[Annotated[str, KeyOf("spirit_powers")], ...] = ()


class Serves(StrEnum):
    SPELL = "spell"
    CATEGORY = "category"
    SPIRIT = "spirit"
    POWER = "power"
    WEAPON = "weapon"
    LOCK = "lock"


@dataclass(frozen=True, kw_only=True, eq=False)
class MagicFocus(Row):
    serves: Serves
    price: Nuyen  # For each point of rating, as is the karma.
    karma: Rating
    reach_price: Nuyen = 0  # Once, times the weapon's Reach + 1.
    large_karma: Rating = 0  # In place of `karma`, for a weapon with Reach.


@dataclass(frozen=True, kw_only=True, eq=False)
class Lore(Row):
    """A library or a lodge."""

    price: Nuyen
    squared: bool = False  # The price is times the square of the rating.
    shamanic: bool = False
    for_spells: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class AdeptPower(Row):
    costs: Annotated[tuple[Essence, ...], Several(1, 20)]  # Of each level. The last holds for those after it.
    levels: Annotated[int, Between(1, 20)] = 1
    raises: Annotated[str, OneOf("", "reaction", *ATTRIBUTES)] = ""  # Then its three costs go by the rating.
    skill: Annotated[str, KeyOf("skills", "")] = ""
    capped: bool = False  # It adds no more dice than the skill has.
    vision: Vision = Vision.NORMAL
    astral_sight: bool = False
    killing_hands: bool = False

    def check(self, settings: Tables) -> None:
        if self.raises and len(self.costs) != 3:
            raise InputError("A power that raises an attribute has three costs, such as 0.5/1/1.5.")
