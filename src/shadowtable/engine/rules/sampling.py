"""The simulation's interpreter: it draws each roll's reading, and throws no faces."""

from bisect import bisect
from random import Random

from shadowtable.dice.roll import Roll, T
from shadowtable.engine.rules.play import Play, R


class Sampling(Play[R]):
    """Plays one rule."""

    def __init__(self, settings: R, rng: Random) -> None:
        self.settings, self.rng = settings, rng

    def roll(self, label: str, dice: Roll[T]) -> T:
        readings, thresholds = dice.ladder
        return readings[bisect(thresholds, self.rng.random())]
