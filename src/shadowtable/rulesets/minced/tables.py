"""The columns of Minced's tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    Essence,
    Keyed,
    KeyOf,
    Level,
    Name,
    Nuyen,
    OneOf,
    Percent,
    Rating,
    Several,
    Shift,
    Tables,
    Words,
)
from shadowtable.engine.content.grades import Graded
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.effects import Modifier
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, KINDS_OF_TEST

PREREQUISITES = (
    *("awakened", "summoner", "technomancer", "matrix_user"),
    *("human", "human_or_elf", "cyberlimbs", "natural_eyes"),
)
UNSKILLED_TESTS = ("composure", "pathogens", "addiction", "breath")
Attribute = Annotated[str, OneOf(*ATTRIBUTES)]
Minutes = Annotated[int, Between(1, 100_000)]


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
    attributes: Annotated[tuple[Annotated[str, OneOf(*ATTRIBUTES, "resonance")], ...], Several(1, 2)]
    innate: bool = False
    kinds: tuple[Annotated[str, OneOf(*KINDS_OF_TEST)], ...] = ()  # The kinds of test that it is.
    group: Words = ""
    needs: Annotated[str, OneOf("", "awakened", "adept", "summoner", "technomancer")] = ""
    subject: Words = ""  # What has to be named with it.
    specializations: tuple[Name, ...] = ()

    @property
    def knowledge(self) -> bool:
        return "knowledge" in self.kinds


@dataclass(frozen=True, kw_only=True, eq=False)
class Metatype(Row):
    resource_points: Count
    maxima: Annotated[Mapping[Attribute, Level], Keyed(needs=tuple(ATTRIBUTES))]
    price_percent: Percent = 100  # Of things made to size.
    vision: Words = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Priority(Row):
    level: Annotated[int, Between(0, 9)]
    attribute_points: Count
    skill_points: Count
    nuyen: Nuyen
    talents: Mapping[Talent, Rating]  # Each with its starting spells or Complex Forms.


@dataclass(frozen=True, kw_only=True, eq=False)
class Quality(Row):
    sign: Sign
    points: Annotated[
        tuple[Annotated[int, Between(-100, 100)], ...], Several(1, 20)
    ]  # For each level. A cost if the quality is positive, an award if negative.
    levels: Annotated[tuple[Name, ...], Several(0, 20)] = ()
    play: Annotated[str, OneOf("note", "auto", "prompt")] = (
        "note"  # "auto" changes numbers by itself, and "prompt" is a switch or something to do.
    )
    needs: Annotated[str, OneOf("", *PREREQUISITES)] = ""
    names: Words = ""  # What the player chooses with it.
    dice: Shift = 0  # On what was chosen.
    at_level: Mapping[Name, tuple[Modifier, ...]] = field(default_factory=dict)
    # A test that it calls for:
    occasion: Words = ""
    test: Annotated[
        tuple[Annotated[str, KeyOf("skills", *ATTRIBUTES, *UNSKILLED_TESTS)], ...], Several(0, 2)
    ] = ()
    thresholds: Annotated[tuple[Rating, ...], Several(0, 20)] = ()  # For each level. At 0 there is no test.
    failure: Words = ""

    def check(self, settings: Tables) -> None:
        if len(self.test) > 1 and not ATTRIBUTES.keys() >= set(self.test):
            raise InputError(f"A test of two is of attributes: {', '.join(ATTRIBUTES)}.")
        for level in self.at_level.keys() - self.levels:
            raise unknown("level under At level", level, self.levels)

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
    price: Nuyen = 0
    legality: Legality = Legality.OPEN
    sized: bool = False  # Dwarves and trolls pay more for it.
    group: Words = ""  # Its heading on the shelf.


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Goods):
    skill: Annotated[str, KeyOf("skills")] = "pistols"
    damage: Annotated[int, Between(0, 100)]
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    melee: bool = False
    adds_strength: bool = False  # Half of it, rounded up.
    reach: Annotated[int, Between(0, 20)] = 0
    modes: tuple[Annotated[str, KeyOf("modes")], ...] = ()
    rounds: Count = 0
    sized: bool = True
    # The metres at which short, medium, long and extreme range end. Without them, distance does not count.
    ranges: Annotated[tuple[Distance, ...], Several(4, 4, or_none=True, as_in_the_book=True)] = ()
    dice: Shift = 0
    pierce: Rating = 0  # The Armor that it ignores.
    blast: Count = 0  # The radius in metres of the area that it strikes.
    single_use: bool = False
    natural: bool = False  # Part of a body: it is neither sold nor dropped.
    pounds: Count = 0

    def check(self, settings: Tables) -> None:
        if list(self.ranges) != sorted(self.ranges):
            raise InputError("Ranges go from the shortest to the longest.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Goods):
    armor: Rating
    metal: bool = False
    sized: bool = True


@dataclass(frozen=True, kw_only=True, eq=False)
class Ware(Goods):
    """Essence and price are for each level."""

    essence: Essence
    levels: Level = 1
    bioware: bool = False
    limbs: bool = False  # A pair of them, or a torso.
    eyes: bool = False
    weapon: Annotated[str, KeyOf("weapons", "")] = ""  # One that is built in.


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Goods):
    levels: Level = 1
    price_squared: bool = False  # The price goes with the square of the level.
    licensed_from: Rating = 0  # The level from which it needs a licence.
    revives: bool = False  # It is used up to bring round someone who is knocked out.
    pounds: Count = 0
    minutes: Count = 0  # With these it is a dose, whose modifiers last that long.
    crash: Annotated[int, Between(0, 3)] = 0  # Stages of fatigue as a dose wears off.
    addiction: Rating = 0  # The successes that it then takes not to be hooked.


@dataclass(frozen=True, kw_only=True, eq=False)
class Range(Row):
    """How far apart two sides stand. Each weapon has its own band for it."""

    metres: Distance


@dataclass(frozen=True, kw_only=True, eq=False)
class Technique(Row):
    """A martial arts technique."""

    skill: Annotated[str, KeyOf("skills")]


@dataclass(frozen=True, kw_only=True, eq=False)
class Contact(Row):
    """The level of its pick is Loyalty, and the option a name."""

    skill: Annotated[str, KeyOf("skills")]  # What they know about.
    connection: Level


@dataclass(frozen=True, kw_only=True, eq=False)
class Mode(Row):
    rounds: Annotated[int, Between(1, 100)]
    dice: Shift
    damage: Shift
    full_turn: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Barrier(Row):
    bonus: Annotated[int, Between(1, 100)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition(Row):
    harmful: bool = False  # Its level is the damage that it deals.

    @property
    def has_levels(self) -> bool:
        return self.harmful or super().has_levels


@dataclass(frozen=True, kw_only=True, eq=False)
class Hardship(Row):
    """Going without something, or bearing the weather."""

    first_minutes: Minutes
    every_minutes: Minutes
    survival: Rating = 0  # The successes that resist a stage, if any do.


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Row):
    level: Rating
    price: Nuyen  # A month's.
    least_nuyen: Nuyen  # Left after creation, to suggest it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    """A sample character."""

    build: Build


@dataclass(frozen=True, kw_only=True, eq=False)
class Opponent(Graded):
    build: Build
