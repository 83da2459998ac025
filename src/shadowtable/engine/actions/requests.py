"""What an action asks of the people at the table: rolls and decisions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Character
from shadowtable.engine.rules.play import Play, R

TEST = "test"
"""Tags a roll as one of the system's ordinary tests, on which Edge or Karma can be spent."""
BOOSTED = "boosted"
"""Tags a roll on which some was spent beforehand."""


@dataclass(frozen=True)
class Roller:
    """Who makes a roll, and how its card explains it."""

    who: Character | None  # None is the GM, rolling for the world.
    title: str
    numbers: tuple[Explained, ...] = ()
    verdict: Callable[[int], str] | None = None  # What a count comes to, such as "2 hits".
    tags: frozenset[str] = frozenset()  # The system's own marks, by which it decides what may boost the roll.
    unasked: bool = False  # Thrown at once, unless its player throws real dice.
    secret: bool = False  # Thrown at once, and shown to the GM alone.
    topic: str = ""  # Its page in the rules reference.
    needs: Faculty = Faculty.NONE  # Someone who has lost it by then is not asked, and scores the least.
    in_the_open: bool = False  # Players may count the world's dice. Otherwise they get only the verdict.
    terms: str = ""  # What its prompt says after the dice, where they alone would mislead.


@dataclass(frozen=True)
class Question:
    who: Character | None  # None is the GM, who is always asked.
    title: str
    options: Mapping[str, str]
    default: str
    needs: Faculty = Faculty.NONE  # Someone who has lost it by then is not asked,
    unable: str = ""  # and takes this option, or else the default.


class Waiting(Exception):
    """The action cannot go on until someone answers."""


class Answerer(ABC):
    attended = True  # Otherwise every decision takes its default.
    reads = True  # Otherwise no title or line is kept.

    @abstractmethod
    def roll(self, roller: Roller, dice: Roll[T]) -> T: ...

    @abstractmethod
    def choose(self, question: Question) -> str: ...

    def has_boosted(self, who: Character) -> bool:
        """Whether they have spent luck on an earlier roll of this action."""
        return False

    def unwatched(self, settings: R) -> Play[R] | None:
        """Where nobody reads the cards, a `Play` that makes none."""
        return None
