"""Answering for everyone, in a fight that nobody watches."""

from random import Random
from typing import Any

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.actions.requests import Answerer, Question, Roller
from shadowtable.engine.rules.play import Play, R
from shadowtable.engine.rules.sampling import Sampling


class Unattended(Answerer):
    """Plays whole actions. Nobody spends Edge, and every decision takes its default."""

    attended = False

    def __init__(self, rng: Random, *, reads: bool = True) -> None:
        self.reads = reads
        self.rng = rng
        self._sampling: Sampling[Any] = Sampling(None, rng)

    def roll(self, roller: Roller, dice: Roll[T]) -> T:
        return self._sampling.roll(roller.title, dice)

    def choose(self, question: Question) -> str:
        return question.default

    def unwatched(self, settings: R) -> Play[R] | None:
        if self._sampling.settings is not settings:
            self._sampling = Sampling(settings, self.rng)
        return self._sampling
