"""The sheets of an xlsx or ods file, as text.

Calamine fills in every cell up to the farthest value, and ends the process if memory runs out. It cannot be
asked for a sheet's extent first, so that is read from the XML before calamine sees the file.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple
from xml.sax import ContentHandler, SAXException
from xml.sax.xmlreader import AttributesImpl
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

from defusedxml import sax
from python_calamine import CalamineError, CalamineWorkbook

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError

MAX_UNPACKED = 50 * MEGABYTE
MAX_CELLS = 1_000_000
MAX_LINES = 50_000
UNCALCULATED = "#UNCALCULATED!"

# Calamine gives a cell that shows #DIV/0!, or whose formula was never worked out, as an empty one.
_AS_TEXT = {
    rb' t="e"': ' t="str"',
    rb'<c( r="\w+")?(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>': (
        rf'<c\1 t="str"><v>{UNCALCULATED}</v></c>'
    ),
    rb'office:string-value=""(?=[^<>]*value-type="error")': 'office:string-value="#ERROR!"',
    rb' calcext:value-type="error"': "",
    rb"<table:table-cell (?=[^>]*table:formula)(?![^>]*office:value-type)": (
        f'<table:table-cell office:value-type="string" office:string-value="{UNCALCULATED}" '
    ),
}

Line = tuple[int, Sequence[str]]
"""Its number, and its cells."""
Area = tuple[tuple[int, int], tuple[int, int]]
"""Its first cell and its last, each as a row and a column from 0."""


class Sheet(NamedTuple):
    name: str
    lines: Sequence[Line]  # Those that are not empty.
    notes: Sequence[str] = ()


class Figure(str):
    """A cell that holds a number."""


def written(lines: Iterable[Sequence[str]]) -> Iterator[Line]:
    return ((number, line) for number, line in enumerate(lines, 1) if any(map(str.strip, line)))


def sheets(content: bytes) -> Iterator[Sheet]:
    try:
        archive = ZipFile(io.BytesIO(content))
        spanned, is_ods = _surveyed(archive).merged, "content.xml" in archive.namelist()
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(archive))
        for at, name in enumerate(workbook.sheet_names):
            sheet = workbook.get_sheet_by_index(at, load_merged_cells=not is_ods)
            lines = [list(map(_cell_text, line)) for line in sheet.to_python(skip_empty_area=False)]
            notes = list(_fill_merged(lines, spanned[at] if is_ods else sheet.merged_cell_ranges or ()))
            yield Sheet(name, list(written(lines)), notes)
    except InputError:
        raise
    except (BadZipFile, CalamineError, RuntimeError, SAXException, ValueError, ZlibError) as error:
        raise InputError(f"This is not a readable xlsx or ods file: {error}.") from None


def _surveyed(archive: ZipFile) -> "_Extent":
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise InputError(f"A workbook unpacks to at most {MAX_UNPACKED // MEGABYTE} MB.")
    if "xl/workbook.bin" in archive.namelist():
        raise InputError("This is a binary workbook. Save it as xlsx, ods or CSV.")
    extent = _Extent()
    for part in archive.infolist():
        if part.filename.lower().endswith(".xml") and part.file_size:
            sax.parse(archive.open(part), extent)
    return extent


def _with_errors_as_text(archive: ZipFile) -> io.BytesIO:
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            for cell, text in _AS_TEXT.items() if name.lower().endswith(".xml") else ():
                part = re.sub(cell, text.encode(), part)
            copy.writestr(name, part)
    file.seek(0)
    return file


def _fill_merged(lines: list[list[str]], areas: Iterable[Area]) -> Iterator[str]:
    """Each of the cells has their one value. A title across a line of its own stays one cell."""
    filled = 0
    for (top, left), (bottom, right) in areas:
        first = lines[top] if top < len(lines) else []
        if not any(first[left : left + 1]) or (top == bottom and sum(map(bool, first)) == 1):
            continue
        for line in lines[top : bottom + 1]:
            width = len(line[left : right + 1])
            if (filled := filled + width) > MAX_CELLS:
                raise InputError("This workbook has merged cells that overlap.")
            if sum(map(bool, line)):
                line[left : right + 1] = [first[left]] * width
        place = f"{column_letters(left + 1)}{top + 1}:{column_letters(right + 1)}{bottom + 1}"
        yield f"The merged cells {place} are each read as {first[left][:40]!r}."


class _Extent(ContentHandler):
    """Follows the cells of either format, and refuses the first value that lies too far out."""

    def __init__(self) -> None:
        super().__init__()
        self.earlier = 0  # The cells of the sheets before this one.
        self.row = self.column = self.height = self.width = 0
        self.sheet = -1
        self.merged = defaultdict[int, list[Area]](list)  # In ods, where calamine refuses to look.

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self.sheet += 1
                self.earlier += self.height * self.width
                self.row = self.column = self.height = self.width = 0
            case "row":
                self.row, self.column = int(attrs.get("r", str(self.row + 1))), 0
            case "c":
                self.column += 1
                if place := re.fullmatch(r"([A-Z]+)(\d+)", attrs.get("r", "").upper()):
                    self.row, self.column = int(place[2]), _column_number(place[1])
            case "v" | "is" if self.column:
                self._holds_a_value()
            case "table-row":
                self.row, self.column = self.row + int(attrs.get("table:number-rows-repeated", "1")), 0
            case "table-cell" | "covered-table-cell":
                self.column += int(attrs.get("table:number-columns-repeated", "1"))
                if any(each.startswith(("office:", "table:formula")) for each in attrs.getNames()):
                    self._holds_a_value()
                    self._note_span(attrs)

    def _note_span(self, attrs: AttributesImpl) -> None:
        down, across = (int(attrs.get(f"table:number-{way}-spanned", "1")) - 1 for way in ("rows", "columns"))
        if down > 0 or across > 0:
            top, left = self.row - 1, self.column - 1
            self.merged[self.sheet].append(((top, left), (top + down, left + across)))

    def endElement(self, name: str) -> None:
        if name.rpartition(":")[2] == "row":
            self.column = 0

    def _holds_a_value(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.height > MAX_LINES or self.earlier + self.height * self.width > MAX_CELLS:
            raise InputError(
                f"With cell {column_letters(self.column)}{self.row}, a sheet reaches to column "
                f"{column_letters(self.width)} and row {self.height:,}. "
                f"A workbook spans at most {MAX_LINES:,} rows and {MAX_CELLS:,} cells. "
                "Clear what lies far out, or copy the list to a new file."
            )


def _column_number(letters: str) -> int:
    return sum((ascii_uppercase.index(each) + 1) * 26**place for place, each in enumerate(letters[::-1]))


def column_letters(number: int) -> str:
    return column_letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number > 0 else ""


def _cell_text(cell: object) -> str:
    return Figure(f"{cell:.9f}".rstrip("0").removesuffix(".")) if isinstance(cell, float) else str(cell)
