"""What the log shows. Each part names its audience, and the default is the GM alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from shadowtable.dice.roll import Die
from shadowtable.engine.explained import Explained
from shadowtable.engine.scene import Line
from shadowtable.engine.seats import GM_ONLY


@dataclass(frozen=True)
class Card:
    """One roll."""

    key: str
    name: str
    title: str
    count: int | None  # None in the view of someone who may know only the verdict.
    unit: str = ""
    dice: tuple[Die, ...] = ()
    numbers: tuple[Explained, ...] = ()
    verdict: str = ""
    remark: str = ""
    notes: tuple[str, ...] = ()
    topic: str = ""
    audience: str = GM_ONLY
    numbers_for: str = GM_ONLY


@dataclass(frozen=True, eq=False)
class Entry:
    """Compared by identity, so that what is drawn from it is cached cheaply."""

    id: str
    deed: str
    title: str
    audience: str = GM_ONLY
    cards: tuple[Card, ...] = ()
    lines: tuple[Line, ...] = ()
    topic: str = ""
    clock: int = 0

    @cached_property
    def audiences(self) -> set[str]:
        """Those of its parts."""
        return {line.audience for line in self.lines}.union(
            *((card.audience, card.numbers_for) for card in self.cards)
        )


class Need(StrEnum):
    ROLL = "roll"
    KEEP = "keep"
    CHOICE = "choice"


@dataclass(frozen=True)
class Prompt:
    """Something that a waiting action needs from one seat."""

    key: str
    need: Need
    name: str
    title: str
    audience: str = GM_ONLY
    dice: str = ""
    unit: str = ""
    numbers: tuple[Explained, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)  # A choice's options, or a roll's boosts.
    default: str = ""
