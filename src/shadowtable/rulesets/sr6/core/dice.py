"""SR6's pools: the plain one, and those that Edge or a wild die has changed."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from shadowtable.dice.pools import Glitch, Glitching, Pool, Tally, glitch
from shadowtable.dice.roll import Die, Faces, Weights, dice_count

WILD_HITS = 3
MOST_EXPLOSIONS = 4  # In the odds only. A real die explodes for as long as it shows 6.


class Hits(Glitching):
    unit = "hits"

    @property
    def key(self) -> str:
        return self._key("Hits")


@dataclass(frozen=True)
class Unruly(Pool[Tally]):
    """The wild die is the first. An exploding die is given as its total, so 6, 6, 3 is 15."""

    wild: bool = False
    exploding: bool = False
    twos_glitch: bool = False

    unit = "hits"

    def __str__(self) -> str:
        notes = ["the first is wild"] * self.wild + ["6s explode"] * self.exploding
        return ", ".join([dice_count(self.dice), *notes, *["2s count toward a glitch"] * self.twos_glitch])

    @property
    def key(self) -> str:
        return self._key("Unruly", wild=self.wild, exploding=self.exploding, twos_glitch=self.twos_glitch)

    @property
    def span(self) -> range:
        return range(self.dice * (10 if self.exploding else 1) + self.wild * (WILD_HITS - 1) + 1)

    def throw(self, rng: Random) -> Faces:
        def die() -> int:
            face = rng.randint(1, 6)
            return face + die() if face == 6 and self.exploding else face

        return tuple(die() for _ in range(self.dice))

    def can_show(self, index: int, face: int) -> bool:
        return 0 < face < 600 and face % 6 > 0 if self.exploding else 1 <= face <= 6

    def count(self, faces: Faces) -> int:
        first = faces[0] if self.wild and faces else 0
        return sum(_hits(face, fives=first != 1) for face in faces) + (first >= 5) * (WILD_HITS - 1)

    def reading(self, count: int, faces: Faces) -> Tally:
        return Tally(count, glitch(self.dice, sum(map(self._is_bad, faces)), count))

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        fives = not (self.wild and faces[:1] == (1,))
        return tuple(
            Die(face, 6, "hit" if _hits(face, fives) else "one" * self._is_bad(face)) for face in faces
        )

    def remark(self, faces: Faces) -> str:
        return {Glitch.NONE: "", Glitch.GLITCH: "Glitch", Glitch.CRITICAL: "Critical glitch"}[
            self.read(faces).glitch
        ]

    def weights(self) -> Weights[Tally]:
        ways: Counter[Tally] = Counter()
        faces = self._faces()
        for first, chances in faces.items() if self.wild else [(0, 1)]:
            start = (self.count((first,)), int(self._is_bad(first))) if self.wild else (0, 0)
            states = Counter({start: chances})
            for _ in range(self.dice - self.wild):
                before, states = states, Counter()
                for (hits, bad), so_far in before.items():
                    for face, weight in faces.items():
                        states[hits + _hits(face, first != 1), bad + self._is_bad(face)] += so_far * weight
            for (hits, bad), weight in states.items():
                ways[Tally(hits, glitch(self.dice, bad, hits))] += weight
        return Weights(ways, sum(ways.values()))

    def _faces(self) -> dict[int, int]:
        depth = MOST_EXPLOSIONS if self.exploding else 0
        faces = {6 * sixes + last: 6 ** (depth - sixes) for sixes in range(depth + 1) for last in range(1, 6)}
        return faces | {6 * (depth + 1): 1}

    def _is_bad(self, face: int) -> bool:
        return face == 1 or (face == 2 and self.twos_glitch)


def _hits(face: int, fives: bool) -> int:
    return face // 6 + (fives and face % 6 == 5)
