"""A content table as a spreadsheet, the way people really keep one."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any
from unicodedata import normalize

from shadowtable.campaign.game import HouseRules
from shadowtable.campaign.house_rules import with_row
from shadowtable.engine.content.columns import Column, columns, key_for, plain
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import HIDDEN, Settings
from shadowtable.engine.model.setting import Setting
from shadowtable.errors import InputError, unknown
from shadowtable.files import workbooks

MAX_ROWS = 1000
_FORMULA = re.compile(r"'*[=+\-@\t\r]")

Grid = Sequence[tuple[int, Sequence[str]]]
"""The lines that are not empty, each with its number."""


@dataclass(frozen=True)
class Reading:
    table: str
    changes: HouseRules
    rows: list[dict[str, Any]]  # As they will stand in the table.
    shown: list[Column]  # The columns that the file fills.
    warnings: list[str]


def write_table(settings: Settings, table: str) -> str:
    """With a byte-order mark, without which Excel misreads ¥ and umlauts."""
    known = {name: column for name, column in columns(settings, table).items() if not column.is_build}
    text = io.StringIO()
    lines = csv.writer(text)
    lines.writerow(["key", *(name.replace("_", " ") for name in known)])
    for key, row in getattr(settings, table).items():
        values = row_values(row)
        lines.writerow([_inert(key), *(_inert(column.write(values[name])) for name, column in known.items())])
    return "\ufeff" + text.getvalue()


def read_table(settings: Settings, table: str, content: bytes) -> Reading:
    """A row whose key or name is in the table changes it; any other is added."""
    if table not in settings.tables():
        raise unknown("table", table, settings.tables())
    known = columns(settings, table)
    names = {plain(name): name for name in ("key", *known)}
    (top, titles), *body = _from_the_header(_grids(content), names)
    header = [names.get(plain(cell)) for cell in titles]
    for name in (name for name in header if name and header.count(name) > 1):
        raise InputError(f"Line {top} has two columns called {name}.")
    if not 0 < len(body) <= MAX_ROWS:
        count = f"more, down to line {body[-1][0]:,} or beyond" if body else "none"
        raise InputError(
            f"A spreadsheet has 1 to {MAX_ROWS:,} rows below its header, and this one has {count}."
        )
    warnings = [
        f"Left out. {unknown('column', cell, known)}"
        for cell in titles
        if cell.strip() and plain(cell) not in names
    ]
    changes: dict[str, Setting] = {}
    filled: set[str] = set()
    lines: dict[str, int] = {}
    keys = {row.name.casefold(): key for key, row in reversed(getattr(settings, table).everything.items())}
    for number, line in body:
        if [names.get(plain(cell)) for cell in line] == header:
            continue
        try:
            if any(map(str.strip, line[len(header) :])):
                raise InputError("it has more cells than the header. Put text with a comma in quotes.")
            cells = {
                name: _as_typed(cell) for name, cell in zip(header, line, strict=False) if name and cell.strip()
            }
            cells = settings.tables()[table].untangle(cells)
            change = _read_row(settings, table, known, keys, cells)
            if change.keys() & changes.keys():
                raise InputError(f"{cells['name']} is listed twice.")
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from None
        changes |= change
        filled |= cells.keys()
        lines |= dict.fromkeys(change, number)
    after = getattr(settings.of({**settings.house_rules, **changes}), table)
    for name, number in lines.items():
        if fault := after.faults.get(name.partition("/")[2]):
            raise InputError(f"Line {number}: {fault}")
    rows = [row_values(after[name.partition("/")[2]]) for name in changes]
    return Reading(table, changes, rows, [column for name, column in known.items() if name in filled], warnings)


def _read_row(
    settings: Settings, table: str, known: dict[str, Column], keys: dict[str, str], cells: dict[str, str]
) -> HouseRules:
    if "name" not in cells:
        raise InputError("it has no name.")
    key = cells.get("key") or keys.get(cells["name"].casefold()) or key_for(cells["name"], ())
    values = {**settings.changes(table).get(key, {}), HIDDEN: False}
    for name in filter(cells.__contains__, known):
        try:
            values[name] = known[name].read(cells[name])
        except InputError as error:
            raise InputError(f"{cells['name']}, {known[name].label.lower()}: {error}") from None
    return with_row(settings, table, key, values)


def _from_the_header(grids: Iterator[Grid], names: dict[str, str]) -> Grid:
    """Of all the ways to read the file, the line with "name" and the most other known columns."""
    headers = (
        (sum(plain(cell) in names for cell in line), grid, top)
        for grid in grids
        for top, (_number, line) in enumerate(grid[:50])
        if "name" in map(plain, line)
    )
    best = max(headers, key=lambda header: header[0], default=None)
    if best is None:
        raise InputError('No line near the top has a column called "name", so the header cannot be found.')
    _known, grid, top = best
    return grid[top:]


def _grids(content: bytes) -> Iterator[Grid]:
    """Each sheet of a workbook, or a text file split in each of the usual ways."""
    for lines in workbooks.sheets(content) if content.startswith(b"PK") else _splittings(content):
        try:
            written = ((number, line) for number, line in enumerate(lines, 1) if any(map(str.strip, line)))
            yield list(islice(written, workbooks.MAX_LINES))
        except csv.Error as error:
            raise InputError(f"This is not a readable CSV file: {error}.") from None


def _splittings(content: bytes) -> Iterator[Iterator[list[str]]]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError('This file is not UTF-8 text. Save it as "CSV UTF-8", xlsx or ods.') from None
    for separator in ",;\t|":
        yield csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not re.fullmatch(r"-?\d+(\.\d+)?", text) else text


def _as_typed(cell: str) -> str:
    cell = " ".join(normalize("NFC", cell).split())
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
