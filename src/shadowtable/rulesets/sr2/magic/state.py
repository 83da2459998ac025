"""What magic stores on a character."""

from dataclasses import dataclass

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.world import Character

# The keys of effects.
ASTRAL, PERCEIVING, SUSTAINING = "astral-form", "astral-perception", "sustaining:"


@dataclass(frozen=True)
class Bond:
    """An elemental that owes a mage services, and waits to be called."""

    kind: str
    force: int
    services: int
    ready: int = 0  # When its rite is over, on the game clock.
    spent: bool = False  # It has lent all its Force, and takes a service to recall.


@dataclass(frozen=True)
class Talent:
    bound: tuple[Bond, ...] = ()
    guarded: tuple[str, ...] = ()  # Those who have their spell defence,
    guard_dice: int = 0  # and the Magic Pool dice set aside for it.
    sapped: int = 0  # The Magic, or a spirit's Force, that banishing has cost for now.
    shaken: bool = False  # A Deadly wound has yet to be tested against their Magic.

    # Of a spirit.
    master: str = ""
    services: int = 0
    fought: bool = False  # So it is paid when the fight is over.
    lent: int = 0  # The Force that it has given as dice.


UNTOUCHED = Talent()


def spells_on(who: Character, does: str) -> list[Effect]:
    """The sustained spells and powers of one kind that they are under."""
    return [each for each in who.effects if each.details.get("does") == does]
