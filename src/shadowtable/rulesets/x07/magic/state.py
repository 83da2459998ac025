"""What this chapter stores."""

from dataclasses import dataclass

from shadowtable.engine.content.settings import Pick


@dataclass(frozen=True)
class Enchantment:
    """An item that holds one casting of a spell."""

    key: str
    name: str
    spell: Pick
    force: int
    dice: int


@dataclass(frozen=True)
class Aura:
    """Of one character."""

    spell: str = ""  # The latest that they cast,
    force: int = 0  # and its Force.
    items: tuple[Enchantment, ...] = ()
    domain: str = ""  # Where a spirit was conjured.


@dataclass(frozen=True)
class Calling:
    """An area that has given a magician its one spirit."""

    magician: str
    area: str
    until: int


@dataclass(frozen=True)
class Astral:
    """Of the campaign."""

    callings: tuple[Calling, ...] = ()
