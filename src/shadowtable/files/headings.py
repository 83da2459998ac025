"""Finding a spreadsheet's header, and which of a table's fields each of its columns holds."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from shadowtable.engine.content.columns import columns, plain
from shadowtable.engine.content.settings import Settings
from shadowtable.errors import InputError, unknown
from shadowtable.files import workbooks
from shadowtable.files.workbooks import Sheet, column_letters

TYPE = "type"
NEAR_THE_TOP = 50
_USUAL = {
    "name": ("Item", "Title", "Model", "Weapon", "Armor", "Armour", "Implant", "Cyberware", "Bioware"),
    "price": ("Cost", "Nuyen", "Cost (nuyen)", "Price (nuyen)"),
    "availability": ("Avail",),
    "about": ("Notes", "Note", "Description", "Comment", "Comments"),
    "essence": ("Essence cost", "Ess"),
    TYPE: ("Category", "Class", "Weapon type"),
}

Matches = Mapping[str | int, str]
"""The GM's own: for a heading, or a column's position, its field. With "" the column is left out."""


@dataclass(frozen=True)
class Heading:
    at: int
    text: str
    field: str  # Empty if it is left out.
    example: str

    def __str__(self) -> str:
        return f"column {column_letters(self.at + 1)}" + (f" ({self.text[:40]})" if self.text else "")


class Fields:
    """What a column of a sheet can hold: one of the table's, or a code that stands for several."""

    def __init__(self, settings: Settings, table: str) -> None:
        notation = settings.notation(table)
        codes = (code.name for code in notation.codes)
        names = ["name", *([TYPE] if notation.kinds else []), *codes, *columns(settings, table), "key"]
        self.labels = {name: name.replace("_", " ").capitalize() for name in names}
        self._meanings: dict[str, list[str]] = {}  # By heading, the likeliest first.
        own = {name: [name] for name in names}
        for headings in (notation.headings, own, _USUAL, {"name": [table, table.removesuffix("s")]}):
            for name in filter(self.labels.__contains__, headings):
                for heading in headings[name]:
                    self._meanings.setdefault(plain(heading), []).append(name)
        self.usual = {*notation.headings, *(_USUAL.keys() - {"about"})} & self.labels.keys()

    def meanings(self, heading: str) -> list[str]:
        return self._meanings.get(plain(heading), [])

    def named(self, name: str) -> str:
        if not name or name in self.labels:
            return name
        if not self.meanings(name):
            raise unknown("field", name, self.labels)
        return self.meanings(name)[0]

    def header(self, sheet: Sheet, matches: Matches) -> tuple[int, tuple[int, ...]]:
        """The index of the line with the most known headings, and how good a header it is."""
        theirs = {plain(each) for each in matches if isinstance(each, str)}

        def merit(at: int) -> tuple[int, ...]:
            cells = {cell for cell in sheet.lines[at][1] if cell.strip()}
            known = [cell for cell in cells if self.meanings(cell) or plain(cell) in theirs]
            return len(known), any("name" in self.meanings(cell) for cell in known), min(len(cells), 3)

        top = max(range(min(len(sheet.lines), NEAR_THE_TOP)), key=merit)
        return top, merit(top)

    def matched(self, lines: Sequence[Sequence[str]], matches: Matches) -> list[Heading]:
        """Of the columns that hold anything. `lines` start with the header."""
        titles = [" ".join(cell.split()) for cell in lines[0]]
        chosen = {at: self.named(name) for at, name in matches.items() if isinstance(at, int)}
        for heading, name in matches.items():
            if isinstance(heading, str):
                if plain(heading) not in map(plain, titles):
                    raise unknown("heading", heading, filter(None, titles))
                chosen[list(map(plain, titles)).index(plain(heading))] = self.named(name)
        wishes = {at: [chosen[at]] if at in chosen else self.meanings(title) for at, title in enumerate(titles)}
        # The GM's word comes first, and then a heading that is its field's own name.
        found: dict[int, str] = {}
        for at in sorted(
            wishes, key=lambda at: (at not in chosen, plain(titles[at]) != plain("".join(wishes[at][:1])))
        ):
            found[at] = next((name for name in wishes[at] if name not in found.values()), "")
        examples = (
            next((line[at].strip() for line in lines[1:] if at < len(line) and line[at].strip()), "")
            for at in range(len(titles))
        )
        headings = map(Heading, wishes, titles, (found[at] for at in wishes), examples)
        return [each for each in headings if each.text or each.example]


def sheets_in(content: bytes, fields: Fields, matches: Matches) -> list[Sheet]:
    """Those of a workbook that are not empty, or a text file split in the way that gives the best header."""
    is_workbook = content.startswith(b"PK")
    sheets = [each for each in (workbooks.sheets if is_workbook else _splittings)(content) if each.lines]
    if not sheets:
        raise InputError("This file is empty.")
    return sheets if is_workbook else [max(sheets, key=lambda sheet: fields.header(sheet, matches)[1])]


def _splittings(content: bytes) -> Iterator[Sheet]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError('This file is not UTF-8 text. Save it as "CSV UTF-8", xlsx or ods.') from None
    for separator in ",;\t|":
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            yield Sheet("", list(islice(workbooks.written(lines), workbooks.MAX_LINES)))
        except csv.Error as error:
            raise InputError(f"This is not a readable CSV file: {error}.") from None
