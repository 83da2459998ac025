"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

ANCHORED = "anchored"
"""The option of a picked spell that is always in effect."""


class Talent(StrEnum):
    MUNDANE = "mundane"
    ADEPT = "adept"
    ASPECTED = "aspected magician"
    MYSTIC_ADEPT = "mystic adept"
    MAGICIAN = "magician"
    TECHNOMANCER = "technomancer"


@dataclass(frozen=True)
class Gift:
    """Of a build."""

    talent: Talent = Talent.MUNDANE
    aspect: str = "black"  # Counts only for an aspected magician.
    tradition: str = ""  # A mentor spirit or an order, in the player's words.
    centered: str = ""  # The weapon of an adept's initiation.
    second_sight: bool = False  # Only some adepts perceive astrally.

    @property
    def awakened(self) -> bool:
        return self.talent not in (Talent.MUNDANE, Talent.TECHNOMANCER)

    @property
    def initiated(self) -> bool:
        return self.talent in (Talent.ADEPT, Talent.MYSTIC_ADEPT)


@dataclass(frozen=True)
class Service:
    """What a spirit or a sprite owes to whoever called it."""

    kind: str
    force: int
    master: str = ""
    tasks: int = 0
    bound: bool = False  # Bound or registered: it stays when its master sleeps.


@dataclass(frozen=True)
class Aura:
    """Of one character."""

    tallies: Mapping[str, int] = field(default_factory=dict)  # Force spent since their last sleep, by spell.
    overage: int = 0  # How far those tallies ran over at the latest casting.
    acclimation: int = 0
    prepared: tuple[str, ...] = ()  # Spells held in alchemical preparations.
    perceiving: bool = False
    left_body: int | None = None  # When they began to project, on the game clock.
    sighted: tuple[str, ...] = ()  # The physical beings that they have made out since then.
    healed_at: int | None = None  # The HP that they had lost when magic last healed them.
    service: Service | None = None


@dataclass(frozen=True)
class Signature:
    """The trace that a caster's latest spell leaves."""

    spell: str
    fades: int  # On the game clock.


@dataclass(frozen=True)
class Astral:
    """Of the campaign."""

    background: int = 0
    burning_for: int = 0  # Time outside a fight that has not yet added up to a mana burn.
    signatures: Mapping[str, Signature] = field(default_factory=dict)  # By caster.
