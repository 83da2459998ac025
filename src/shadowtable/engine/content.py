"""A system's constants and tables: data that says where each value comes from."""

import json
import tomllib
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, overload

from shadowtable.engine.effects import Effect, Modifier, Vocabulary
from shadowtable.errors import InputError, unknown

Setting = bool | int | str
Cells = dict[str, str]
HIDDEN = "hidden"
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

    @property
    def has_stand_ins(self) -> bool:
        return Origin.STAND_IN in (self.origin, *self.origins.values())

    @property
    def has_levels(self) -> bool:
        """Whether its effect can be set at more than one strength."""
        return any(modifier.per_level for modifier in self.modifiers)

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

    def changes(self, table: str) -> dict[str, dict[str, Any]]:
        """By row. Each is a setting called "table/key", whose value is the changed columns as JSON."""
        prefix = f"{table}/"
        named = (name for name, value in self.settings.items() if name.startswith(prefix) and value)
        return {name.removeprefix(prefix): json.loads(str(self.settings[name])) for name in sorted(named)}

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

    def check(self, value: object) -> None:
        if type(value) is not type(self.default):
            raise InputError(f"{self.name} takes a value like {json.dumps(self.default)}, not {value!r:.40}.")
        if isinstance(value, str) and value not in self.options:
            raise unknown(self.name, value, self.options)
        if type(value) is int and value not in self.span and value != self.default:
            raise InputError(f"{self.name} must be from {self.span[0]} to {self.span[-1]}, not {value}.")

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


class Rows(dict[str, RowT]):
    """A table as a campaign has it. A hidden row is in no list, but whatever names it still finds it."""

    def __init__(self, everything: Mapping[str, RowT], hidden: Container[str]) -> None:
        super().__init__({key: row for key, row in everything.items() if key not in hidden})
        self.everything = everything

    def __missing__(self, key: str) -> RowT:
        return self.everything[key]


class Table(Generic[RowT]):
    """The rows of `<folder>/<name>.toml` with the campaign's changes, read when first used.

    `untangle` splits the cells of a spreadsheet's row that hold several columns at once, such as "7P".
    """

    def __init__(self, row: type[RowT], title: str, untangle: Callable[[Cells], Cells] = dict) -> None:
        self.row = row
        self.title = title
        self.untangle = untangle

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, rules: None, owner: type) -> Self: ...
    @overload
    def __get__(self, rules: Rules, owner: type) -> Mapping[str, RowT]: ...
    def __get__(self, rules: Rules | None, owner: type) -> Self | Mapping[str, RowT]:
        if rules is None:
            return self
        printed, changes = rules.of({}), rules.changes(self.name)
        if not rules.settings:
            text = (rules.folder / f"{self.name}.toml").read_text("utf-8")
            rows = read_table(text, self.row, rules.vocabulary)
        else:
            rows = dict(getattr(printed, self.name))
        for key, change in changes.items():
            rows[key] = self._changed(rules, key, rows.get(key), change)
        vars(rules)[self.name] = table = Rows(
            rows, {key for key, change in changes.items() if change.get(HIDDEN)}
        )
        if not table:
            raise InputError(f"{self.title}: a table cannot be hidden whole.")
        return table

    def _changed(self, rules: Rules, key: str, row: RowT | None, change: Mapping[str, Any]) -> RowT:
        values = {name: value for name, value in change.items() if name != HIDDEN}
        if row is not None:
            values = (
                row_values(row) | values | {"origins": {**row.origins, **dict.fromkeys(values, Origin.HOUSE)}}
            )
        return read_row({**values, "key": key}, self.row, rules.vocabulary)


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


def row_values(row: Row) -> dict[str, Any]:
    """A row's columns as JSON values."""
    values: dict[str, Any] = _adapter(cast(type, type(row))).dump_python(row, mode="json")
    return values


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
