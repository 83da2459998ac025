"""Dice under the Rule of Six and the Rule of One."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from random import Random
from typing import NamedTuple

from shadowtable.dice.pools import Pool
from shadowtable.dice.roll import Die, Faces, Weights

LOWEST_TARGET = 2
HIGHEST_FACE = 599


class Result(NamedTuple):
    successes: int
    fumble: bool = False


def chance_per_die(target: int) -> Fraction:
    sixes, rest = divmod(max(LOWEST_TARGET, target) - 1, 6)
    return Fraction(6 - rest, 6 ** (sixes + 1))


def explode(rng: Random) -> int:
    total = rng.randint(1, 6)
    while total % 6 == 0:
        total += rng.randint(1, 6)
    return total


@dataclass(frozen=True)
class Exploding(Pool[Result]):
    """Each face is a die's total, so 6, 6, 3 is 15, and a 1 after a 6 is no one."""

    ones: int = 0  # This many ones fumble. With 0, it takes every die.
    spared: int = 0  # The last dice, whose ones do not count.
    spoils: bool = True  # A fumble wipes out the successes.

    @property
    def key(self) -> str:
        return self._key("Exploding", ones=self.ones, spared=self.spared, spoils=self.spoils)

    def throw(self, rng: Random) -> Faces:
        return tuple(explode(rng) for _ in range(self.dice))

    def reroll_failures(self, faces: Faces, rng: Random) -> Faces:
        return tuple(face if face >= self.target else explode(rng) for face in faces)

    def can_show(self, index: int, face: int) -> bool:
        # A 6 is always rolled again, so no total is a multiple of 6.
        return 0 < face <= HIGHEST_FACE and face % 6 != 0

    def fumbles(self, faces: Faces) -> bool:
        return bool(faces) and faces[: self.dice - self.spared].count(1) >= (self.ones or self.dice)

    def count(self, faces: Faces) -> int:
        return 0 if self.spoils and self.fumbles(faces) else super().count(faces)

    def reading(self, count: int, faces: Faces) -> Result:
        # Successes on a spoiled roll were given by the GM, who has overruled the fumble.
        return Result(count, self.fumbles(faces) and not (self.spoils and count))

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        return tuple(die for face in faces for die in self._chain(face))

    def _chain(self, face: int) -> list[Die]:
        look = "hit" if face >= self.target else "one" if face == 1 else ""
        first, *rest = [6] * (face // 6) + [face % 6]
        return [Die(first, 6, look), *(Die(each, 6, f"{look} chained".strip()) for each in rest)]

    def remark(self, faces: Faces) -> str:
        return "Fumble" if self.fumbles(faces) else ""

    def weights(self) -> Weights[Result]:
        sixes, rest = divmod(self.target - 1, 6)
        each, good, one = 6 ** (sixes + 1), 6 - rest, 6**sixes
        counted, needed = self.dice - self.spared, max(1, self.ones or self.dice)
        spared = [
            comb(self.spared, n) * good**n * (each - good) ** (self.spared - n)
            for n in self.span[: self.spared + 1]
        ]
        ways: Counter[Result] = Counter()
        for successes in range(counted + 1):
            failed, succeeding = counted - successes, comb(counted, successes) * good**successes
            fumbling = sum(
                comb(failed, ones) * one**ones * (each - good - one) ** (failed - ones)
                for ones in range(needed, failed + 1)
            )
            for more, others in enumerate(spared):
                ways[Result(successes + more)] += succeeding * others * ((each - good) ** failed - fumbling)
                ways[Result(0 if self.spoils else successes + more, True)] += succeeding * others * fumbling
        return Weights(+ways, each**self.dice)


@lru_cache(maxsize=4096)
def against(dice: int, target: int, ones: int = 0, spared: int = 0, spoils: bool = True) -> Exploding:
    return Exploding(dice, max(LOWEST_TARGET, target), ones=ones, spared=spared, spoils=spoils)
