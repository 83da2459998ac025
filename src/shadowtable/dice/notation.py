"""Dice notation, as people type it from habit. What tools disagree about is refused, with what to type."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from shadowtable.dice.arithmetic import Sum, SumReader
from shadowtable.dice.exploding import HIGHEST_FACE, Compounding, Growing
from shadowtable.dice.pools import Pool, Successes
from shadowtable.dice.roll import MAX_DICE
from shadowtable.errors import InputError

MAX_LENGTH = 300
MAX_TIMES = 20
EXAMPLES = "Type a pool such as 12 or 12d6>=5, or a sum such as 1d20+5."

_SIGNS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<=", "×": "*", "÷": "/"})
_COMMAND = re.compile(r"\s*(?:(?P<secret>[/!](?:gmroll|gmr|gr))|[/!](?:roll|r))?", re.IGNORECASE)
_MARKED_COMMENT = re.compile(r"#|\s!\s*(?=[^\W\d])(?!(?:t|cs)[\s>=]*\d)", re.IGNORECASE)
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_DICE_WORDS = r"sr|[dwtxerf]|[kd][hl]?|ie|cs|ro|mi|min|adv|dis|advantage|disadvantage"
_FIRST_WORD = re.compile(
    rf"\s(?!(?:{_DICE_WORDS})(?![^\W\d]))(?=[^\W\d]|[\"'“„])(?![a-z]{{1,4}}[<>=]*\d)", re.IGNORECASE
)
_DICE_IN_WORDS = re.compile(r"\b\d*[dw]\d|(?<!\w)[+-]\s*\d|\+\d|\b(adv|dis|(dis)?advantage)\b", re.IGNORECASE)
_TIMES = re.compile(r"(\d+)(?:\s*x\s*|\s+(?=\d+\s*[dw]|sr|[({]))", re.ASCII)
_POOL = re.compile(r"(\d+)d6(?P<sixes>!!|!|ie6?|x6?|)(?P<test>t|>=?|cs>=?)(\d+)", re.ASCII)
_BRACED = re.compile(r"\{(\d+d6(?:!!?)?)\}(?:>=?|t)(\d+)", re.ASCII)
_TARGET = re.compile(r"(.+?)(?:t|cs>=?|>=?)(\d+)", re.ASCII)


@dataclass(frozen=True)
class Notation:
    roll: Pool[int] | Sum
    comment: str = ""
    bare: bool = False  # Only numbers were typed: at a table, that means a test of the campaign's system.
    times: int = 1
    secret: bool = False
    glosses: tuple[str, ...] = ()  # What its modifiers were taken to mean.

    @property
    def reading(self) -> str:
        """How the text was understood."""
        times = f"{self.times} separate rolls, each " if self.times > 1 else ""
        return times + self.reading_of_one + (", for the GM's eyes" if self.secret else "")

    @property
    def reading_of_one(self) -> str:
        roll = self.roll
        if not isinstance(roll, Pool):
            return ", ".join([f"the sum of {roll}", *self.glosses])
        if isinstance(roll, Compounding):
            return f"{roll}, with sixes rolled again and added, counting totals of {roll.target} or more"
        faces = {5: "5s and 6s", 6: "6s"}.get(roll.target, f"{roll.target}s and up")
        return f"{roll}{' and one more for each six' * isinstance(roll, Growing)}, counting {faces}"


def pool_of(dice: int, comment: str) -> Notation:
    return Notation(Successes(dice), comment)


def parse(text: str, plain_test: Callable[[int, str], Notation] = pool_of) -> Notation:
    """`plain_test` says what a bare number means."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"A roll is at most {MAX_LENGTH} characters long.")
    command = _COMMAND.match(text)
    assert command, "Every part of it is optional."
    typed, comment = _without_comment(text[command.end() :].strip())
    dice, times = typed.translate(_SIGNS).lower().replace("w", "d"), 1
    if repeated := _TIMES.match(dice):
        dice, times = dice[repeated.end() :], int(repeated[1])
    if re.search(r"\d\s+\d", dice):
        raise InputError(f"{typed!r} has two numbers with nothing between them. {EXAMPLES}")
    if not (dice := "".join(dice.split())):
        raise InputError(f"There is nothing to roll. {EXAMPLES}")
    read = _pool(dice, typed) or _sum(dice, typed, plain_test)
    if not read.roll.sides:
        raise InputError("A roll needs at least 1 die.")
    if not 1 <= times <= MAX_TIMES or times * len(read.roll.sides) > MAX_DICE:
        raise InputError(f"A roll is made 1 to {MAX_TIMES} times, with at most {MAX_DICE} dice in all.")
    return replace(read, comment=comment, times=times, secret=bool(command["secret"]))


