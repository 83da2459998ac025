"""The dice mechanic."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.pools import Successes
from shadowtable.rulesets.minced.settings import Play, Settings

SKILLED, UNSKILLED = 5, 4
"""The lowest face that succeeds: in most tests, and in a success test on attributes alone."""


class Check(NamedTuple):
    dice: int
    face: int = SKILLED
    bonus: int = 0  # Successes added or lost after the roll.
    limit: int = 0  # The most successes that count, if there is a most.

    @property
    def roll(self) -> Successes:
        return _dice(self.dice, self.face)

    def successes(self, rolled: int) -> int:
        """Nothing good comes of a roll without a success, so a bonus needs one to build on."""
        counted = min(rolled, self.limit) if self.limit else rolled
        return max(0, counted + self.bonus) if rolled else 0


@lru_cache(maxsize=1024)
def _dice(dice: int, face: int) -> Successes:
    return Successes(max(0, dice), face, glitches=False)


def successes(play: Play, label: str, check: Check) -> int:
    return check.successes(play.roll(label, check.roll))


def passes(count: int, threshold: int) -> bool:
    """No successes is a glitch, whatever the threshold."""
    return count >= max(1, threshold)


def net(settings: Settings, mine: int, theirs: int) -> int:
    """By how much the attacker wins an opposed test: 0 if they do not."""
    if settings.ties_to_attacker and mine == theirs:
        return min(mine, 1)
    return max(0, mine - theirs)


def tie(settings: Settings, mine: int, theirs: int) -> str:
    """For the card of whoever resists, if they have matched the attacker."""
    winner = "the attacker" if settings.ties_to_attacker else "whoever resists"
    return f"a tie, which goes to {winner}" if mine and mine == theirs else ""


def wins(play: Play, mine: Check, theirs: Check) -> bool:
    return net(play.settings, successes(play, "mine", mine), successes(play, "theirs", theirs)) > 0


def to_beat(settings: Settings, theirs: int) -> int:
    """The successes that win against a roll that was made earlier."""
    return max(1, theirs + (not settings.ties_to_attacker))


def needed(settings: Settings, threshold: int) -> int:
    """The successes that pass a success test."""
    return threshold + settings.exceed_thresholds
