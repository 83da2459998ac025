"""What a character is made of, as opposed to the state they are in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Distance, KeyOf, Level, OneOf, Rating, Words
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.d20.vocabulary import ABILITIES, VEHICLE_SKILLS

Ability = Annotated[str, OneOf(*ABILITIES)]
Skills = tuple[Annotated[str, KeyOf("skills")], ...]
Talents = tuple[Annotated[str, KeyOf("talents")], ...]
TRADITIONS = {"hermetic": "int", "shamanic": "wis"}
"""With the ability that each casts by."""
KIT, KEEN = "kit", "Keen Blade"
"""The grade of a pick that came with the class, and an option of a blade."""


class Size(StrEnum):
    """From the smallest."""

    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"
    MASSIVE = "massive"
    BEHEMOTH = "behemoth"
    TITAN = "titan"
    LEVIATHAN = "leviathan"
    DREADNOUGHT = "dreadnought"

    @property
    def steps(self) -> int:
        """Above Medium."""
        return _SIZES.index(self) - _SIZES.index(Size.MEDIUM)


_SIZES = list(Size)


class Kind(StrEnum):
    MINOR = "minor"  # Dies at 0 HP.
    MAJOR = "major"  # Makes death saves.
    SPIRIT = "spirit"
    VEHICLE = "vehicle"  # Drones too.

    @property
    def living(self) -> bool:
        return self in (Kind.MINOR, Kind.MAJOR)


@dataclass(frozen=True)
class StatBlock:
    """The figures of someone without a heroic class, which are given and not worked out."""

    kind: Kind = Kind.MINOR
    level: Level = 1
    hp: Annotated[int, Between(1, 10_000)] = 10
    ac: Rating = 0  # With 0, it follows from armor and Dexterity.
    size: Size = Size.MEDIUM
    speed: Distance = 30
    hardness: Annotated[int, Between(0, 100)] = 0
    ballistic: Annotated[int, Between(0, 100)] = 0
    saves: tuple[Ability, ...] = ()
    threshold: Annotated[int, Between(0, 200)] = 0  # With 0, it is worked out.
    # Of a vehicle.
    armor: Rating = 0  # A bonus to AC.
    nimble: Rating = 0  # The most that its operator's Dexterity or Intelligence adds to AC.
    skill: Annotated[str, OneOf(*VEHICLE_SKILLS)] = "piloting"


@dataclass(frozen=True)
class Contact:
    name: str
    role: str = ""
    attitude: str = "indifferent"
    tier: str = "low-end"


@dataclass(frozen=True)
class Build(Picks):
    species: Annotated[str, KeyOf("species", "")] = ""
    scores: Mapping[Ability, Rating] = field(default_factory=dict)  # Before species and boosts.
    favoured: tuple[Ability, ...] = ()  # The abilities that a human raises.
    boosts: Mapping[Ability, Rating] = field(default_factory=dict)  # Points from levels, by ability.
    background: Annotated[str, KeyOf("backgrounds", "")] = ""
    first_class: Annotated[str, KeyOf("classes", "")] = ""
    levels: Mapping[Annotated[str, KeyOf("classes")], Annotated[int, Between(0, 20)]] = field(
        default_factory=dict
    )  # By class.
    rolled_hp: Annotated[int, Between(-1000, 1000)] = (
        0  # How far the Hit Dice rolled at new levels came above the fixed value.
    )
    skills: Skills = ()  # Chosen, on top of those from species and background.
    expertise: Skills = ()
    picks: tuple[Pick, ...] = ()
    contacts: tuple[Contact, ...] = ()
    languages: tuple[str, ...] = ()
    lifestyle: Annotated[str, KeyOf("lifestyles", "")] = ""
    block: StatBlock | None = None
    swapped: Talents = ()  # Core talents given up for generic ones.
    kit: tuple[Annotated[str, KeyOf("kits")], ...] = ()
    tradition: Annotated[str, OneOf("", *TRADITIONS)] = ""
    totem: Words = ""

    @property
    def heroic_level(self) -> int:
        return sum(self.levels.values())

    @property
    def level(self) -> int:
        return self.block.level if self.block else self.heroic_level

    @property
    def kind(self) -> Kind:
        return self.block.kind if self.block else Kind.MAJOR
