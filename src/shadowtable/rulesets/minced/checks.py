"""The dice mechanic."""

from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.rulesets.minced.rules import Play, Rules

SKILLED, UNSKILLED = 5, 4
"""The lowest face that succeeds: in most tests, and in a success test on attributes alone."""


class Check(NamedTuple):
    dice: int
    face: int = SKILLED
    bonus: int = 0  # Successes added or lost after the roll.
    limit: int = 0  # The most successes that count, if there is a most.

    @property
    def roll(self) -> Successes:
        return Successes(max(0, self.dice), self.face, glitches=False)

    def successes(self, rolled: int) -> int:
        """Nothing good comes of a roll without a success, so a bonus needs one to build on."""
        counted = min(rolled, self.limit) if self.limit else rolled
        return max(0, counted + self.bonus) if rolled else 0


def successes(play: Play, label: str, check: Check) -> int:
    return check.successes(play.roll(label, check.roll))


def passes(count: int, threshold: int) -> bool:
    """No successes is a glitch, whatever the threshold."""
    return count >= max(1, threshold)


def needed(rules: Rules, threshold: int) -> int:
    """The successes that pass a success test."""
    return threshold + rules.exceed_thresholds
