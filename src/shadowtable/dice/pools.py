"""Pools of d6 that count successes."""

from dataclasses import dataclass
from enum import StrEnum
from math import comb, gcd
from random import Random
from typing import NamedTuple

from shadowtable.dice.roll import Counted, Die, Faces, Roll, T, Weights, check_pool, dice_count, key_of


class Glitch(StrEnum):
    NONE = "none"
    GLITCH = "glitch"
    CRITICAL = "critical"


class Tally(NamedTuple):
    successes: int
    glitch: Glitch


def glitch(dice: int, ones: int, successes: int) -> Glitch:
    """More than half the dice show 1. It is critical if nothing succeeds."""
    if 2 * ones <= dice:
        return Glitch.NONE
    return Glitch.GLITCH if successes else Glitch.CRITICAL


@dataclass(frozen=True)
class Pool(Roll[T]):
    dice: int
    target: int = 5
    glitches: bool = True

    unit = "successes"

    def __post_init__(self) -> None:
        check_pool(self.dice)

    def __str__(self) -> str:
        return dice_count(self.dice)

    @property
    def sides(self) -> Faces:
        return (6,) * self.dice

    @property
    def span(self) -> range:
        return range(self.dice + 1)

    def _key(self, kind: str, **traits: object) -> str:
        return key_of(kind, dice=self.dice, target=self.target, glitches=self.glitches, **traits)

    def count(self, faces: Faces) -> int:
        return sum(face >= self.target for face in faces)

    def reroll_failures(self, faces: Faces, rng: Random) -> Faces:
        return tuple(face if face >= self.target else rng.randint(1, 6) for face in faces)

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        looks = {1: "one" if self.glitches else ""} | dict.fromkeys(range(self.target, 7), "hit")
        return tuple(Die(face, 6, looks.get(face, "")) for face in faces)

    def remark(self, faces: Faces) -> str:
        if not self.glitches:
            return ""
        found = glitch(self.dice, faces.count(1), self.count(faces))
        return {Glitch.NONE: "", Glitch.GLITCH: "Glitch", Glitch.CRITICAL: "Critical glitch"}[found]


class Successes(Pool[int], Counted):
    """Read as its successes. A glitch shows on the roll card, but the rule does not branch on it."""

    @property
    def key(self) -> str:
        return self._key("Successes")

    def weights(self) -> Weights[int]:
        dice, alike = self.dice, gcd(6, self.target - 1)  # One in three makes smaller numbers than two in six.
        good, bad = (7 - self.target) // alike, (self.target - 1) // alike
        ways = {n: comb(dice, n) * good**n * bad ** (dice - n) for n in self.span}
        return Weights(ways, (good + bad) ** dice)


class Glitching(Pool[Tally]):
    """Read as successes and a glitch, for the rules whose result depends on one."""

    @property
    def key(self) -> str:
        return self._key("Glitching")

    def reading(self, count: int, faces: Faces) -> Tally:
        return Tally(count, glitch(self.dice, faces.count(1), count))

    def weights(self) -> Weights[Tally]:
        dice, good, blank = self.dice, 7 - self.target, self.target - 2
        ways: dict[Tally, int] = {}
        for successes in self.span:
            rest, succeeding = dice - successes, comb(dice, successes) * good**successes
            for ones in range(rest + 1):
                tally = Tally(successes, glitch(dice, ones, successes))
                ways[tally] = ways.get(tally, 0) + succeeding * comb(rest, ones) * blank ** (rest - ones)
        return Weights(ways, 6**dice)
