"""Dice that are added up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from math import comb
from random import Random

from shadowtable.dice.roll import Counted, Die, Faces, Weights, add_up, check_pool, key_of
from shadowtable.errors import InputError

MAX_SIDES = 1000
MAX_WORK = 1_500_000  # Multiplications for one roll's odds: about half a second.


def check_work(dice: object, work: int) -> None:
    if work > MAX_WORK:
        raise InputError(f"{dice} can fall in too many ways for exact odds. Try fewer or smaller dice.")


@dataclass(frozen=True)
class Handful:
    """Like dice within a sum. A positive `keep` counts only that many highest, a negative one the lowest."""

    dice: int
    sides: int = 6
    keep: int = 0
    sign: int = 1
    again: int = 0  # A face up to this one is rolled again, once. The face that stands is the one shown.
    least: int = 1  # A lower face counts as this.

    def __post_init__(self) -> None:
        check_pool(self.dice)
        if not 2 <= self.sides <= MAX_SIDES:
            raise InputError(f"A die has 2 to {MAX_SIDES} sides, not {self.sides}.")
        if abs(self.keep) > self.dice:
            raise InputError(f"Cannot keep {abs(self.keep)} of {self.dice} dice.")

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        again, least = f"ro<={self.again}" * bool(self.again), f"min{self.least}" * (self.least > 1)
        return f"{self.dice}d{self.sides}{again}{least}{keep}"

    @property
    def key(self) -> str:
        more = {"again": self.again, "least": self.least} if self.again or self.least > 1 else {}
        return key_of("Handful", dice=self.dice, sides=self.sides, keep=self.keep, sign=self.sign, **more)

    def throw(self, rng: Random) -> Faces:
        first = [rng.randint(1, self.sides) for _ in range(self.dice)]
        return tuple(face if face > self.again else rng.randint(1, self.sides) for face in first)

    def kept(self, faces: Faces) -> list[int]:
        """The positions of the dice that count."""
        order = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return order[: abs(self.keep) or None]

    def count(self, faces: Faces) -> int:
        return self.sign * sum(max(faces[index], self.least) for index in self.kept(faces))

    @property
    def work(self) -> int:
        """About how many multiplications its odds take."""
        if not self.keep:
            return self.sides + self.dice * (self.dice - 1) * self.sides**2 // 2
        return (self.keep**2 * self.sides // 4 + 1) * self.sides * self.dice

    def weights(self) -> Weights[int]:
        ways = Counter[int]()
        for face in range(1, self.sides + 1):
            ways[max(face, self.least)] += self.again + self.sides * (face > self.again) if self.again else 1
        die = Weights(ways, ways.total())
        found = self._of_those_kept(die) if self.keep else reduce(add_up, [die] * self.dice, Weights({0: 1}, 1))
        return Weights({self.sign * value: each for value, each in found.ways.items()}, found.total)

    def _of_those_kept(self, die: Weights[int]) -> Weights[int]:
        """Faces are dealt out from the best down, until enough dice have one."""
        keep, worse, ways = abs(self.keep), die.total, Counter[int]()
        dealt = Counter({(0, 0): 1})  # By the number of dice that have a face, and their sum.
        for face in sorted(die.ways, reverse=self.keep > 0):
            worse -= die.ways[face]
            before, dealt = dealt, Counter()
            for (dice, so_far), each in before.items():
                left = self.dice - dice
                for more in range(left + 1):
                    these = each * comb(left, more) * die.ways[face] ** more
                    if dice + more < keep:
                        dealt[dice + more, so_far + more * face] += these
                    else:
                        ways[so_far + (keep - dice) * face] += these * worse ** (left - more)
        return Weights(dict(sorted(ways.items())), die.total**self.dice)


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
        keys = [each.key for each in self.handfuls]
        return key_of("Total", handfuls=f"({', '.join(keys)}{',' * (len(keys) == 1)})", bonus=self.bonus)

    @property
    def sides(self) -> Faces:
        return tuple(handful.sides for handful in self.handfuls for _ in range(handful.dice))

    @property
    def span(self) -> range:
        ends = [(each.count((1,) * each.dice), each.count((each.sides,) * each.dice)) for each in self.handfuls]
        return range(self.bonus + sum(map(min, ends)), self.bonus + sum(map(max, ends)) + 1)

    def throw(self, rng: Random) -> Faces:
        return tuple(face for handful in self.handfuls for face in handful.throw(rng))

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

    @property
    def work(self) -> int:
        widths = sorted(each.sides * (abs(each.keep) or each.dice) for each in self.handfuls)
        return sum(each.work for each in self.handfuls) + sum(widths) * sum(widths[:-1])

    def weights(self) -> Weights[int]:
        check_work(self, self.work)
        return reduce(add_up, (handful.weights() for handful in self.handfuls), Weights({self.bonus: 1}, 1))


@lru_cache(maxsize=1024)
def total(dice: int, sides: int = 6, *, bonus: int = 0, keep: int = 0) -> Total:
    """A sum of like dice: `total(2, 20, keep=1)` is the better of two d20."""
    return Total((Handful(dice, sides, keep),), bonus)
