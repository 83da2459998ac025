"""What the log shows. Each part names its audience, and the default is the GM alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from shadowtable.dice.roll import Die
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.seats import GM_ONLY, Audience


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
    audience: Audience = GM_ONLY
    numbers_for: Audience = GM_ONLY
    run: str = ""  # The id of the action that rolled it, by which it can be corrected.
    who: str = ""  # The id of its roller.

    @property
    def score(self) -> str:
        if self.count is None:
            return ""
        one = "hit" if self.unit == "hits" else "success"
        return (
            str(self.count) if self.unit == "total" else f"{self.count} {one if self.count == 1 else self.unit}"
        )

    @property
    def request(self) -> str:
        """Its key on the tape. In an entry that tells of several actions, the key names the action too."""
        return self.key.partition(".")[0]


@dataclass(frozen=True, eq=False)
class Entry:
    """Compared by identity, so that what is drawn from it is cached cheaply."""

    id: str
    deed: str
    title: str
    audience: Audience = GM_ONLY
    cards: tuple[Card, ...] = ()
    lines: tuple[Line, ...] = ()
    topic: str = ""
    clock: int = 0
    about: tuple[str, ...] = ()  # The ids of those whom the title concerns.
    veiled: bool = False  # Players are told what befalls those in sight, but not the title.
    corrects: bool = False  # It takes the place of an earlier entry.
    by: str = ""  # The id of whoever is seen to do it.
    calendar: int = 0
    round: int = 0  # Of the fight, if there was one.

    @property
    def title_audience(self) -> Audience:
        return GM_ONLY if self.veiled else self.audience

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """The ids of those whose faces its card shows."""
        befell = (line.about[-1] for line in self.lines if line.verdict and line.about)
        return tuple(dict.fromkeys([self.by, *befell, *(card.who for card in self.cards)]))

    @cached_property
    def audiences(self) -> set[str]:
        """Those of its parts."""
        return {line.audience for line in self.lines}.union(
            *((card.audience, card.numbers_for) for card in self.cards)
        )


def narrowed(entry: Entry) -> Entry:
    """For one whose title alone is no news. With nothing in it for any player, it is the GM's."""
    told = any(each.audience for each in entry.cards) or any(each.audience for each in entry.lines)
    return entry if told else replace(entry, audience=GM_ONLY)


def told_together(entries: list[Entry], sequel: Entry) -> bool:
    """Add what follows from an action to its entry, if the same seats hear both. Secrets are passed over."""
    heard = [at for at, each in enumerate(entries) if each.audience or not sequel.audience]
    if not heard or (last := entries[heard[-1]]).audience != sequel.audience:
        return False
    cards = tuple(replace(each, key=f"{each.key}.{each.run}") for each in sequel.cards)
    entries[heard[-1]] = replace(last, cards=last.cards + cards, lines=last.lines + sequel.lines)
    return True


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
    audience: Audience = GM_ONLY
    dice: str = ""
    unit: str = ""
    numbers: tuple[Explained, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)  # A choice's options, or a roll's boosts.
    default: str = ""
    by_hand: bool = False  # Its player throws real dice.
    who: str = ""  # The id of the character who is asked, and is no longer once they have lost
    needs: int = 0  # this `Faculty`.
    barred: Mapping[str, str] = field(default_factory=dict)  # By boost: why these faces do not allow it.

    @property
    def has_usual_answer(self) -> bool:
        """Real dice are never rolled for, and a ruling is the GM's to make."""
        return bool(self.who) if self.need is Need.CHOICE else not (self.by_hand and self.need is Need.ROLL)
