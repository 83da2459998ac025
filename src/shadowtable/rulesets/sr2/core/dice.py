"""Dice under the Rule of Six and the Rule of One."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from shadowtable.dice.exploding import OpenEnded
from shadowtable.dice.roll import Faces, Weights

LOWEST_TARGET = 2


class Result(NamedTuple):
    successes: int
    fumble: bool = False


def chance_per_die(target: int) -> Fraction:
    sixes, rest = divmod(max(LOWEST_TARGET, target) - 1, 6)
    return Fraction(6 - rest, 6 ** (sixes + 1))


@dataclass(frozen=True)
class Exploding(OpenEnded[Result]):
    ones: int = 0  # This many ones fumble. With 0, it takes every die.
    spared: int = 0  # The last dice, whose ones do not count.
    spoils: bool = True  # A fumble wipes out the successes.

    @property
    def key(self) -> str:
        return self._key("Exploding", ones=self.ones, spared=self.spared, spoils=self.spoils)

    def fumbles(self, faces: Faces) -> bool:
        return bool(faces) and faces[: self.dice - self.spared].count(1) >= (self.ones or self.dice)

    def count(self, faces: Faces) -> int:
        return 0 if self.spoils and self.fumbles(faces) else super().count(faces)

    def reading(self, count: int, faces: Faces) -> Result:
        # Successes on a spoiled roll were given by the GM, who has overruled the fumble.
        return Result(count, self.fumbles(faces) and not (self.spoils and count))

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
