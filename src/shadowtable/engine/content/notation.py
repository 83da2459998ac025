"""How a system's books write a table: its usual headings, and cells such as 9M that hold several columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError

Cells = dict[str, str]
"""By column, as it would be typed there."""
Values = Mapping[str, Any]
"""By column, as JSON holds them."""

NOTHING = "—"
UNUSED = ""
"""Among a code's cells, the words for which no rule has a place. The reader is told of them."""


@dataclass(frozen=True)
class Code:
    """A cell in a notation of its own. With `write`, an export has it in place of the columns it `holds`."""

    name: str
    read: Callable[[str], Cells]
    holds: Sequence[str] = ()
    write: Callable[[Values], str] | None = None


@dataclass(frozen=True)
class Kinds:
    """A type such as SMG names a printed row, which `lends` a new one what the sheet does not say."""

    by: Sequence[str]  # The columns in which the type is sought.
    lends: Sequence[str]
    also: Mapping[str, str] = field(default_factory=dict)  # Other words for a type.


@dataclass(frozen=True)
class Doubt:
    """A switch that a sheet leaves open. The GM is asked, and until then it is off."""

    column: str
    question: str
    off: str
    on: str
    arises: Callable[[Values], object]


@dataclass(frozen=True, kw_only=True)
class Notation:
    headings: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By column or code.
    codes: Sequence[Code] = ()
    kinds: Kinds | None = None
    follows: Callable[[Values], Values] = lambda _values: {}  # A new row's defaults, given what it states.
    doubts: Sequence[Doubt] = ()
    stays: Callable[[Any], object] = lambda _row: False  # The rows, such as bare hands, that no list replaces.


def notation_of(row: type[Row], notations: Mapping[type[Row], Notation]) -> Notation:
    """That of the class, or else of its nearest base."""
    return next((notations[base] for base in row.__mro__ if base in notations), Notation())


def unreadable(text: str, *examples: str) -> InputError:
    return InputError(f"Cannot read {text[:40]!r}. Write it like {' or '.join(examples)}.")


def yes(truth: object) -> str:
    return "yes" if truth else "no"


def measured(column: str, units: str) -> Code:
    """For a figure that may be written with its unit, which `units` matches."""
    return Code(column, lambda text: {column: re.sub(rf"(?i)(?<=\d) ?({units})\b\.?", "", text)})


def beside_strength(text: str, strength: str = "str") -> tuple[bool, str]:
    """(STR+2)P is Strength and "2p", and 7 P is "7p"."""
    bare = "".join(text.lower().split())
    found = re.fullmatch(rf"\(?{strength}(?:\+(\d+))?\)?(?![\d+/-])(.*)", bare)
    return (True, (found[1] or "0") + found[2]) if found else (False, bare)


def with_strength(figure: int, strength: object, word: str = "STR") -> str:
    return f"({word}+{figure})".replace("+0)", ")") if strength else str(figure)


def rounds_and_feed(text: str) -> tuple[str, str]:
    """15(c) is "15" and "c"."""
    found = re.fullmatch(r"(\d+) ?\(?([a-z]+)\)?", text.lower())
    return (found[1], found[2]) if found else (text, "")


def rounds_only(column: str) -> Code:
    """For a system in which all guns load alike."""
    return Code(column, lambda text: dict(zip((column, UNUSED), rounds_and_feed(text), strict=True)))


def unused(words: Iterable[str]) -> Cells:
    return {UNUSED: ", ".join(words)}
