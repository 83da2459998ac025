"""The simulation's interpreter: it draws each roll's reading, and throws no faces."""

from bisect import bisect
from random import Random

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.play import Play, R
from shadowtable.engine.requests import Answerer, Question, Roller


class Sampling(Play[R]):
    """Plays one rule."""

    def __init__(self, rules: R, rng: Random) -> None:
        self.rules, self.rng = rules, rng

    def roll(self, label: str, dice: Roll[T]) -> T:
        readings, thresholds = dice.ladder
        return readings[bisect(thresholds, self.rng.random())]


class Unattended(Answerer):
    """Plays whole actions. Nobody spends Edge, and every decision takes its default."""

    attended = False

    def __init__(self, rng: Random) -> None:
        self.rng, self._sampling = rng, Sampling(None, rng)

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        return self._sampling.roll(roller.title, dice)

    def choose(self, question: Question) -> str:
        return question.default

    def unwatched(self, rules: R) -> Play[R] | None:
        return Sampling(rules, self.rng)
