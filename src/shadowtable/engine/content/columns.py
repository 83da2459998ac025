"""A table's values as the text that people type, in a form or a spreadsheet, and back."""

import json
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from shadowtable.engine.content.bounds import (
    Between,
    Bound,
    Keyed,
    Maybe,
    Modifiers,
    OneOf,
    Parts,
    Several,
    Switch,
    Text,
)
from shadowtable.engine.content.rows import Row, row_values
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.effects import Modifier
from shadowtable.errors import InputError, unknown

LARGEST = 10**15
_DASHES = ("-", "–", "—")
_TRUTHS = dict.fromkeys(("yes", "true", "y", "x", "1", "on"), True) | dict.fromkeys(
    ("no", "false", "n", "0", "off"), False
)
_MODIFIER = re.compile(r"(.+?) ([+-]\d{1,4})(?: (?!per level|when )(.+?))?( per level)?(?: when (.+))?")
MODIFIER_EXAMPLE = "such as: dodge +1 per level; perception -2"


@dataclass(frozen=True)
class Column:
    name: str
    bound: Bound
    settings: Settings
    table: str

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def choices(self) -> Collection[str]:
        """Empty unless the rules know only these values."""
        match self.bound:
            case OneOf() as bound:
                return bound.choices(self.settings)
            case Maybe(OneOf() as bound):
                return ("", *bound.choices(self.settings))
        return ()

    @property
    def is_build(self) -> bool:
        """A build is too much for a cell. It is taken from a character, and travels in packs."""
        return isinstance(self.bound, Parts)

    @property
    def hint(self) -> str:
        """How to write it, where that is not plain."""
        match self.bound:
            case Between(least, most):
                return f"{least:,} to {most:,}"
            case Modifiers():
                return MODIFIER_EXAMPLE
            case Keyed(each=Modifiers()):
                return "such as: Mild: dodge -1 | Severe: dodge -2"
            case Several() | Keyed():
                printed = (
                    row_values(row)[self.name] for row in getattr(self.settings.of({}), self.table).values()
                )
                example = next((each for each in printed if len(each) > 1), None)
                return f"such as {self.write(example)}" if example else "with commas between"
        return ""

    def write(self, value: Any) -> str:
        """`value` is as JSON holds it."""
        return _write(self.bound, value)

    def read(self, text: str) -> Any:
        if isinstance(self.bound, Text):
            return text.strip()
        return self._read(self.bound, " ".join(text.replace("−", "-").split()))

    def checked(self, text: str) -> Any:
        """As `read`, but with the limits on its length too, which otherwise wait until the row is whole."""
        value = self.read(text)
        if isinstance(self.bound, Text):
            self.bound.check(value, self.settings)
        elif isinstance(self.bound, Several) and isinstance(value, list):
            replace(self.bound, each=Switch()).check(tuple(value), self.settings)
        return value

    def _read(self, bound: Bound, text: str) -> Any:
        match bound:
            case Maybe() | Modifiers() | Keyed() | OneOf() if text in _DASHES:
                return self._read(bound, "")
            case Switch() if text in _DASHES:
                return False
            case Several() | Keyed() | Parts() if text.startswith(("[", "{")):
                return _read_json(text)
            case Maybe(each):
                return self._read(each, text) if text else None
            case Switch():
                return _TRUTHS[_match("answer", text, _TRUTHS)]
            case Between():
                return self._read_within(bound, text)
            case OneOf():
                return _match("value", text, bound.choices(self.settings))
            case Modifiers():
                return [self._read_modifier(each) for each in _split(";", text)]
            case Several(each=each):
                return [
                    self._read(each, part) for part in _split(_between(each), "" if text in _DASHES else text)
                ]
            case Keyed(key=key, each=each):
                pairs = map(_pair, _split(r"\|" if isinstance(each, Modifiers) else r", |;|,(?!\d)", text))
                return {self._read(key, name): self._read(each, value) for name, value in pairs}
            case Parts():
                raise InputError("A build is not typed. Edit the row, and take it from a character.")
        return text

    def _read_within(self, bound: Between, text: str) -> int | str:
        if not re.search(r"\d", text) and text not in _DASHES:
            raise InputError(f"It must be {bound}, not {text[:40]!r}.")
        number = Decimal(0) if text in _DASHES else read_number(text)
        bound.check(number, self.settings)
        if bound.whole and number != int(number):
            raise InputError(f"It must be {bound}, not {text[:40]!r}.")
        return int(number) if bound.whole else str(number)

    def _read_modifier(self, text: str) -> dict[str, Any]:
        if not (found := _MODIFIER.fullmatch(text)):
            raise InputError(f"Cannot read {text!r}. Write modifiers {MODIFIER_EXAMPLE}.")
        words = self.settings.vocabulary
        on = _match("modifier target", found[1], words.targets)
        channel = _match("modifier channel", found[3] or "", words.channels_of(on))
        when = _match("modifier circumstance", found[5], words.circumstances) if found[5] else ""
        return {"on": on, "by": int(found[2]), "channel": channel, "when": when, "per_level": bool(found[4])}


def columns(settings: Settings, table: str) -> dict[str, Column]:
    bounds = settings.tables()[table].bounds
    names = (name for name in bounds if name not in ("key", "origin", "origins"))
    return {
        name: Column(name, bounds[name], settings, table)
        for name in sorted(names, key=lambda name: name in ("about", "modifiers"))
    }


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
        raise InputError(f"{text[:40]!r} is not a number that can be read.")
    return Decimal(digits) * factor


def plain(word: str) -> str:
    """Letter case, spaces and punctuation do not tell two names apart."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", word).casefold())


def _write(bound: Bound, value: Any) -> str:
    match bound:
        case Switch():
            return "yes" if value else "no"
        case Modifiers():
            return "; ".join(_write_modifier(Modifier(**each)) for each in value)
        case Several(as_in_the_book=True):
            return "/".join(map(str, value)).upper()
        case Several():
            return ", ".join(map(str, value))
        case Keyed(each=Modifiers() as modifiers):
            return " | ".join(f"{key}: {_write(modifiers, each)}" for key, each in value.items())
        case Keyed():
            return ", ".join(f"{key} {each}" for key, each in value.items())
        case Parts():
            return "a build"
    return "" if value is None else str(value)


def _between(values: Bound) -> str:
    """What parts the values of a list. A comma can be inside a number, and a slash inside a name."""
    return ", |[/;]" if isinstance(values, Between) else "[,/;]" if isinstance(values, OneOf) else ","


def _split(separator: str, text: str) -> list[str]:
    return [part.strip() for part in re.split(separator, text) if part.strip()]


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition(":") if ":" in text else text.rpartition(" ")
    if not name:
        raise InputError(f"Cannot read {text[:40]!r}. Write a name, then its value.")
    return name.strip(), value.strip()


def _match(what: str, text: str, known: Collection[str]) -> str:
    if text in known:
        return text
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
    """Sheets from version 0.1 hold lists and builds in this form."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(f"Cannot read {text[:40]!r}. Write it without brackets.") from None
