"""Reading a test."""

import re

from shadowtable.dice.pools import Glitch, Tally
from shadowtable.dice.roll import Roll
from shadowtable.rulesets.sr6.settings import Play

Dice = Roll[int] | Roll[Tally]


def tally(play: Play, label: str, dice: Dice) -> Tally:
    """Odds are quicker to work out from dice that are read without their glitch."""
    reading = play.roll(label, dice)  # type: ignore[misc]
    return reading if isinstance(reading, Tally) else Tally(reading, Glitch.NONE)


def net_hits(attack: int, defense: int) -> int | None:
    """None is a miss. A tie goes to an attacker with at least one hit."""
    return attack - defense if attack and attack >= defense else None


def covers(specialization: str, field: str) -> bool:
    """ "Heavy pistols" and "pistols_heavy" are the same. Semicolons part several."""

    def words(text: str) -> set[str]:
        return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.lower())} - {"combat"}

    return any(each.strip() and words(each) == words(field) for each in specialization.split(";"))
