"""What a value may be. A column states it in its type, and one that does not cannot be declared.

class Weapon(Row):
    power: Annotated[int, Between(0, 50)]
    skill: Annotated[str, KeyOf("skills")]
    ranges: Annotated[tuple[Metres, ...], Several(4, 4, or_none=True)]
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, fields, is_dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Protocol, get_args, get_origin, get_type_hints

from shadowtable.engine.model.effects import Modifier, Vocabulary
from shadowtable.errors import InputError, unknown

MOST_PLACES = 20
MOST_MODIFIERS = 20


class Tables(Protocol):
    """As much of a campaign's rules as a bound looks at."""

    @property
    def vocabulary(self) -> Vocabulary: ...

    def keys(self, table: str) -> Collection[str]: ...


class Bound(ABC):
    @abstractmethod
    def check(self, value: Any, settings: Tables) -> None:
        """Refuses with what is allowed. The caller adds where the value stands."""


class Switch(Bound):
    def check(self, value: bool, settings: Tables) -> None:
        """Both values will do."""


@dataclass(frozen=True)
class Between(Bound):
    least: int | Decimal
    most: int
    whole: bool = True

    def __str__(self) -> str:
        return f"{'a whole' if self.whole else 'a'} number from {self.least:,} to {self.most:,}"

    def check(self, value: int | Decimal, settings: Tables) -> None:
        if isinstance(value, Decimal) and abs(int(value.as_tuple().exponent)) > MOST_PLACES:
            raise InputError(f"It must be {self}, with at most {MOST_PLACES} decimals.")
        if not self.least <= value <= self.most:
            raise InputError(f"It must be {self}, not {f'{value:,}':.30}.")


@dataclass(frozen=True)
class Text(Bound):
    """Words for people, or a notation that `reader` refuses unless it can read it."""

    most: int
    _: KW_ONLY
    required: bool = False
    reader: Callable[[str], object] | None = None

    def check(self, value: str, settings: Tables) -> None:
        if len(value) > self.most:
            raise InputError(f"It is at most {self.most:,} characters long, not {len(value):,}.")
        if self.required and not value.strip():
            raise InputError("It cannot be empty.")
        if value and self.reader:
            self.reader(value)


class OneOf(Bound):
    """One of the words that the rules know. With "" among them it can be left empty."""

    def __init__(self, *words: str) -> None:
        self.words = words

    def choices(self, settings: Tables) -> Collection[str]:
        return self.words

    def check(self, value: str, settings: Tables) -> None:
        if value not in self.words:
            raise self.refusal(value, settings)

    def refusal(self, value: str, settings: Tables) -> InputError:
        return unknown("value", value, filter(None, self.choices(settings)))


class KeyOf(OneOf):
    """The key of a row in one of the campaign's tables, hidden or not, or else one of `words`."""

    def __init__(self, table: str, *words: str) -> None:
        super().__init__(*words)
        self.table = table

    def choices(self, settings: Tables) -> Collection[str]:
        return (*self.words, *settings.keys(self.table))

    def check(self, value: str, settings: Tables) -> None:
        if value not in settings.keys(self.table):
            super().check(value, settings)


@dataclass(frozen=True)
class Several(Bound):
    least: int = 0
    most: int = 50
    _: KW_ONLY
    or_none: bool = False
    as_in_the_book: bool = False  # Written like SA/BF or 5/15/30/50.
    each: Bound = field(default_factory=Switch)  # Taken from the type.

    def check(self, value: tuple[Any, ...], settings: Tables) -> None:
        if not (self.least <= len(value) <= self.most or (self.or_none and not value)):
            count = self.most if self.least == self.most else f"{self.least} to {self.most}"
            raise InputError(f"It takes {count} values{' or none' * self.or_none}, not {len(value):,}.")
        for each in value:
            self.each.check(each, settings)


@dataclass(frozen=True)
class Keyed(Bound):
    needs: Collection[str] = ()
    most: int = 300
    key: Bound = field(default_factory=Switch)  # Both are taken from the type.
    each: Bound = field(default_factory=Switch)

    def check(self, value: Mapping[str, Any], settings: Tables) -> None:
        if len(value) > self.most:
            raise InputError(f"It takes at most {self.most} values, not {len(value):,}.")
        for key, each in value.items():
            self.key.check(key, settings)
            with naming(key):
                self.each.check(each, settings)
        if missing := [key for key in self.needs if key not in value]:
            raise InputError(f"It lacks {', '.join(missing)}.")


