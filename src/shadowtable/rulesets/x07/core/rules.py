"""Tests: successes against a limit."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.dice.pools import Glitch, Glitching, Successes
from shadowtable.dice.roll import Roll
from shadowtable.rulesets.x07.core.dice import Henchman
from shadowtable.rulesets.x07.settings import Play, Settings

MISSED = -1


class Check(NamedTuple):
    """A pool and its net limit, with every modifier counted."""

    dice: int
    limit: int = 0
    henchman: bool = False
    glitches: bool = True

    def harder(self, steps: int) -> "Check":
        return Check(self.dice, self.limit + steps, self.henchman, self.glitches)

    def roll(self, settings: Settings) -> Roll[int]:
        return _dice(settings, self, 0)

    def over(self, successes: int) -> int:
        """Above 0 passes, 0 is a tie, and below 0 fails."""
        return successes - max(0, self.limit)

    def hits(self, successes: int) -> int:
        return max(0, self.over(successes))


def easier_dice(settings: Settings, steps: int) -> int:
    return settings.dice_per_step * max(0, min(steps, settings.most_easier or steps))


@lru_cache(maxsize=4096)
def _dice(settings: Settings, check: Check, harder: int) -> Roll[int]:
    """Each step easier than limit 0 becomes dice."""
    dice = max(0, check.dice + easier_dice(settings, -check.limit - harder))
    return (
        Henchman(dice, settings.henchman_six_repeats)
        if check.henchman
        else Successes(dice, glitches=check.glitches)
    )


class Tested(NamedTuple):
    successes: int
    hits: int
    glitch: Glitch


def hits(play: Play, label: str, check: Check) -> int:
    return check.hits(play.roll(label, check.roll(play.settings)))


def glitching(play: Play, label: str, check: Check) -> Tested:
    """For the few tests on which a glitch has a fixed effect. A henchman's die never glitches."""
    dice = check.roll(play.settings)
    if isinstance(dice, Successes):
        successes, glitch = play.roll(label, Glitching(dice.dice))
    else:
        successes, glitch = play.roll(label, dice), Glitch.NONE
    return Tested(successes, check.hits(successes), glitch)


def resisted(play: Play, attack: Check, defence: Check) -> int:
    """The attacker's margin: above 0 it works, 0 only grazes, and `MISSED` fails."""
    scored = hits(play, "attack", attack)
    return resist(play, scored, defence) if scored else MISSED


def resist(play: Play, scored: int, defence: Check) -> int:
    """The attacker's hits raise the defender's limit. As a rule, a defender's penalty creates no hits."""
    limit = max(0, defence.limit + scored)
    most = limit if play.settings.penalties_add_hits else scored

    def margin(successes: int) -> int:
        short_by = limit - successes
        return MISSED if short_by < 0 else short_by if short_by < most else most

    # Past limit 0 the dice stay the same, so they are not made again.
    return play.last("defence", _dice(play.settings, defence, min(scored, -defence.limit)), margin)


def opposed(play: Play, first: Check, second: Check) -> int:
    """How many more hits the second roller has."""
    to_beat = play.run(hits, "first", first)
    return play.run(hits, "second", second) - to_beat
