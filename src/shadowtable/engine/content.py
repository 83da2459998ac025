"""A system's constants and tables: data that says where each value comes from."""

import json
import tomllib
from collections.abc import Callable, Collection, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, cast, overload

from shadowtable.engine.bounds import Between, Name, Prose, Tables, Words, bounds_of, naming
from shadowtable.engine.effects import Effect, Modifier, Vocabulary
from shadowtable.engine.frozen import worked_out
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
    """Each column's type says what it may hold: see `bounds`."""

    key: Name
    name: Name
    about: Prose = ""
    modifiers: tuple[Modifier, ...] = ()
    origin: Origin = Origin.HOUSE
    origins: Mapping[Name, Origin] = field(default_factory=dict)  # The columns that differ from `origin`.

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def check(self, rules: Tables) -> None:
        """Refuse columns that do not go together."""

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
    level: Annotated[int, Between(0, 100)] = 1
    option: Prose = ""  # What it applies to, where the row leaves that open.
    grade: Words = ""
    count: Annotated[int, Between(1, 1_000_000)] = 1
    own: Mapping[str, Any] = field(default_factory=dict)  # The columns of an item that is in no table.

    def check(self, rules: "Rules") -> None:
        if self.table not in rules.tables():
            raise unknown("table", self.table, rules.tables())
        if self.own:
            rules.tables()[self.table].checked(rules, {**self.own, "key": self.key})
        elif self.key not in rules.keys(self.table):
            raise InputError(f"It needs {self.key!r:.60}, which is not among this campaign's {self.table}.")


class Rules:
    """One campaign's rules, never changed once made. Caches are keyed by the instance.

    A system's subclass declares `Constant`s and `Table`s, and reads them as attributes.
    """

    folder: ClassVar[Path]
    vocabulary: ClassVar[Vocabulary]

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        self.settings = settings
        self._keys: dict[str, Collection[str]] = {}

    @classmethod
    def of(cls, settings: Mapping[str, Setting]) -> Self:
        """Equal settings give the same instance, and so share caches."""
        kind = cast(type, cls)
        return cast(Self, _shared(kind, frozenset(settings.items())) if settings else _printed(kind))

    def changes(self, table: str) -> dict[str, dict[str, Any]]:
        """By row. Each is a setting called "table/key", whose value is the changed columns as JSON."""
        return self._changes.get(table, {})

    def keys(self, table: str) -> Collection[str]:
        """Hidden rows have one too. No changed row is read for it, so rows can refer to each other."""
        if table not in self._keys:
            self._keys[table] = dict.fromkeys([*getattr(self.of({}), table), *self.changes(table)])
        return self._keys[table]

    @worked_out
    def faults(self) -> dict[str, str]:
        """By setting: why it is not in force. None can be saved, but an older version may have stored one."""
        constants = self.constants()
        found = {
            name: constants[name].fault(value) for name, value in self.settings.items() if name in constants
        }
        for table in self._changes.keys() & self.tables().keys():
            found |= {f"{table}/{key}": fault for key, fault in getattr(self, table).faults.items()}
        return {name: fault for name, fault in sorted(found.items()) if fault}

    def row(self, pick: Pick) -> Any:
        if pick.own:
            return _own_row(self, pick.table, json.dumps({**pick.own, "key": pick.key}))
        return getattr(self, pick.table)[pick.key]

    @worked_out
    def _changes(self) -> dict[str, dict[str, dict[str, Any]]]:
        found: dict[str, dict[str, dict[str, Any]]] = {}
        for name, value in sorted(self.settings.items()):
            table, slash, key = name.partition("/")
            if slash and value:
                found.setdefault(table, {})[key] = _shared_change(value)
        return found

    @classmethod
    @cache
    def constants(cls) -> "dict[str, Constant[Any]]":
        return {
            name: each
            for base in cls.__mro__
            for name, each in vars(base).items()
            if isinstance(each, Constant)
        }

    @classmethod
    @cache
    def tables(cls) -> "dict[str, Table[Any]]":
        return {
            name: each for base in cls.__mro__ for name, each in vars(base).items() if isinstance(each, Table)
        }


@cache
def _printed(kind: Any) -> Any:
    return kind({})


@lru_cache(maxsize=64)
def _shared(kind: Any, settings: frozenset[tuple[str, Setting]]) -> Any:
    return kind(dict(settings))


# The form of one row makes new rules at every keystroke, and they share all the others.
_shared_change = lru_cache(maxsize=10_000)(json.loads)


@lru_cache(maxsize=10_000)
def _shared_row(kind: Any, table: str, columns: str) -> Any:
    return read_row(json.loads(columns), kind.tables()[table].row, kind.vocabulary)


