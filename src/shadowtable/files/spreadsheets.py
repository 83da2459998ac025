"""A content table as a spreadsheet, the way people really keep one."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from shadowtable.campaign.house_rules import with_row
from shadowtable.engine.content.bounds import OneOf
from shadowtable.engine.content.columns import Column, columns, plain
from shadowtable.engine.content.notation import NOTHING, Doubt, Values
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import HIDDEN, Settings
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.text import counted, listed
from shadowtable.errors import InputError, unknown
from shadowtable.files.headings import Fields, Heading, Matches, sheets_in
from shadowtable.files.spreadsheet_rows import FORMULA, Fault, Listing, RowReader
from shadowtable.files.workbooks import Line, Sheet

MAX_ROWS = 5000
MAX_COLUMNS = 200
MOST_NAMED = 8
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt"}


class Value(NamedTuple):
    label: str
    text: str
    defaulted: bool
    minor: bool  # A default that comes to nothing, in a column that lists seldom have.


@dataclass
class Reading:
    table: str
    fields: Fields
    columns: Mapping[str, Column]
    sheets: Sequence[str]
    sheet: str
    headings: Sequence[Heading]
    listings: list[Listing] = field(default_factory=list)  # The rows that can go in.
    changes: dict[str, Setting] = field(default_factory=dict)
    keys: set[str] = field(default_factory=set)  # Of all that is listed, usable or not.
    faults: list[Fault] = field(default_factory=list)
    left_out: list[str] = field(
        default_factory=list
    )  # The sheets, columns, lines and words that were not used.

    @property
    def rows(self) -> list[Values]:
        """As they will stand in the table."""
        return [each.values for each in self.listings]

    @property
    def doubts(self) -> list[tuple[Doubt, str]]:
        """Each with the rows that it concerns."""
        names: dict[Doubt, list[str]] = {}
        for row in self.listings:
            for doubt in row.doubts:
                names.setdefault(doubt, []).append(row.name)
        return [(doubt, _some(each)) for doubt, each in names.items()]

    def defaulted(self, row: Listing) -> list[str]:
        """A row that is in the table already keeps its values instead."""
        return list(row.lent) if row.replaces else [name for name in self.columns if name not in row.stated]

    def shown(self, row: Listing) -> Iterator[Value]:
        defaulted = set(self.defaulted(row))
        for name, column in self.columns.items():
            value = row.values[name]
            minor = value in (0, "", None, [], {}, "0", "none") and name not in self.fields.usual
            if name != "name" and (name in defaulted or not minor):
                text = value.replace("_", " ") if isinstance(column.bound, OneOf) else column.write(value)
                yield Value(column.label, text or NOTHING, name in defaulted, minor)


def write_table(settings: Settings, table: str) -> str:
    """With a byte-order mark, without which Excel misreads ¥ and umlauts."""
    codes = {name: code for code in settings.notation(table).codes for name in code.holds}
    writers: dict[str, Callable[[Values], str]] = {}
    for name, column in columns(settings, table).items():
        if (code := codes.get(name)) and code.write:
            writers[code.name] = code.write
        elif not column.is_build:
            writers[name] = partial(_written, column)
    text = io.StringIO()
    lines = csv.writer(text)
    lines.writerow(["key", *(name.replace("_", " ") for name in writers)])
    for key, row in getattr(settings, table).items():
        values = row_values(row)
        lines.writerow([_inert(key), *(_inert(write(values)) for write in writers.values())])
    return "\ufeff" + text.getvalue()


def read_table(
    settings: Settings,
    table: str,
    content: bytes,
    *,
    sheet: str = "",
    matches: Matches = MappingProxyType({}),
    on: Collection[str] = (),
) -> Reading:
    """A row whose key or name is in the table changes it; any other is added. `on` settles doubts."""
    if table not in settings.tables():
        raise unknown("table", table, settings.tables())
    fields = Fields(settings, table)
    sheets = sheets_in(content, fields, matches)
    chosen = _chosen(
        sheets, sheet, lambda each: (plain(table) in plain(each.name), *fields.header(each, matches)[1])
    )
    top = fields.header(chosen, matches)[0]
    header, *body = chosen.lines[top:]
    _check_size(header, body, len(getattr(settings.of({}), table)))
    headings = fields.matched([cells for _number, cells in (header, *body)], matches)
    reading = Reading(
        table, fields, columns(settings, table), [each.name for each in sheets], chosen.name, headings
    )
    reading.left_out += [f"The sheet {each.name!r} is not read." for each in sheets if each is not chosen]
    reading.left_out += chosen.notes
    reading.left_out += [_skipped(line, "it is above the header") for line in chosen.lines[:top]]
    reading.left_out += [
        f"Left out: {each}, which is matched to no field."
        for each in headings
        if not each.field and each.example
    ]
    if any(each.field == "name" for each in headings):
        _read_rows(reading, RowReader(settings, table, headings, on), header, body)
    else:
        problem = 'There is no column called "name". Match one to that field.'
        reading.faults.append(Fault(header[0], "", None, problem))
    return reading


def _chosen(sheets: Sequence[Sheet], name: str, merit: Callable[[Sheet], Any]) -> Sheet:
    if not name:
        return max(sheets, key=merit)
    if found := [each for each in sheets if each.name.casefold() == name.casefold()]:
        return found[0]
    raise unknown("sheet", name, filter(None, (each.name for each in sheets)))


def _check_size(header: Line, body: Sequence[Line], printed: int) -> None:
    """An export has the printed rows too, and must come in again."""
    if len(header[1]) > MAX_COLUMNS:
        raise InputError(
            f"A spreadsheet has at most {MAX_COLUMNS} columns, and this one has {len(header[1]):,}."
        )
    if not 0 < len(body) <= 2 * MAX_ROWS + printed:
        raise _too_long(body)


def _too_long(body: Sequence[Line]) -> InputError:
    count = f"more, down to row {body[-1][0]:,} or beyond" if body else "none"
    return InputError(f"A spreadsheet has 1 to {MAX_ROWS:,} rows below its header, and this one has {count}.")


def _read_rows(reading: Reading, reader: RowReader, header: Line, body: Sequence[Line]) -> None:
    name_at, titles = reader.headings["name"].at, _filled(header)
    places = [each.at for each in reader.headings.values()]

    def matched(line: Line) -> int:
        return sum(bool(line[1][at].strip()) for at in places if at < len(line[1]))

    has_subheadings, subheading = any(matched(line) > 2 for line in body), ""
    unused: dict[tuple[Heading, str], list[str]] = {}
    own = 0
    for line in body:
        (number, cells), filled = line, _filled(line)
        name = "".join(cells[name_at : name_at + 1]).strip()
        if filled == titles:
            reading.left_out.append(_skipped(line, "it repeats the header"))
        elif plain(name or filled[0]) in _TOTALS and "key" not in reader.headings:
            reading.left_out.append(_skipped(line, "it is a total"))
        elif has_subheadings and matched(line) < 2:
            subheading = name or filled[0]
            reading.left_out.append(_skipped(line, "it is a subheading or a note"))
        elif any(map(str.strip, cells[len(header[1]) :])):
            problem = "It has more cells than the header. Put text with a comma in quotes."
            reading.faults.append(Fault(number, name, None, problem))
            reading.keys.add(reader.keys.get(name.casefold(), ""))
        else:
            row = reader.read(number, cells, subheading)
            if (own := own + (row.key not in reader.printed)) > MAX_ROWS:
                raise _too_long(body)
            _take(reading, reader.settings, row)
            for words in row.unused:
                unused.setdefault(words, []).append(str(number))
    reading.left_out += [
        f"Left out: {words[:60]!r} in {heading} of row{'s' * (len(rows) > 1)} {_some(rows)}. No rule uses it."
        for (heading, words), rows in unused.items()
    ]


def _take(reading: Reading, settings: Settings, row: Listing) -> None:
    reading.keys.add(row.key)
    reading.faults += row.faults
    if not row.faults:
        values = {**settings.changes(reading.table).get(row.key, {}), **row.lent, **row.stated, HIDDEN: False}
        reading.changes |= with_row(settings, reading.table, row.key, values)
        reading.listings.append(row)


def _filled(line: Line) -> list[str]:
    return [cell.strip() for cell in line[1] if cell.strip()]


def _skipped(line: Line, why: str) -> str:
    return f"Row {line[0]} ({_filled(line)[0][:60]}) is skipped: {why}."


def _some(names: Sequence[str]) -> str:
    more = [counted(len(names) - MOST_NAMED, "other")] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more])


def _written(column: Column, values: Values) -> str:
    """An empty cell would take the default when it is read again."""
    return NOTHING if values[column.name] == [] else column.write(values[column.name])


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if FORMULA.match(text) and not re.fullmatch(r"-?\d+(\.\d+)?", text) else text
