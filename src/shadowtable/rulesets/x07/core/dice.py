"""The henchman's die, which stands in for a whole pool."""

from dataclasses import dataclass
from random import Random

from shadowtable.dice.pools import Successes
from shadowtable.dice.roll import AtLeast, Counted, Die, Faces, Weights, add_up, check_pool, dice_count, key_of

TAIL = 15


@dataclass(frozen=True)
class Henchman(Counted):
    """Half of one exploding d6, given as its total. Bonus dice follow it, and are counted as usual."""

    bonus_dice: int = 0
    repeats: bool = True  # Whether a second 6 explodes too.

    unit = "successes"

    def __post_init__(self) -> None:
        check_pool(self.bonus_dice)

    def __str__(self) -> str:
        return "the henchman's die" + (f" and {dice_count(self.bonus_dice)}" if self.bonus_dice else "")

    @property
    def key(self) -> str:
        return key_of("Henchman", bonus_dice=self.bonus_dice, repeats=self.repeats)

    @property
    def sides(self) -> Faces:
        return (6,) * (1 + self.bonus_dice)

    @property
    def span(self) -> range:
        return range(300)

    def throw(self, rng: Random) -> Faces:
        total = rng.randint(1, 6)
        while total == 6 or (self.repeats and total % 6 == 0):
            total += rng.randint(1, 6)
        return (total, *Successes(self.bonus_dice).throw(rng))

    def can_show(self, index: int, face: int) -> bool:
        if index:
            return super().can_show(index, face)
        # A 6 that is rolled again never ends a total.
        return face > 0 and (face % 6 != 0 if self.repeats else face != 6 and face <= 12)

    def count(self, faces: Faces) -> int:
        return faces[0] // 2 + Successes(self.bonus_dice).count(faces[1:])

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        sixes, last = divmod(faces[0] - 1, 6) if faces else (0, 0)
        chain = [Die(6)] * sixes + [Die(last + 1)] if faces else []
        return (*chain, *Successes(self.bonus_dice, glitches=False).drawn(faces[1:]))

    def weights(self) -> Weights[int]:
        throws = 2 * TAIL // 6 if self.repeats else 2
        ways = dict.fromkeys(range(TAIL), 0) | {3 * throws: 1}  # Nothing but sixes.
        for sixes in range(throws):
            for last in range(1, 6):
                ways[(6 * sixes + last) // 2] += 6 ** (throws - sixes - 1)
        summed = add_up(Weights(ways, 6**throws), Successes(self.bonus_dice).weights())
        exact = {count: share for count, share in summed.ways.items() if share and count < TAIL}
        tail = summed.total - sum(exact.values())
        return Weights(exact | ({AtLeast(TAIL): tail} if tail else {}), summed.total)
