"""What someone can carry, and what more than that does to them."""

from decimal import Decimal
from enum import IntEnum

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.rulesets.d20.build import Size
from shadowtable.rulesets.d20.tables import Species
from shadowtable.rulesets.d20.vocabulary import ADVANTAGE, DISADVANTAGE

SLOWED_BY, CRAWL = 10, 5
_USUAL, _LARGE = 5, 20  # Pounds for each point of Strength.

OVERLOADED = Effect(
    "overloaded",
    "Overloaded",
    (
        Modifier("attacked", 1, ADVANTAGE),
        *(Modifier(f"save.{key}", 1, DISADVANTAGE) for key in ("str", "dex")),
        *(Modifier(f"roll.{key}", 1, DISADVANTAGE, "check") for key in ("str", "dex")),
    ),
)


class Burden(IntEnum):
    NONE = 0
    ENCUMBERED = 1
    OVERLOADED = 2
    IMMOBILE = 3


MOST_DEXTERITY = {Burden.ENCUMBERED: 2, Burden.OVERLOADED: 0, Burden.IMMOBILE: 0}
"""What it adds to AC in armor."""


def standard(strength: int, species: Species, size: Size) -> int:
    """A species that has a figure of its own keeps it, whatever its size."""
    if species.load != _USUAL:
        return strength * species.load
    return strength * _LARGE << size.steps - 1 if size.steps > 0 else strength * _USUAL >> -size.steps


def burden(carried: Decimal, load: int) -> Burden:
    return Burden(sum(carried > times * load for times in (1, 2, 4)))
