"""The simulation's interpreter: it draws each roll's reading, and throws no faces."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.play import Play, R
from shadowtable.engine.play import T as Reading
from shadowtable.engine.requests import Answerer, Question, Roller


def sample(dice: Roll[T], rng: Random) -> T:
    readings, thresholds = _ladder(dice)
    reading: T = readings[bisect(thresholds, rng.random())]
    return reading


@lru_cache(maxsize=4096)
def _ladder(dice: Roll[Any]) -> tuple[list[Any], list[float]]:
    ways, total = dice.weights()
    return list(ways), [so_far / total for so_far in accumulate(ways.values())]


class Sampling(Play[R]):
    """Plays one rule."""

    def __init__(self, rules: R, rng: Random) -> None:
        self.rules, self.rng = rules, rng

    def roll(self, label: str, dice: Roll[Reading]) -> Reading:
        return sample(dice, self.rng)


class Unattended(Answerer):
    """Plays whole actions. Nobody spends Edge, and every decision takes its default."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        return sample(dice, self.rng)

    def choose(self, question: Question) -> str:
        return question.default

    def unwatched(self, rules: R) -> Play[R] | None:
        return Sampling(rules, self.rng)