@dataclass(frozen=True)
class Modifiers(Bound):
    strongest: int = 50
    strongest_per_level: int = 10

    def check(self, value: tuple[Modifier, ...], settings: Tables) -> None:
        if len(value) > MOST_MODIFIERS:
            raise InputError(f"It takes at most {MOST_MODIFIERS} modifiers, not {len(value):,}.")
        for modifier in value:
            settings.vocabulary.check(modifier)
            alike = (
                each.by for each in value if (each.on, each.per_level) == (modifier.on, modifier.per_level)
            )
            most = self.strongest_per_level if modifier.per_level else self.strongest
            if sum(map(abs, alike)) > most:
                limit = f"{most}{' per level' * modifier.per_level}"
                raise InputError(f"Those on {modifier.on} come to at most {limit}, up or down.")


@dataclass(frozen=True)
class Maybe(Bound):
    each: Bound

    def check(self, value: Any, settings: Tables) -> None:
        if value is not None:
            self.each.check(value, settings)


class Parts(Bound):
    """A dataclass, such as a build. Its own `check` sees to what holds between its fields."""

    def check(self, value: Any, settings: Tables) -> None:
        for name, bound in bounds_of(value.__class__, strict=False).items():
            with naming(name):
                bound.check(getattr(value, name), settings)
        if hasattr(value, "check"):
            value.check(settings)


Name = Annotated[str, Text(200, required=True)]
Words = Annotated[str, Text(200)]
Prose = Annotated[str, Text(2000)]
Nuyen = Annotated[int, Between(0, 100_000_000)]
Percent = Annotated[int, Between(0, 1000)]
Distance = Annotated[int, Between(0, 50_000)]
Count = Annotated[int, Between(0, 1000)]  # Of rounds, points, seats and other things that are never rolled.
Rating = Annotated[int, Between(0, 50)]
Level = Annotated[int, Between(1, 20)]
Shift = Annotated[int, Between(-20, 20)]  # Of dice, a limit or a target number.
Essence = Annotated[Decimal, Between(0, 20)]

_IN_PLAY: dict[Any, Bound] = {
    int: Between(-(10**15), 10**15),
    Decimal: Between(-(10**15), 10**15, whole=False),
    str: Text(2000),
}
"""For the parts of a character that state no bound, such as a time on the clock."""


def bounds_of(kind: type, *, strict: bool = True) -> Mapping[str, Bound]:
    """By field. If `strict`, each must state its own."""
    return _bounds_of(kind, strict)


@cache
def _bounds_of(kind: Any, strict: bool) -> dict[str, Bound]:
    hints, found = get_type_hints(kind, include_extras=True), {}
    for each in fields(kind):
        if bound := _bound(hints[each.name], strict):
            found[each.name] = bound
        elif strict:
            raise TypeError(f"{kind.__name__}.{each.name} must say what it may hold: see {__name__}.")
    return found


@contextmanager
def naming(where: str) -> Iterator[None]:
    """Puts `where` before a refusal: "katana, reach: It must be…"."""
    try:
        yield
    except _PlacedError as error:
        raise _PlacedError(f"{where}, {error}") from None
    except InputError as error:
        raise _PlacedError(f"{where}: {error}") from None


class _PlacedError(InputError):
    """Its message starts with where the value stands."""


def _bound(hint: Any, strict: bool) -> Bound | None:
    kind, stated = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
    if kind == tuple[Modifier, ...]:
        return Modifiers() if strict else Modifiers(200, 200)  # In play, hits and the GM make stronger ones.
    if inner := [each for each in get_args(kind) if each not in (..., type(None))]:
        return _holding(kind, stated, [_bound(each, strict) for each in inner])
    if stated:
        return replace(stated, whole=False) if kind is Decimal else stated  # type: ignore[no-any-return]
    if kind is bool:
        return Switch()
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return OneOf(*(each.value for each in kind))
    if is_dataclass(kind):
        return Parts()
    return None if strict else _IN_PLAY.get(kind)


def _holding(kind: Any, stated: Any, inner: list[Bound | None]) -> Bound | None:
    match inner:
        case [Bound() as each] if get_origin(kind) is tuple:
            return replace(stated or Several(most=300), each=each)
        case [Bound() as key, Bound() as each] if get_origin(kind) is Mapping:
            return replace(stated or Keyed(), key=key, each=each)
        case [Bound() as each] if type(None) in get_args(kind):
            return Maybe(each)
    return None