def _without_comment(text: str) -> tuple[str, str]:
    typed, *marked = _MARKED_COMMENT.split(text, maxsplit=1)
    labels, typed, words = _LABEL.findall(typed), _LABEL.sub(" ", typed).strip(), ""
    if first := _FIRST_WORD.search(typed):
        typed, words = typed[: first.start()].strip(), typed[first.end() :]
        if stray := _DICE_IN_WORDS.search(words.translate(_SIGNS)):
            raise InputError(
                f"Is {words[stray.start() :]!r} a part of the roll? If so, type it before the other words. "
                "If it is a comment, put # before it."
            )
    return typed, ", ".join(filter(None, map(str.strip, [*labels, words, *marked])))


def _pool(dice: str, typed: str) -> Notation | None:
    if not (found := _POOL.fullmatch(_BRACED.sub(r"\1t\2", dice))):
        return None
    count, sixes, test, target = int(found[1]), found["sixes"], found["test"], int(found[4])
    plain, growing = f"{count}d6>={target}", f"{count}d6 ie6 t{target}"
    if test == "cs>":
        raise InputError(
            f"Dice tools disagree about {typed!r}: whether a {target} counts. "
            f"Type {growing if sixes else plain} to count each die of {target} or more."
        )
    if sixes in ("!", "!!", "x", "ie") and test.startswith(">"):
        raise InputError(
            f"Dice tools disagree about {typed!r}: how its sixes explode. Type {plain} to count each die of "
            f"{target} or more once, {growing} for a die more with each six, "
            f"or {{{count}d6!!}}>{target} to add sixes up."
        )
    if sixes == "!!" or (not sixes and test == "t" and target > 6):
        if not 2 <= target <= HIGHEST_FACE:
            raise InputError(f"The lowest total that counts must be from 2 to {HIGHEST_FACE}, not {target}.")
        return Notation(Compounding(count, target, glitches=False))
    if not 2 <= target <= 6:
        higher = f" To roll sixes again and add them, type {count}d6 t{target}." * (target > 6)
        raise InputError(f"The lowest face that counts must be from 2 to 6, not {target}.{higher}")
    return Notation((Growing if sixes else Successes)(count, target))


def _sum(dice: str, typed: str, plain_test: Callable[[int, str], Notation]) -> Notation:
    if signed := re.match(r"([+-])d(20|%)(?!\d)", dice):
        mode, word = ("advantage", "adv") if signed[1] == "+" else ("disadvantage", "dis")
        raise InputError(
            f"{signed[0]} is {mode} in one dice tool, and a sign in others. "
            f"Type 1d20 {word} for {mode}, or {signed[1]}1d{signed[2]} for the sign."
        )
    reader = SumReader(dice.removeprefix("sr"))
    if (roll := reader.whole()) is None or (roll.sides and dice.startswith("sr")):
        raise _unreadable(dice, typed)
    if roll.sides:
        return Notation(roll, glosses=tuple(dict.fromkeys(reader.glosses)))
    if "d" in dice:
        raise InputError(f"{typed!r} has no dice in it. {EXAMPLES}")
    number = roll.count(())
    return pool_of(number, "") if dice.startswith("sr") else replace(plain_test(number, ""), bare=True)


def _unreadable(dice: str, typed: str) -> InputError:
    if (aimed := _TARGET.fullmatch(dice)) and (roll := SumReader(aimed[1]).whole()):
        return InputError(
            f"Dice tools disagree about {typed!r}: whether the total or each die must reach {aimed[2]}. "
            f"Type {aimed[1]} # against {aimed[2]} for the total, "
            f"or {len(roll.sides) or roll.count(())}d6 t{aimed[2]} to count six-sided dice."
        )
    return InputError(f"Cannot read {typed!r} as dice. {EXAMPLES} Put # before a comment.")
