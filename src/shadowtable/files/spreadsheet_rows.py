"""One line of a spreadsheet as a row of a table: its values, those that it left open, and its bad cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any
from unicodedata import normalize

from shadowtable.engine.content.bounds import Text
from shadowtable.engine.content.columns import columns, key_for, plain
from shadowtable.engine.content.notation import NOTHING, UNUSED, Doubt, Values
from shadowtable.engine.content.rows import Row, required_columns, row_values
from shadowtable.engine.content.settings import Settings
from shadowtable.errors import InputError
from shadowtable.files.headings import TYPE, Heading
from shadowtable.files.workbooks import UNCALCULATED, Figure

FORMULA = re.compile(r"'*[=+\-@\t\r]")
_ERROR = re.compile(r"#(N/A|NAME\?|[A-Z/0]+!)|Err:\d+")
_NONE = ("-", "--", "–", "—", "−", "n/a", "na")


@dataclass(frozen=True)
class Fault:
    line: int
    name: str
    heading: Heading | None
    problem: str

    def __str__(self) -> str:
        name, column = f" ({self.name[:60]})" * bool(self.name), f", {self.heading}" * bool(self.heading)
        return f"Row {self.line}{name}{column}: {self.problem}"


@dataclass
class Listing:
    line: int
    name: str
    key: str = ""
    replaces: str = ""  # The name of the row that it changes, if it is not new.
    stated: dict[str, Any] = field(default_factory=dict)
    lent: dict[str, Any] = field(
        default_factory=dict
    )  # Defaults that follow from its type or its other values.
    like: str = ""  # The printed row of its type.
    values: Values = field(default_factory=dict)  # As it will stand in the table.
    faults: list[Fault] = field(default_factory=list)
    unused: list[tuple[Heading, str]] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


class RowReader:
    def __init__(
        self, settings: Settings, table: str, headings: Sequence[Heading], on: Collection[str]
    ) -> None:
        """`on` has the columns whose doubts the GM has settled that way."""
        self.settings, self.table, self.on = settings, settings.tables()[table], on
        self.columns, self.notation = columns(settings, table), settings.notation(table)
        self.codes = {code.name: code for code in self.notation.codes}
        self.headings = {each.field: each for each in headings if each.field}
        self.rows: Mapping[str, Row] = getattr(settings, table).everything
        self.printed: Mapping[str, Row] = getattr(settings.of({}), table)
        self.keys = {row.name.casefold(): key for key, row in reversed(list(self.rows.items()))}
        self.required = [name for name in required_columns(self.table.row) if name != "key"]
        self.lines: dict[str, int] = {}  # By key: where it was listed.
        # Long lists say the same things again and again.
        self._typed = lru_cache(maxsize=None, typed=True)(self._as_typed)
        self._cell, self.model = cache(self._read_cell), cache(self._find_model)

    def read(self, number: int, line: Sequence[str], subheading: str = "") -> Listing:
        cells = {
            name: self._typed(name, line[heading.at])
            for name, heading in self.headings.items()
            if heading.at < len(line) and line[heading.at].strip()
        }
        row = Listing(number, cells.get("name", ""))
        sources = self._state(row, cells)
        if not row.name:
            self.refuse(row, "name", "It has no name.")
            return row
        self._identify(row, cells.get("key", ""))
        if row.key not in self.printed:
            self._lend(row, cells.get(TYPE, ""), subheading)
        elif TYPE in cells:
            row.unused.append((self.headings[TYPE], cells[TYPE]))
        before = row_values(self.rows[row.key]) if row.replaces else {}
        self._require(row, {*before, *row.stated, *row.lent})
        if not row.faults:
            self._check(row, before, sources)
        return row

    def refuse(self, row: Listing, name: str, problem: str) -> None:
        row.faults.append(Fault(row.line, row.name, self.headings.get(name), problem))

    def _as_typed(self, name: str, cell: str) -> str:
        column = self.columns.get(name)
        words = name == "key" or (column and isinstance(column.bound, Text) and name not in self.codes)
        if isinstance(cell, Figure) and not words and re.search(r"\.\d{3}$", cell):
            return f"{cell}0"  # A workbook's number is never ambiguous, as 1.125 in a text file would be.
        cell = " ".join(normalize("NFC", cell).split())
        cell = cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
        return NOTHING if not words and cell.lower() in _NONE else cell

    def _state(self, row: Listing, cells: Mapping[str, str]) -> dict[str, str]:
        """Returns the field from which each value came. A code gives way where it says nothing of a column."""
        sources: dict[str, str] = {}
        for name in sorted(cells, key=self.codes.__contains__):
            values, problem = self._cell(name, cells[name])
            for column, value in values.items():
                if column == UNUSED:
                    row.unused.append((self.headings[name], value))
                elif column not in sources or (sources[column] != column and _is_blank(row.stated[column])):
                    row.stated[column], sources[column] = value, name
                elif value != row.stated[column] and not _is_blank(value):
                    problem = f"{cells[name]!r} does not agree with {self.headings[sources[column]]}."
            if problem:
                self.refuse(row, name, problem)
        row.faults.sort(key=lambda fault: fault.heading.at if fault.heading else 0)
        return sources

    def _read_cell(self, name: str, text: str) -> tuple[Values, str]:
        if text == UNCALCULATED:
            return {}, "Its formula has no result. Open the file in a spreadsheet program, and save it again."
        if _ERROR.fullmatch(text):
            return {}, f"{text!r} is the error of a formula."
        if re.search(r"[\x00-\x1f]", text):
            return {}, f"{text[:40]!r} holds a character that cannot be shown."
        # A price that is not given is no price of 0, so it is marked as a default.
        if (name not in self.codes and name not in self.columns) or (name, text) == ("price", NOTHING):
            return {}, ""
        try:
            cells = self.codes[name].read(text) if name in self.codes else {name: text}
            values = {each: self.columns[each].checked(cell) for each, cell in cells.items() if each != UNUSED}
        except InputError as error:
            return {}, str(error)
        return values | ({UNUSED: cells[UNUSED]} if cells.get(UNUSED) else {}), ""

    def _identify(self, row: Listing, key: str) -> None:
        """A row is known by its key, or else by its name. Names that differ never share a key."""
        name = row.name.casefold()
        row.key = key or self.keys.get(name) or (name if name in self.rows else "")
        if not row.key:
            row.key = stem = key_for(row.name, ())[:190]
            if stem in self.rows or stem in self.lines:
                row.key = f"{stem}-{row.line}"
            while row.key in self.rows or row.key in self.lines:
                row.key += "a"
        elif not re.fullmatch(r"[^,:]{1,200}", row.key) and row.key not in self.rows:
            self.refuse(row, "key", "A key is 1 to 200 characters, with no comma or colon.")
        if row.key in self.lines:
            self.refuse(row, "name", f"It is listed twice, first in row {self.lines[row.key]}.")
        self.lines.setdefault(row.key, row.line)
        self.keys.setdefault(name, row.key)
        row.replaces = self.rows[row.key].name if row.key in self.rows else ""

    def _lend(self, row: Listing, kind: str, subheading: str) -> None:
        model = self.model(kind or subheading * (not row.replaces))
        if kind and not model and kind != NOTHING:
            row.unused.append((self.headings[TYPE], kind))
        lent = {} if row.replaces else self.notation.follows({**model, **row.stated})
        if model:
            row.like, lent = model["name"], {**lent, **model}
        kept = self.settings.changes(self.table.name).get(row.key, {})
        row.lent = {name: value for name, value in lent.items() if name not in row.stated and name not in kept}

    def _find_model(self, kind: str) -> Values:
        kinds = self.notation.kinds
        if not (kinds and _singular(kind)):
            return {}
        also = {_singular(word): meant for word, meant in kinds.also.items()}
        for sought in (_singular(kind), _singular(also.get(_singular(kind), ""))):
            for column in kinds.by:
                for row in self.printed.values():
                    if sought and _singular(getattr(row, column)) == sought:
                        values = row_values(row)
                        return {name: values[name] for name in ("name", *kinds.lends)}
        return {}

    def _require(self, row: Listing, present: Collection[str]) -> None:
        missing = (name for name in self.required if name not in present)
        for name in dict.fromkeys(map(self._field_for, missing)):
            if not any(fault.heading and fault.heading.field == name for fault in row.faults):
                lack = (
                    "It is empty" if name in self.headings else f"No column holds its {name.replace('_', ' ')}"
                )
                self.refuse(row, name, f"{lack}, and a new row needs one.")

    def _field_for(self, column: str) -> str:
        codes = (code.name for code in self.codes.values() if column in code.holds)
        return column if column in self.headings else next(codes, column)

    def _check(self, row: Listing, before: Values, sources: Mapping[str, str]) -> None:
        try:
            row.values = self._standing(row, before)
            if row.values != before:
                row.doubts = [
                    each
                    for each in self.notation.doubts
                    if sources.get(each.column) != each.column
                    and not row.values[each.column]
                    and each.arises(row.values)
                ]
            if settled := [each.column for each in row.doubts if each.column in self.on]:
                row.stated |= dict.fromkeys(settled, True)
                row.values = self._standing(row, before)
        except InputError as error:
            problem = str(error).removeprefix(row.key[:60])[2:]
            self.refuse(row, sources.get(re.split(r"\W", problem)[0], ""), problem)

    def _standing(self, row: Listing, before: Values) -> Values:
        # In the order in which they are stored, so that the row is found again and not read twice.
        values = dict(sorted({**before, **row.lent, **row.stated}.items()))
        return row_values(self.table.checked(self.settings, values | {"key": row.key}))


def _is_blank(value: object) -> bool:
    return not value or value == "none"


def _singular(word: str) -> str:
    return plain(word).removesuffix("s")
