"""Pools of d6 whose sixes are rolled again."""

from collections.abc import Sequence
from math import comb
from random import Random

from shadowtable.dice.pools import Pool
from shadowtable.dice.roll import AtLeast, Counted, Die, Faces, T, Weights, parse_faces
from shadowtable.errors import InputError

HIGHEST_FACE = 599


def explode(rng: Random) -> int:
    total = rng.randint(1, 6)
    while total % 6 == 0:
        total += rng.randint(1, 6)
    return total


class OpenEnded(Pool[T]):
    """Each face is a die's total, so 6, 6, 3 is 15, and a 1 after a 6 is no one."""

    def throw(self, rng: Random) -> Faces:
        return tuple(explode(rng) for _ in range(self.dice))

    def reroll_failures(self, faces: Faces, rng: Random) -> Faces:
        return tuple(face if face >= self.target else explode(rng) for face in faces)

    def can_show(self, index: int, face: int) -> bool:
        # A 6 is always rolled again, so no total is a multiple of 6.
        return 0 < face <= HIGHEST_FACE and face % 6 != 0

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        return tuple(die for face in faces for die in self._chain(face))

    def _chain(self, face: int) -> list[Die]:
        look = "hit" if face >= self.target else "one" if face == 1 else ""
        first, *rest = [6] * (face // 6) + [face % 6]
        return [Die(first, 6, look), *(Die(each, 6, f"{look} chained".strip()) for each in rest)]


class Compounding(OpenEnded[int], Counted):
    """Read as the number of totals that reach the target."""

    @property
    def key(self) -> str:
        return self._key("Compounding")

    def weights(self) -> Weights[int]:
        sixes, rest = divmod(self.target - 1, 6)
        each, good = 6 ** (sixes + 1), 6 - rest
        ways = {n: comb(self.dice, n) * good**n * (each - good) ** (self.dice - n) for n in self.span}
        return Weights(ways, each**self.dice)


class Growing(Pool[int], Counted):
    """Each six adds a die. The faces are the pool's own, and then those that were added."""

    @property
    def key(self) -> str:
        return self._key("Growing")

    @property
    def span(self) -> range:
        return range(self.dice + HIGHEST_FACE)

    def throw(self, rng: Random) -> Faces:
        faces = list(super().throw(rng))
        while len(faces) < self.dice + faces.count(6):
            faces.append(rng.randint(1, 6))
        return tuple(faces)

    def check(self, faces: Sequence[object]) -> Faces:
        checked = tuple(face for face in faces if type(face) is int and 1 <= face <= 6)
        if not len(faces) == len(checked) == self.dice + checked.count(6):
            raise InputError(f"This roll has {self} and one more for each 6. Each shows 1 to 6.")
        return checked

    def typed(self, text: str) -> Faces:
        return self.check(parse_faces(" ".join(text)))

    def remark(self, faces: Faces) -> str:
        """Added dice neither cause a glitch nor avert one."""
        return super().remark(faces[: self.dice])

    def weights(self) -> Weights[int]:
        """Exact as far as ten more successes than there are dice. The rest is gathered."""
        dice, good, bad, most = self.dice, 6 - self.target, self.target - 1, self.dice + 10
        ways = dict.fromkeys(range(most), 0)
        for sixes in range(most):
            orders = comb(dice + sixes - 1, sixes) * 6 ** (most - sixes)
            for others in range(min(dice + 1, most - sixes)):
                ways[sixes + others] += orders * comb(dice, others) * good**others * bad ** (dice - others)
        total = 6 ** (dice + most)
        return Weights(ways | {AtLeast(most): total - sum(ways.values())}, total)
