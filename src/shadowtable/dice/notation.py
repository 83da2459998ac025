"""Dice notation, as people type it from habit."""

import re
from dataclasses import dataclass

from shadowtable.dice.pools import Successes
from shadowtable.dice.sums import Handful, Total
from shadowtable.errors import InputError

MAX_LENGTH = 300
EXAMPLES = "Type a pool such as 12 or 12d6>=5, or a sum such as 1d20+5."

_COMMAND = re.compile(r"^(/roll|/r|!roll|!r)")
_BARE = re.compile(r"(?:sr)?(\d+)", re.ASCII)
_POOL = re.compile(r"(\d+)d6(?:t|>=?|cs>=)(\d+)", re.ASCII)
_DISPUTED = re.compile(r"(\d+)d6(!>=?|cs>)(\d+)", re.ASCII)
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+)(?:k([hl]?)(\d*))?|(\d+))", re.ASCII)


@dataclass(frozen=True)
class Notation:
    roll: Successes | Total
    comment: str = ""
    bare: bool = False  # Only a number was typed: at a table, that means a test of the campaign's system.

    @property
    def reading(self) -> str:
        """How the text was understood."""
        if isinstance(self.roll, Total):
            return f"the sum of {self.roll}"
        faces = {5: "5s and 6s", 6: "6s"}.get(self.roll.target, f"{self.roll.target}s and up")
        return f"{self.roll}, counting {faces}"


def parse(text: str) -> Notation:
    if len(text) > MAX_LENGTH:
        raise InputError(f"A roll is at most {MAX_LENGTH} characters long.")
    typed, _, comment = (part.strip() for part in text.partition("#"))
    if re.search(r"\d\s+\d", typed):
        raise InputError(f"{typed!r} has two numbers with nothing between them. {EXAMPLES}")
    dice = _COMMAND.sub("", "".join(typed.lower().split())).replace("−", "-").replace("≥", ">=")
    if not dice:
        raise InputError(f"There is nothing to roll. {EXAMPLES}")
    if match := _BARE.fullmatch(dice):
        return Notation(_pool(int(match[1]), 5), comment, bare=dice.isdigit())
    if match := _POOL.fullmatch(dice):
        return Notation(_pool(int(match[1]), int(match[2])), comment)
    if match := _DISPUTED.fullmatch(dice):
        doubt = "how its sixes explode" if "!" in match[2] else f"whether a {match[3]} counts"
        raise InputError(
            f"Dice tools disagree about {typed!r}: {doubt}. "
            f"Type {match[1]}d6>={match[3]} to count each die of {match[3]} or more once."
        )
    return Notation(_sum(dice, typed), comment)


def _pool(dice: int, target: int) -> Successes:
    if dice == 0:
        raise InputError("A roll needs at least 1 die.")
    if not 2 <= target <= 6:
        raise InputError(f"The lowest face that counts must be from 2 to 6, not {target}.")
    return Successes(dice, target)


def _sum(dice: str, typed: str) -> Total:
    signed = dice if dice[0] in "+-" else f"+{dice}"
    if _TERM.sub("", signed):
        raise InputError(f"Cannot read {typed!r} as dice. {EXAMPLES}")
    handfuls, bonus = [], 0
    for term in _TERM.finditer(signed):
        sign, count, sides, end, kept, constant = term.groups()
        if constant:
            bonus += int(sign + constant)
            continue
        keep = 0 if kept is None else int(kept or 1) * (-1 if end == "l" else 1)
        if kept and not keep:
            raise InputError(f"{typed!r} keeps no dice. Keep at least 1.")
        handfuls.append(Handful(int(count or 1), int(sides), keep, int(f"{sign}1")))
    if not any(handful.dice for handful in handfuls):
        raise InputError(f"{typed!r} has no dice in it. {EXAMPLES}")
    if abs(bonus) > 1_000_000:
        raise InputError("A roll adds at most 1,000,000 to its dice.")
    return Total(tuple(handfuls), bonus)
