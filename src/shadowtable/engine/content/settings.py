"""A system's constants and tables: data that says where each value comes from."""

import json
import re
from collections.abc import Collection, Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, cast, overload

from shadowtable.engine.content.bounds import Between, Prose, Words, bounds_of, naming
from shadowtable.engine.content.notation import Notation, notation_of
from shadowtable.engine.content.rows import Origin, Row, RowT, read_row, read_table, row_values
from shadowtable.engine.model.effects import Vocabulary
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.setting import Setting
from shadowtable.errors import InputError, unknown

HIDDEN = "hidden"
V = TypeVar("V", bool, int, str)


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
    name: Words = ""  # What its owner calls it, which tells two of one row apart.
    host: Words = ""  # The `handle` of the pick that it is fitted into.

    @property
    def handle(self) -> str:
        return self.key + "~" + re.sub(r"\W+", "-", self.name.lower()) if self.name else self.key

    def check(self, settings: "Settings") -> None:
        if self.table not in settings.tables():
            raise unknown("table", self.table, settings.tables())
        if self.own:
            settings.tables()[self.table].checked(settings, {**self.own, "key": self.key})
        elif self.key not in settings.keys(self.table):
            raise InputError(f"It needs {self.key!r:.60}, which is not among this campaign's {self.table}.")


class Settings:
    """One campaign's rules, never changed once made. Caches are keyed by the instance.

    A system's subclass declares `Constant`s and `Table`s, and reads them as attributes.
    """

    folder: ClassVar[Path]
    vocabulary: ClassVar[Vocabulary]
    notations: ClassVar[Mapping[type[Row], Notation]] = {}

    def __init__(self, house_rules: Mapping[str, Setting]) -> None:
        self.house_rules = house_rules
        self._keys: dict[str, Collection[str]] = {}

    @classmethod
    def of(cls, house_rules: Mapping[str, Setting]) -> Self:
        """Equal settings give the same instance, and so share caches."""
        kind: type = cls
        found: Self = _shared(kind, frozenset(house_rules.items())) if house_rules else _printed(kind)
        return found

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
            name: constants[name].fault(value) for name, value in self.house_rules.items() if name in constants
        }
        for table in self._changes.keys() & self.tables().keys():
            found |= {f"{table}/{key}": fault for key, fault in getattr(self, table).faults.items()}
        return {name: fault for name, fault in sorted(found.items()) if fault}

    def notation(self, table: str) -> Notation:
        return notation_of(self.tables()[table].row, self.notations)

    def row(self, pick: Pick) -> Any:
        if pick.own:
            return _own_row(self, pick.table, json.dumps({**pick.own, "key": pick.key}))
        return getattr(self, pick.table)[pick.key]

    @worked_out
    def _changes(self) -> dict[str, dict[str, dict[str, Any]]]:
        found: dict[str, dict[str, dict[str, Any]]] = {}
        for name, value in sorted(self.house_rules.items()):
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
def _shared(kind: Any, house_rules: frozenset[tuple[str, Setting]]) -> Any:
    return kind(dict(house_rules))


# The form of one row makes new rules at every keystroke, and they share all the others.
_shared_change = lru_cache(maxsize=25_000)(json.loads)


@lru_cache(maxsize=25_000)
def _shared_row(kind: Any, table: str, columns: str) -> Any:
    return read_row(json.loads(columns), kind.tables()[table].row, kind.vocabulary)


@lru_cache(maxsize=1024)
def _own_row(settings: Settings, table: str, columns: str) -> Any:
    return settings.tables()[table].in_force(settings, json.loads(columns))[0]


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

    def __get__(self, settings: Settings, owner: type) -> V:
        value: V = settings.house_rules.get(self.name, self.default)  # type: ignore[assignment]
        if self.fault(value):
            value = self.default
        vars(settings)[self.name] = value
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

    `fixed` names what the rules count on in the printed rows: a column, or with `HIDDEN` their being there.
    """

    def __init__(self, row: type[RowT], title: str, *, fixed: Collection[str] = ()) -> None:
        self.row = row
        self.bounds = bounds_of(row)
        self.title = title
        self.fixed = fixed

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: Settings, owner: type) -> Mapping[str, RowT]: ...
    def __get__(self, settings: Settings | None, owner: type) -> Self | Mapping[str, RowT]:
        if settings is None:
            return self
        if settings.house_rules:
            rows = dict(getattr(settings.of({}), self.name))
        else:
            text = (settings.folder / f"{self.name}.toml").read_text("utf-8")
            rows = read_table(text, self.row, settings.vocabulary)
        hidden, faults = set(), {}
        for key, change in settings.changes(self.name).items():
            printed = rows.get(key)
            held = [name for name in self.fixed if printed and name in change]
            allowed = {name: value for name, value in change.items() if name not in held}
            rows[key], fault = self.in_force(settings, _laid_over(printed, allowed) | {"key": key}, printed)
            if held:
                fault = f"{key}, {held[0]}: The rules count on it as it is printed. Its figures can change."
            if fault:
                faults[key] = fault
            if allowed.get(HIDDEN):
                hidden.add(key)
        if len(hidden) == len(rows):
            hidden.remove(shown := next(iter(rows)))
            faults[shown] = f"{shown}, {HIDDEN}: {self.title} cannot be hidden whole."
        vars(settings)[self.name] = table = Rows(rows, hidden, faults)
        return table

    def checked(self, settings: Settings, values: Mapping[str, Any]) -> RowT:
        row: RowT = _shared_row(cast(type, type(settings)), self.name, json.dumps(values))
        with naming(row.key[:60]):
            for name in filter(values.__contains__, self.bounds):
                try:
                    self.bounds[name].check(getattr(row, name), settings)
                except InputError:
                    with naming(
                        name
                    ):  # Entered only now: for every cell of a long table, it is most of the cost.
                        raise
            row.check(settings)
        return row

    def in_force(
        self, settings: Settings, values: Mapping[str, Any], printed: RowT | None = None
    ) -> tuple[RowT, str]:
        """The row, and what is wrong with it. Somebody may own it, so there always is one.

        A value that would be refused gives way to the printed one, or to that of the table's first row.
        """
        try:
            return self.checked(settings, values), ""
        except InputError as error:
            fault = str(error)
        row = printed or next(iter(getattr(settings.of({}), self.name).values()))
        kept = row_values(row)
        for name in [*self.bounds] * 2:  # A column may hold only once a later one is in place.
            trial = {each: value for each, value in kept.items() if each != name}
            trial |= {name: values[name]} if name in values else {}
            with suppress(InputError):
                row, kept = self.checked(settings, trial), trial
        return replace(row, key=values["key"]), fault


def _laid_over(printed: Row | None, change: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: value for name, value in change.items() if name != HIDDEN}
    if printed is None:
        return values
    return (
        row_values(printed) | values | {"origins": {**printed.origins, **dict.fromkeys(values, Origin.HOUSE)}}
    )
