"""What a character is made of, as opposed to the state they are in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, Name, OneOf, Rating
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import worked_out
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES

SIMLINKS = ("cyberdeck", "riggercontrol", "simlink")  # The ware that is, or has, one.


class Kind(StrEnum):
    RUNNER = "runner"
    LEVELLED = "levelled"  # Rolls twice its level for everything.
    HENCHMAN = "henchman"  # Rolls one die and halves it.
    CREATURE = "creature"  # Rolls twice its body or its mind.
    SPIRIT = "spirit"
    VEHICLE = "vehicle"  # Drones too. Its level is its System.
    IC = "ic"
    STRUCTURE = "structure"

    @cached_property
    def living(self) -> bool:
        """The living have two tracks, and overflow. The others have one track for both kinds of damage."""
        return self not in (Kind.SPIRIT, Kind.VEHICLE, Kind.IC, Kind.STRUCTURE)


@dataclass(frozen=True)
class Build(Picks):
    kind: Kind = Kind.RUNNER
    metatype: Annotated[str, KeyOf("metatypes", "")] = ""
    attributes: Mapping[Annotated[str, OneOf(*ATTRIBUTES)], Annotated[int, Between(0, 200)]] = field(
        default_factory=dict
    )  # Before metatype and ware.
    skills: Mapping[Annotated[str, KeyOf("skills")], Rating] = field(default_factory=dict)
    level: Annotated[int, Between(0, 200)] = 0  # An NPC's level, a creature's body or a spirit's Force.
    mind: Rating = 0  # A creature's mind.
    armor: Annotated[int, Between(0, 2000)] = 0  # Hide or hull.
    edge: Annotated[int, Between(-100, 100)] = 0  # Raised above the starting Edge.
    picks: tuple[Pick, ...] = ()
    knowledge: Mapping[Name, Rating] = field(default_factory=dict)  # By subject, languages included.
    language: str = ""  # The native one, which needs no rating.
    initiations: Mapping[Annotated[str, OneOf("magician", "adept", "mundane")], Rating] = field(
        default_factory=dict
    )  # By kind: "magician", "adept" or "mundane".
    rumors: str = ""
    ware_access: Rating = 0  # Mundane initiations spent on the availability of alpha and beta ware.
    suit: str = ""  # The one that they wear, if not their strongest.
    dormant: tuple[str, ...] = ()  # The adept powers that are switched off.

    @worked_out
    def is_magician(self) -> bool:
        return self.has("qualities", "magician") is not None

    @property
    def is_shaman(self) -> bool:
        return bool(self.picked("totems"))

    @property
    def has_deck(self) -> bool:
        return self.has("ware", "cyberdeck") is not None

    @property
    def has_simlink(self) -> bool:
        return any(self.has("ware", key) for key in SIMLINKS)

    def is_dormant(self, pick: Pick) -> bool:
        return pick.table == "powers" and pick.key in self.dormant
