"""Sums of dice with brackets, products and modifiers, and how they are read from text."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add, floordiv, mul, sub
from random import Random

from shadowtable.dice.roll import Counted, Die, Faces, Weights, check_pool, key_of
from shadowtable.dice.sums import Handful, Total, check_work
from shadowtable.errors import InputError

LARGEST = 1_000_000
MAX_BRACKETS = 10
_OPERATIONS = {"+": add, "-": sub, "*": mul, "/": floordiv}


@dataclass(frozen=True)
class Worked(Counted):
    """Two sums, and what is done with their totals."""

    left: "Sum"
    operation: str
    right: "Sum"

    unit = "total"

    def __post_init__(self) -> None:
        check_pool(len(self.sides))
        if self.operation == "/" and self.right.span[0] < 1:
            raise InputError("A roll can be divided only by 1 or more.")
        if max(-self.span[0], self.span[-1]) > LARGEST:
            raise InputError(f"A roll comes to at most {LARGEST:,}.")

    def __str__(self) -> str:
        left, right = (
            f"({each})" if re.search(r"[-+*/]", str(each)) else str(each) or "0"
            for each in (self.left, self.right)
        )
        return left + self.operation + right

    @property
    def key(self) -> str:
        return key_of("Worked", left=self.left.key, operation=self.operation, right=self.right.key)

    @cached_property
    def sides(self) -> Faces:
        return self.left.sides + self.right.sides

    @cached_property
    def span(self) -> range:
        left, right = self.left.span, self.right.span
        ends = [self._of(a, b) for a in (left[0], left[-1]) for b in (right[0], right[-1])]
        return range(min(ends), max(ends) + 1)

    def throw(self, rng: Random) -> Faces:
        return self.left.throw(rng) + self.right.throw(rng)

    def count(self, faces: Faces) -> int:
        split = len(self.left.sides)
        return self._of(self.left.count(faces[:split]), self.right.count(faces[split:]))

    def drawn(self, faces: Faces) -> tuple[Die, ...]:
        split = len(self.left.sides)
        return self.left.drawn(faces[:split]) + self.right.drawn(faces[split:])

    @property
    def work(self) -> int:
        return self.left.work + self.right.work + len(self.left.span) * len(self.right.span)

    def weights(self) -> Weights[int]:
        check_work(self, self.work)
        left, right, ways = self.left.weights(), self.right.weights(), Counter[int]()
        for a, ways_a in left.ways.items():
            for b, ways_b in right.ways.items():
                ways[self._of(a, b)] += ways_a * ways_b
        return Weights(ways, left.total * right.total)

    def _of(self, left: int, right: int) -> int:
        return int(_OPERATIONS[self.operation](left, right))


Sum = Total | Worked


class _UnreadableError(Exception):
    pass


class SumReader:
    """Reads text in lower case and without spaces, from left to right.

    sum     = product { ("+" | "-") product } [ "adv" | "dis" ]
    product = factor { ("*" | "/") factor }
    factor  = { "+" | "-" } ( "(" sum ")" | [number] "d" (number | "%") { modifier } | number )
    """

    def __init__(self, text: str) -> None:
        if text.count("(") > MAX_BRACKETS or len(re.findall("[*/]", text)) > MAX_BRACKETS:
            raise InputError(f"A roll has at most {MAX_BRACKETS} brackets and {MAX_BRACKETS} products.")
        self.rest = text
        self.glosses: list[str] = []

    def whole(self) -> Sum | None:
        """None unless all of the text is a sum."""
        try:
            roll = self._sum()
        except _UnreadableError:
            return None
        return None if self.rest else roll

    def _take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest, re.ASCII):
            self.rest = self.rest[found.end() :]
        return found

    def _sum(self) -> Sum:
        roll = self._product()
        while True:
            if sign := self._take("[+-]"):
                roll = _joined(roll, sign[0], self._product())
            elif mode := self._take("(dis)?advantage|adv|dis"):
                roll = self._twice(roll, higher=mode[0].startswith("adv"))
            else:
                return roll

    def _product(self) -> Sum:
        roll = self._factor()
        while operation := self._take("[*/]"):
            roll = _joined(roll, operation[0], self._factor())
            if operation[0] == "/":
                self.glosses.append("rounded down")
        return roll

    def _factor(self) -> Sum:
        if signs := self._take("[+-]+"):
            return _joined(Total(()), "-" if signs[0].count("-") % 2 else "+", self._factor())
        if self._take(r"\("):
            roll = self._sum()
            if self._take(r"\)"):
                return roll
        elif dice := self._take(r"(\d*)d(\d+|%)"):
            return Total((self._modified(Handful(int(dice[1] or 1), int(dice[2].replace("%", "100")))),))
        elif number := self._take(r"\d+"):
            return _joined(Total(()), "+", Total((), int(number[0])))
        raise _UnreadableError

    def _modified(self, dice: Handful) -> Handful:
        if not dice.keep and (found := self._take(r"(k|d(?=[hl\d]))([hl]?)(\d*)")):
            return self._modified(self._keeping(dice, found[1], found[2], int(found[3] or 1)))
        # As with 12d6>5, the face that is named is included.
        if not dice.again and (found := self._take(r"ro(?:<=?(\d+)|=?1(?!\d))")):
            if not 1 <= (again := int(found[1] or 1)) < dice.sides:
                raise InputError(f"A d{dice.sides} can roll 1 to {dice.sides - 1} again, not {again}.")
            faces = {1: "1s", 2: "1s and 2s"}.get(again, f"1s to {again}s")
            self.glosses.append(f"with {faces} rolled again once")
            return self._modified(replace(dice, again=again))
        if dice.least == 1 and (found := self._take(r"min?(\d+)")):
            if not 1 <= (least := int(found[1])) <= dice.sides:
                raise InputError(f"A d{dice.sides} cannot count as {least}.")
            self.glosses.append(f"with no die below {least}")
            return self._modified(replace(dice, least=least))
        return dice

    def _keeping(self, dice: Handful, how: str, end: str, count: int) -> Handful:
        kept, highest = (count, end != "l") if how == "k" else (dice.dice - count, end != "h")
        if kept < 1:
            raise InputError(f"That keeps no dice of {dice}. Keep at least 1.")
        if how == "d":
            self.glosses.append(f"dropping the {'lowest' if highest else 'highest'} {count}".removesuffix(" 1"))
        return replace(dice, keep=kept if highest else -kept)

    def _twice(self, roll: Sum, *, higher: bool) -> Total:
        twenties = [each for each in roll.handfuls if each.sides == 20] if isinstance(roll, Total) else []
        if not isinstance(roll, Total) or [each.dice for each in twenties] != [1]:
            raise InputError("Advantage and disadvantage need one d20, as in 1d20+5 adv.")
        self.glosses.append(f"with the {'higher' if higher else 'lower'} of two d20")
        pair = replace(twenties[0], dice=2, keep=1 if higher else -1)
        return replace(roll, handfuls=tuple(pair if each.sides == 20 else each for each in roll.handfuls))


def _joined(left: Sum, operation: str, right: Sum) -> Sum:
    """As one plain `Total` wherever that will do."""
    if operation in "+-" and isinstance(left, Total) and isinstance(right, Total):
        sign = int(f"{operation}1")
        handfuls = tuple(replace(each, sign=each.sign * sign) for each in right.handfuls)
        if abs(bonus := left.bonus + sign * right.bonus) > LARGEST:
            raise InputError(f"A roll adds at most {LARGEST:,} to its dice.")
        return Total(left.handfuls + handfuls, bonus)
    if operation == "+" and left == Total(()):
        return right
    worked = Worked(left, operation, right)
    return worked if worked.sides else Total((), worked.count(()))
