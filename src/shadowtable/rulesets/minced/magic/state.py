"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shadowtable.engine.model.frozen import state


@dataclass(frozen=True)
class Service:
    """What a spirit or a sprite owes to whoever called it."""

    kind: str
    force: int
    master: str = ""
    tasks: int = 0
    bound: bool = False  # Bound or registered: it stays when its master sleeps.


@state
class Aura:
    """Of one character."""

    tallies: Mapping[str, int] = field(default_factory=dict)  # Force spent since their last sleep, by spell.
    acclimation: int = 0
    prepared: tuple[str, ...] = ()  # Spells held in alchemical preparations.
    sighted: tuple[str, ...] = ()  # The physical beings that they have made out while projecting.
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
