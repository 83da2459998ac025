"""A table's values as the text that people type, in a form or a spreadsheet, and back."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from decimal import Decimal
from enum import StrEnum
from types import UnionType
from typing import Any, get_args, get_type_hints
from unicodedata import normalize

from shadowtable.engine.content import Row, Rules, row_values
from shadowtable.engine.effects import Modifier, Vocabulary
from shadowtable.errors import InputError, unknown

LARGEST = 10**9
_KEY = re.compile(r"[a-z][a-z0-9_.-]*|")
_TRUTHS = dict.fromkeys(("yes", "true", "y", "x", "1", "on"), True) | dict.fromkeys(
    ("no", "false", "n", "0", "off"), False
)
_MODIFIER = re.compile(r"(.+?) ([+-]\d{1,4})(?: (?!per level|when )(.+?))?( per level)?(?: when (.+))?")
MODIFIER_EXAMPLE = "such as: dodge +1 per level; perception -2"


@dataclass(frozen=True)
class Column:
    name: str
    kind: Any
    vocabulary: Vocabulary
    choices: tuple[str, ...] = ()  # If the rules know only these values.

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def write(self, value: Any) -> str:
        """`value` is as JSON holds it."""
        if value is None:
            return ""
        if self.kind is bool:
            return "yes" if value else "no"
        if self.kind == tuple[Modifier, ...]:
            return "; ".join(_write_modifier(Modifier(**each)) for each in value)
        if self.kind == tuple[str, ...]:
            return ", ".join(value)
        return str(value) if self._is_simple else json.dumps(value, ensure_ascii=False)

    def read(self, text: str) -> Any:
        text = " ".join(text.replace("−", "-").split()) if self.kind is not str else text.strip()
        if self.kind == tuple[Modifier, ...]:
            return [self._read_modifier(each.strip()) for each in text.split(";") if each.strip()]
        if self.kind == tuple[str, ...]:
            return [each.strip() for each in text.split(",") if each.strip()]
        if self.choices:
            return _match(self.label.lower(), text, self.choices)
        if self.kind is bool:
            return _TRUTHS[_match("answer", text, _TRUTHS)]
        if self.kind is int:
            number = read_number(text)
            if number != int(number):
                raise InputError(f"{text!r} is not a whole number.")
            return int(number)
        if self.kind is Decimal:
            return str(read_number(text))
        return text if self.kind is str else _read_json(text)

    @property
    def _is_simple(self) -> bool:
        return self.kind in (str, int, Decimal) or bool(self.choices)

    def _read_modifier(self, text: str) -> dict[str, Any]:
        if not (found := _MODIFIER.fullmatch(text)):
            raise InputError(f"Cannot read {text!r}. Write modifiers {MODIFIER_EXAMPLE}.")
        words = self.vocabulary
        on = _match("modifier target", found[1], words.targets)
        channel = _match("modifier channel", found[3] or "", words.channels_of(on))
        when = _match("modifier circumstance", found[5], words.circumstances) if found[5] else ""
        return {"on": on, "by": int(found[2]), "channel": channel, "when": when, "per_level": bool(found[4])}


def columns(rules: Rules, table: str) -> dict[str, Column]:
    kind = rules.tables()[table].row
    kinds, found = get_type_hints(kind), {}
    printed = [row_values(row) for row in getattr(rules.of({}), table).values()]
    for name in (each.name for each in fields(kind) if each.name not in ("key", "origin", "origins")):
        held = (
            get_args(kinds[name])[0]
            if isinstance(kinds[name], UnionType) and type(None) in get_args(kinds[name])
            else kinds[name]
        )
        found[name] = Column(name, held, rules.vocabulary, _choices(name, held, [row[name] for row in printed]))
    return dict(sorted(found.items(), key=lambda each: each[0] in ("about", "modifiers")))


def key_for(name: str, rows: Iterable[Row]) -> str:
    """A name that is in the table already means that row."""
    known = next((row.key for row in rows if row.name.casefold() == name.casefold()), None)
    return known or re.sub(r"\W+", "-", name.lower()).strip("-") or "unnamed"


def read_number(text: str) -> Decimal:
    """As a person means it: `1,200¥`, `4.5K` and `0,5` all do. What could mean two things is refused."""
    bare = re.sub(r"nuyen|[¥￥$€£\s'’]", "", normalize("NFKC", text).lower())
    digits, factor = (bare[:-1], 1000) if bare.endswith("k") else (bare, 1)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", digits):
        raise InputError(
            f"{text!r} could be thousands or a fraction. Write it without the dot, or with fewer decimals."
        )
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?", digits):
        digits = digits.replace(".", "")
    digits = digits.replace(",", ".")
    if (
        not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?", digits, re.ASCII)
        or abs(Decimal(digits) * factor) > LARGEST
    ):
        raise InputError(f"{text[:40]!r} is not a number of up to {LARGEST:,}.")
    return Decimal(digits) * factor


def plain(word: str) -> str:
    """Letter case, spaces and punctuation do not tell two names apart."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", word).casefold())


def _choices(name: str, kind: Any, printed: list[Any]) -> tuple[str, ...]:
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return tuple(each.value for each in kind)
    # A column of keys, such as a weapon's skill, is one that the rules look things up by.
    keys = (
        kind is str
        and name not in ("name", "about")
        and any(printed)
        and all(_KEY.fullmatch(each or "") for each in printed)
    )
    return tuple(sorted({each or "" for each in printed})) if keys else ()


def _match(what: str, text: str, known: Iterable[str]) -> str:
    by_plain = {plain(each): each for each in known}
    if plain(text) not in by_plain:
        raise unknown(what, text, filter(None, by_plain.values()))
    return by_plain[plain(text)]


def _write_modifier(modifier: Modifier) -> str:
    words = (
        modifier.on,
        f"{modifier.by:+}",
        modifier.channel,
        "per level" * modifier.per_level,
        modifier.when and f"when {modifier.when}",
    )
    return " ".join(filter(None, words))


def _read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"This column holds JSON, and {text[:40]!r} is not.") from None
