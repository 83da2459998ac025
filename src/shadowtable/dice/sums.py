"""Dice that are added up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import product

from shadowtable.dice.roll import Counted, Die, Faces, Weights, add_up, check_pool, key_of
from shadowtable.errors import InputError

MAX_SIDES = 1000
MAX_THROWS_COMPARED = 100_000


@dataclass(frozen=True)
class Handful:
    """Like dice within a sum. A positive `keep` counts only that many highest, a negative one the lowest."""

    dice: int
    sides: int = 6
    keep: int = 0
    sign: int = 1

    def __post_init__(self) -> None:
        check_pool(self.dice)
        if not 2 <= self.sides <= MAX_SIDES:
            raise InputError(f"A die has 2 to {MAX_SIDES} sides, not {self.sides}.")
        if abs(self.keep) > self.dice:
            raise InputError(f"Cannot keep {abs(self.keep)} of {self.dice} dice.")

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.dice}d{self.sides}{keep}"

    def kept(self, faces: Faces) -> list[int]:
        """The positions of the dice that count."""
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return order[: abs(self.keep) or None]

    def count(self, faces: Faces) -> int:
        return self.sign * sum(faces[index] for index in self.kept(faces))

    def weights(self) -> Weights[int]:
        faces = range(1, self.sides + 1)
        if not self.keep:
            die = Weights({self.sign * face: 1 for face in faces}, self.sides)
            return reduce(add_up, [die] * self.dice, Weights({0: 1}, 1))
        throws = self.sides**self.dice
        if throws > MAX_THROWS_COMPARED:
            raise InputError(f"{self} has too many throws for exact odds.")
        return Weights(Counter(map(self.count, product(faces, repeat=self.dice))), throws)


@dataclass(frozen=True)
class Total(Counted):
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    unit = "total"

    def __post_init__(self) -> None:
        check_pool(sum(handful.dice for handful in self.handfuls))

    def __str__(self) -> str:
        terms = [f"{'+' if handful.sign > 0 else '-'}{handful}" for handful in self.handfuls]
        return "".join([*terms, f"{self.bonus:+}" if self.bonus else ""]).removeprefix("+")

    @property
    def key(self) -> str:
        keys = [
            key_of("Handful", dice=each.dice, sides=each.sides, keep=each.keep, sign=each.sign)
            for each in self.handfuls
        ]
        return key_of("Total", handfuls=f"({', '.join(keys)}{',' * (len(keys) == 1)})", bonus=self.bonus)

    @property
    def sides(self) -> Faces:
        return tuple(handful.sides for handful in self.handfuls for _ in range(handful.dice))

    @property
    def span(self) -> range:
        ends = [(each.count((1,) * each.dice), each.count((each.sides,) * each.dice)) for each in self.handfuls]
        return range(self.bonus + sum(map(min, ends)), self.bonus + sum(map(max, ends)) + 1)

    def _by_handful(self, faces: Faces) -> Iterator[tuple[Handful, Faces]]:
        for handful in self.handfuls:
            yield handful, faces[: handful.dice]
            faces = faces[handful.dice :]

    def count(self, faces: Faces) -> int:
        return self.bonus + sum(handful.count(own) for handful, own in self._by_handful(faces))

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        dice: list[Die] = []
        for handful, own in self._by_handful(faces):
            kept = handful.kept(own)
            dice += (Die(face, handful.sides, "" if at in kept else "dropped") for at, face in enumerate(own))
        return tuple(dice)

    def weights(self) -> Weights[int]:
        return reduce(add_up, (handful.weights() for handful in self.handfuls), Weights({self.bonus: 1}, 1))


@lru_cache(maxsize=1024)
def total(dice: int, sides: int = 6, *, bonus: int = 0, keep: int = 0) -> Total:
    """A sum of like dice: `total(2, 20, keep=1)` is the better of two d20."""
    return Total((Handful(dice, sides, keep),), bonus)
