"""A system's constants and tables: data that says where each value comes from."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, overload

from shadowtable.engine.effects import Effect, Modifier, Vocabulary
from shadowtable.errors import InputError, unknown

Setting = bool | int | str
V = TypeVar("V", bool, int, str)


class Origin(StrEnum):
    RULEBOOK = "rulebook"
    DERIVED = "derived"  # Follows from a formula or an example in the rulebook.
    BASE_GAME = "base game"
    STAND_IN = "stand-in"  # Ours, for a table that was lost. Not playtested.
    HOUSE = "house"


@dataclass(frozen=True, kw_only=True, eq=False)
class Row:
    key: str
    name: str
    about: str = ""
    modifiers: tuple[Modifier, ...] = ()
    origin: Origin = Origin.HOUSE
    origins: Mapping[str, Origin] = field(default_factory=dict)  # The columns that differ from `origin`.

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def origin_of(self, column: str) -> Origin:
        return self.origins.get(column, self.origin)

    def effect(self, level: int = 1, source: str = "", ends: int | None = None) -> Effect:
        return Effect(self.key, self.name, self.modifiers, level, source, ends, about=self.about)


RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True)
class Pick:
    """A row that a character has, such as a weapon or a quality."""

    table: str
    key: str
    level: int = 1
    option: str = ""  # What it applies to, where the row leaves that open.
    grade: str = ""
    count: int = 1
    own: Mapping[str, Any] = field(default_factory=dict)  # The columns of an item that is in no table.


class Rules:
    """One campaign's rules, never changed once made. Caches are keyed by the instance.

    A system's subclass declares `Constant`s and `Table`s, and reads them as attributes.
    """

    folder: ClassVar[Path]
    vocabulary: ClassVar[Vocabulary]

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        self.settings = settings

    @classmethod
    def of(cls, settings: Mapping[str, Setting]) -> Self:
        """Equal settings give the same instance, and so share caches."""
        return cast(Self, _shared(cast(type, cls), frozenset(settings.items())))

    def row(self, pick: Pick) -> Any:
        if pick.own:
            return _own_row(self, pick.table, json.dumps({**pick.own, "key": pick.key}))
        return getattr(self, pick.table)[pick.key]

    @classmethod
    def constants(cls) -> "dict[str, Constant[Any]]":
        return {
            name: each
            for base in cls.__mro__
            for name, each in vars(base).items()
            if isinstance(each, Constant)
        }

    @classmethod
    def tables(cls) -> "dict[str, Table[Any]]":
        return {
            name: each for base in cls.__mro__ for name, each in vars(base).items() if isinstance(each, Table)
        }


@lru_cache(maxsize=256)
def _shared(kind: Any, settings: frozenset[tuple[str, Setting]]) -> Any:
    return kind(dict(settings))


@lru_cache(maxsize=1024)
def _own_row(rules: Rules, table: str, columns: str) -> Any:
    return read_row(json.loads(columns), rules.tables()[table].row, rules.vocabulary)


class Constant(Generic[V]):
    """A number, switch or choice that a campaign may set. A choice has `options`, and a number a `span`."""

    def __init__(
        self,
        default: V,
        label: str,
        origin: Origin,
        options: Mapping[str, str] | None = None,
        span: range = range(1, 101),
    ) -> None:
        self.default: V = default
        self.label = label
        self.origin = origin
        self.options = options or {}
        self.span = span

    def describe(self, value: Setting) -> str:
        return (
            ("on" if value else "off") if isinstance(value, bool) else self.options.get(str(value), str(value))
        )

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, rules: Rules, owner: type) -> V:
        value: V = rules.settings.get(self.name, self.default)  # type: ignore[assignment]
        vars(rules)[self.name] = value
        return value


class Table(Generic[RowT]):
    """The rows of `<folder>/<name>.toml`, read when first used."""

    def __init__(self, row: type[RowT], title: str) -> None:
        self.row = row
        self.title = title

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, rules: None, owner: type) -> Self: ...
    @overload
    def __get__(self, rules: Rules, owner: type) -> Mapping[str, RowT]: ...
    def __get__(self, rules: Rules | None, owner: type) -> Self | Mapping[str, RowT]:
        if rules is None:
            return self
        rows = read_table((rules.folder / f"{self.name}.toml").read_text("utf-8"), self.row, rules.vocabulary)
        vars(rules)[self.name] = rows
        return rows


def read_table(text: str, kind: type[RowT], vocabulary: Vocabulary) -> dict[str, RowT]:
    """Each TOML table is a row. The top-level `origin` and `origins` hold for rows that state none."""
    rows = tomllib.loads(text)
    origin, origins = rows.pop("origin"), rows.pop("origins", {})
    return {
        key: read_row(
            {"key": key, "origin": origin, **row, "origins": origins | row.get("origins", {})}, kind, vocabulary
        )
        for key, row in rows.items()
    }


def read_row(values: Mapping[str, Any], kind: type[RowT], vocabulary: Vocabulary) -> RowT:
    from pydantic import ValidationError  # Imported late: the command line starts faster without it.

    try:
        row: RowT = _adapter(cast(type, kind)).validate_python(values)
        for modifier in row.modifiers:
            vocabulary.check(modifier)
        columns = [column.name for column in fields(kind)]
        for column in row.origins.keys() - columns:
            raise unknown("column", column, columns)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{values['key']}, {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
    except InputError as error:
        raise InputError(f"{values['key']}: {error}") from None
    return row


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