@lru_cache(maxsize=1024)
def _own_row(rules: Rules, table: str, columns: str) -> Any:
    return rules.tables()[table].in_force(rules, json.loads(columns))[0]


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

    def fault(self, value: object) -> str:
        try:
            self.check(value)
        except InputError as error:
            return str(error)
        return ""

    def describe(self, value: Setting) -> str:
        return (
            ("on" if value else "off") if isinstance(value, bool) else self.options.get(str(value), str(value))
        )

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, rules: Rules, owner: type) -> V:
        value: V = rules.settings.get(self.name, self.default)  # type: ignore[assignment]
        if self.fault(value):
            value = self.default
        vars(rules)[self.name] = value
        return value


class Rows(dict[str, RowT]):
    """A table as a campaign has it. A hidden row is in no list, but whatever names it still finds it."""

    def __init__(
        self, everything: Mapping[str, RowT], hidden: Container[str], faults: Mapping[str, str]
    ) -> None:
        super().__init__({key: row for key, row in everything.items() if key not in hidden})
        self.everything = everything
        self.faults = faults

    def __missing__(self, key: str) -> RowT:
        return self.everything[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self.everything.get(key, default)


class Table(Generic[RowT]):
    """The rows of `<folder>/<name>.toml` with the campaign's changes, read when first used.

    `untangle` splits the cells of a spreadsheet's row that hold several columns at once, such as "7P".
    `fixed` names what the rules count on in the printed rows: a column, or with `HIDDEN` their being there.
    """

    def __init__(
        self,
        row: type[RowT],
        title: str,
        untangle: Callable[[Cells], Cells] = dict,
        *,
        fixed: Collection[str] = (),
    ) -> None:
        self.row = row
        self.bounds = bounds_of(row)
        self.title = title
        self.untangle = untangle
        self.fixed = fixed

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, rules: None, owner: type) -> Self: ...
    @overload
    def __get__(self, rules: Rules, owner: type) -> Mapping[str, RowT]: ...
    def __get__(self, rules: Rules | None, owner: type) -> Self | Mapping[str, RowT]:
        if rules is None:
            return self
        if rules.settings:
            rows = dict(getattr(rules.of({}), self.name))
        else:
            text = (rules.folder / f"{self.name}.toml").read_text("utf-8")
            rows = read_table(text, self.row, rules.vocabulary)
        hidden, faults = set(), {}
        for key, change in rules.changes(self.name).items():
            printed = rows.get(key)
            held = [name for name in self.fixed if printed and name in change]
            allowed = {name: value for name, value in change.items() if name not in held}
            rows[key], fault = self.in_force(rules, _laid_over(printed, allowed) | {"key": key}, printed)
            if held:
                fault = f"{key}, {held[0]}: The rules count on it as it is printed. Its figures can change."
            if fault:
                faults[key] = fault
            if allowed.get(HIDDEN):
                hidden.add(key)
        if len(hidden) == len(rows):
            hidden.remove(shown := next(iter(rows)))
            faults[shown] = f"{shown}, {HIDDEN}: {self.title} cannot be hidden whole."
        vars(rules)[self.name] = table = Rows(rows, hidden, faults)
        return table

    def checked(self, rules: Rules, values: Mapping[str, Any]) -> RowT:
        row: RowT = _shared_row(cast(type, type(rules)), self.name, json.dumps(values))
        with naming(row.key[:60]):
            for name in (name for name in self.bounds if name in values):
                with naming(name):
                    self.bounds[name].check(getattr(row, name), rules)
            row.check(rules)
        return row

    def in_force(
        self, rules: Rules, values: Mapping[str, Any], printed: RowT | None = None
    ) -> tuple[RowT, str]:
        """The row, and what is wrong with it. Somebody may own it, so there always is one.

        A value that would be refused gives way to the printed one, or to that of the table's first row.
        """
        try:
            return self.checked(rules, values), ""
        except InputError as error:
            fault = str(error)
        row = printed or next(iter(getattr(rules.of({}), self.name).values()))
        kept = row_values(row)
        for name in [*self.bounds] * 2:  # A column may hold only once a later one is in place.
            trial = {each: value for each, value in kept.items() if each != name}
            trial |= {name: values[name]} if name in values else {}
            with suppress(InputError):
                row, kept = self.checked(rules, trial), trial
        return replace(row, key=values["key"]), fault


def _laid_over(printed: Row | None, change: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in change.items() if name != HIDDEN}
    if printed is None:
        return values
    return (
        row_values(printed) | values | {"origins": {**printed.origins, **dict.fromkeys(values, Origin.HOUSE)}}
    )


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

    with naming(str(values["key"])[:60]):
        try:
            row: RowT = _adapter(cast(type, kind)).validate_python(values)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            bound = bounds_of(kind).get(where)
            cause = "It is missing" if first["type"] == "missing" else first["msg"]
            with naming(where):
                raise InputError(
                    f"{cause}. It must be {bound}." if isinstance(bound, Between) else f"{cause}."
                ) from None
        for modifier in row.modifiers:
            vocabulary.check(modifier)
        for column in row.origins.keys() - bounds_of(kind).keys():
            raise unknown("column", column, bounds_of(kind))
    return row


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
