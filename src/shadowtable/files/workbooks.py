"""The sheets of an xlsx or ods file, as text.

Calamine fills in every cell up to the farthest value, and ends the process if memory runs out. It cannot be
asked for a sheet's extent first, so that is read from the XML before calamine sees the file.
"""

import io
import re
from collections.abc import Iterator
from string import ascii_uppercase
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


def sheets(content: bytes) -> Iterator[Iterator[list[str]]]:
    try:
        archive = ZipFile(io.BytesIO(content))
        _check_size(archive)
        workbook = CalamineWorkbook.from_filelike(_with_errors_as_text(archive))
        for name in workbook.sheet_names:
            lines = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            yield (list(map(_cell_text, line)) for line in lines)
    except InputError:
        raise
    except (BadZipFile, CalamineError, RuntimeError, SAXException, ValueError, ZlibError) as error:
        raise InputError(f"This is not a readable xlsx or ods file: {error}.") from None


def _check_size(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise InputError(f"A workbook unpacks to at most {MAX_UNPACKED // MEGABYTE} MB.")
    if "xl/workbook.bin" in archive.namelist():
        raise InputError("This is a binary workbook. Save it as xlsx, ods or CSV.")
    extent = _Extent()
    for part in archive.infolist():
        if part.filename.lower().endswith(".xml") and part.file_size:
            sax.parse(archive.open(part), extent)


def _with_errors_as_text(archive: ZipFile) -> io.BytesIO:
    """Calamine gives a cell that shows #DIV/0! as an empty one, which would pass for a value left out."""
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, archive.read(name).replace(b' t="e"', b' t="str"'))
    file.seek(0)
    return file


class _Extent(ContentHandler):
    """Follows the cells of either format, and refuses the first value that lies too far out."""

    def __init__(self) -> None:
        super().__init__()
        self.earlier = 0  # The cells of the sheets before this one.
        self.row = self.column = self.height = self.width = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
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

    def endElement(self, name: str) -> None:
        if name.rpartition(":")[2] == "row":
            self.column = 0

    def _holds_a_value(self) -> None:
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        if self.height > MAX_LINES or self.earlier + self.height * self.width > MAX_CELLS:
            raise InputError(
                f"With cell {_column_letters(self.column)}{self.row}, a sheet reaches to column "
                f"{_column_letters(self.width)} and row {self.height:,}. "
                f"A workbook spans at most {MAX_LINES:,} rows and {MAX_CELLS:,} cells. "
                "Clear what lies far out, or copy the list to a new file."
            )


def _column_number(letters: str) -> int:
    return sum((ascii_uppercase.index(each) + 1) * 26**place for place, each in enumerate(letters[::-1]))


def _column_letters(number: int) -> str:
    return _column_letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number > 0 else ""


def _cell_text(cell: object) -> str:
    # A number from a workbook is never ambiguous, which "1.125" as text would be.
    return f"{cell:.6f}".removesuffix(".000000") if isinstance(cell, float) else str(cell)
