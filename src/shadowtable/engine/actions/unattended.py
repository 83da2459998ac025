"""Answering for everyone, in a fight that nobody watches."""

from random import Random

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.actions.requests import Answerer, Question, Roller
from shadowtable.engine.rules.play import Play, R
from shadowtable.engine.rules.sampling import Sampling


class Unattended(Answerer):
    """Plays whole actions. Nobody spends Edge, and every decision takes its default."""

    attended = False

    def __init__(self, rng: Random, *, reads: bool = True) -> None:
        self.reads = reads
        self.rng, self._sampling = rng, Sampling(None, rng)

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        return self._sampling.roll(roller.title, dice)

    def choose(self, question: Question) -> str:
        return question.default

    def unwatched(self, settings: R) -> Play[R] | None:
        return Sampling(settings, self.rng)
