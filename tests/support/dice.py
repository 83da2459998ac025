"""Dice that show what a test tells them to."""

from pathlib import Path
from random import Random


def successes(hits, of):
    """The faces of a pool with this many successes and no ones."""
    return [5] * hits + [2] * (of - hits)


class LoadedDice(Random):
    """Shows the faces in `script`. With none left, it fails the test unless `then_random` is set."""

    def __init__(self, seed=0, then_random=False):
        super().__init__(seed)
        self.script = []
        self.ahead = []  # Faces for as many commands as they last.
        self.then_random = then_random

    def randint(self, low, high):
        if self.script or self.ahead:
            return (self.script or self.ahead).pop(0)
        assert self.then_random, "A die was rolled that the test did not script."
        return super().randint(low, high)


class DiceFromFile(Random):
    """For a server in another process: shows the faces written in a file, and random ones after those."""

    def __init__(self, path):
        super().__init__()
        self.path = Path(path)

    def randint(self, low, high):
        first, *rest = self.path.read_text().split() or [None]
        self.path.write_text(" ".join(rest))
        return int(first) if first else super().randint(low, high)
