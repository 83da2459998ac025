"""What a character is made of, as opposed to the state they are in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from shadowtable.engine.content import Pick
from shadowtable.engine.picks import Picks


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"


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
    level: int = 1
    hp: int = 10
    ac: int = 0  # With 0, it follows from armor and Dexterity.
    size: Size = Size.MEDIUM
    speed: int = 30
    hardness: int = 0
    ballistic: int = 0
    saves: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contact:
    name: str
    role: str = ""
    attitude: str = "indifferent"
    tier: str = "low-end"


@dataclass(frozen=True, eq=False)
class Build(Picks):
    """Compared by identity, so that what follows from a build is cached cheaply."""

    species: str = ""
    scores: Mapping[str, int] = field(default_factory=dict)  # Before species and boosts.
    favoured: tuple[str, ...] = ()  # The abilities that a human raises.
    boosts: Mapping[str, int] = field(default_factory=dict)  # Points from levels, by ability.
    background: str = ""
    first_class: str = ""
    levels: Mapping[str, int] = field(default_factory=dict)  # By class.
    rolled_hp: int = 0  # How far the Hit Dice rolled at new levels came above the fixed value.
    skills: tuple[str, ...] = ()  # Chosen, on top of those from species and background.
    expertise: tuple[str, ...] = ()
    picks: tuple[Pick, ...] = ()
    contacts: tuple[Contact, ...] = ()
    languages: tuple[str, ...] = ()
    lifestyle: str = ""
    block: StatBlock | None = None

    @property
    def heroic_level(self) -> int:
        return sum(self.levels.values())

    @property
    def level(self) -> int:
        return self.block.level if self.block else self.heroic_level

    @property
    def kind(self) -> Kind:
        return self.block.kind if self.block else Kind.MAJOR
