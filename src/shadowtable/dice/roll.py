"""What every kind of roll can do."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from random import Random
from typing import ClassVar, Generic, NamedTuple, TypeVar

from shadowtable.errors import InputError

T = TypeVar("T")
Faces = tuple[int, ...]
MAX_DICE = 200


class Weights(NamedTuple, Generic[T]):
    """Exact odds: each value comes up in `ways[value]` out of `total` equally likely cases."""

    ways: Mapping[T, int]
    total: int


class Die(NamedTuple):
    """A die as it is drawn on a roll card. `look` is "hit", "one", "dropped" or empty."""

    face: int
    sides: int = 6
    look: str = ""


class AtLeast(int):
    """The tail of an unbounded roll, gathered into one value."""

    def __repr__(self) -> str:
        return f"{int(self)} or more"


class Roll(ABC, Generic[T]):
    """Some dice and a way to read them. A rule sees only the reading, of type `T`."""

    unit: ClassVar[str]

    @property
    @abstractmethod
    def sides(self) -> Sequence[int]:
        """The number of sides of each die."""

    @property
    @abstractmethod
    def span(self) -> range:
        """The counts that these dice can show."""

    @property
    @abstractmethod
    def key(self) -> str:
        """Tells these dice from any others. Answers are stored by it, so it never changes."""

    @abstractmethod
    def count(self, faces: Faces) -> int:
        """The number that a player would call out."""

    @abstractmethod
    def reading(self, count: int, faces: Faces) -> T:
        """What the rule is told. `faces` is empty when only the count was typed in."""

    @abstractmethod
    def weights(self) -> Weights[T]: ...

    @abstractmethod
    def __str__(self) -> str: ...

    @cached_property
    def ladder(self) -> tuple[list[T], list[float]]:
        """Each reading, with the chance of it or an earlier one."""
        return _ladder(self)

    def throw(self, rng: Random) -> Faces:
        return tuple(rng.randint(1, sides) for sides in self.sides)

    def read(self, faces: Faces) -> T:
        return self.reading(self.count(faces), faces)

    def can_show(self, index: int, face: int) -> bool:
        return 1 <= face <= self.sides[index]

    def check(self, faces: Sequence[object]) -> Faces:
        """Faces from outside, refused unless these dice could have shown them."""
        if len(faces) != len(self.sides):
            raise InputError(f"This roll has {dice_count(len(self.sides))}, not {len(faces)}.")
        checked = []
        for index, face in enumerate(faces):
            if type(face) is not int or not self.can_show(index, face):
                mixed = f" It is a d{self.sides[index]}." if len(set(self.sides)) > 1 else ""
                raise InputError(f"Die {index + 1} of {self} cannot show {face!r}.{mixed}")
            checked.append(face)
        return tuple(checked)

    def typed(self, text: str) -> Faces:
        """A phone's number pad has no space bar, so where one digit can mean only one die, that will do."""
        digits, dice = text.strip(), len(self.sides)
        if dice > 1 and re.fullmatch(r"[0-9]{2,}", digits):
            if self._may_hold_two_digit_faces(digits):
                raise InputError(
                    f"This roll has {dice_count(dice)}, and a face can have two digits. "
                    "Type every face, with a dot, comma or space between them."
                )
            text = " ".join(digits)
        faces = parse_faces(text)
        # Whoever types 6 3, or 63, has called out each throw of a die that came to 9.
        if any(self._explodes(index) and str(face)[0] == "6" for index, face in enumerate(faces[:dice])):
            raise InputError("A die that explodes cannot show 6. Type its total, such as 9 for a 6 and a 3.")
        return self.check(faces)

    def _explodes(self, index: int) -> bool:
        return self.can_show(index, self.sides[index] + 1)

    def _may_hold_two_digit_faces(self, digits: str) -> bool:
        dice = len(self.sides)
        if any(map(self._explodes, range(dice))):
            return len(digits) > dice or (len(digits) == 2 and self.can_show(0, int(digits)))
        return max(self.sides) > 9

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        return tuple(Die(face, sides) for face, sides in zip(faces, self.sides, strict=False))

    def remark(self, faces: Faces) -> str:
        """What else the faces say, such as a glitch."""
        return ""


@lru_cache(maxsize=4096)
def _ladder(dice: Roll[T]) -> tuple[list[T], list[float]]:
    ways, total = dice.weights()
    return list(ways), [so_far / total for so_far in accumulate(ways.values())]


def chances_of(dice: Roll[int]) -> dict[int, Fraction]:
    """Of each count, from the lowest up."""
    ways, total = dice.weights()
    return {count: Fraction(each, total) for count, each in sorted(ways.items()) if each}


class Counted(Roll[int]):
    """A roll whose reading is just its count."""

    def reading(self, count: int, faces: Faces) -> int:
        return count


def key_of(kind: str, **traits: object) -> str:
    return f"{kind}({', '.join(f'{name}={value}' for name, value in traits.items())})"


def dice_count(dice: int) -> str:
    return "1 die" if dice == 1 else f"{dice} dice"


def check_pool(dice: int) -> None:
    if dice < 0:
        raise InputError(f"A pool cannot have {dice} dice.")
    if dice > MAX_DICE:
        raise InputError(f"A pool has at most {MAX_DICE} dice, and this one has {dice}.")


def parse_faces(text: str) -> Faces:
    """Faces as people type them: `5 6 1`, `5, 6, 1`, or on a phone's number pad `5.6.1`."""
    words = text.replace(",", " ").replace(".", " ").split()
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise InputError(f"{word[:20]!r} is not a face. Type one number for each die, such as 5 6 1.")
    return tuple(map(int, words))


def add_up(first: Weights[int], second: Weights[int]) -> Weights[int]:
    """The odds of the sum of two independent rolls."""
    ways: dict[int, int] = {}
    for a, ways_a in first.ways.items():
        for b, ways_b in second.ways.items():
            ways[a + b] = ways.get(a + b, 0) + ways_a * ways_b
    return Weights(ways, first.total * second.total)
