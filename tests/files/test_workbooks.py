"""xlsx and ods files. A value far out in a sheet is read, or the refusal says where it is."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from shadowtable import InputError
from shadowtable.files.spreadsheets import read_table
from shadowtable.rulesets.x07.settings import Settings

LINES = [["Name", "Damage", "Price"], ["Alley Cat", "6P", 275]]
CELL = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
GAP = '<table:table-cell table:number-columns-repeated="{}"/>'
BLANK_ROWS = f'<table:table-row table:number-rows-repeated="1048573">{GAP.format(16384)}</table:table-row>'


def weapons(content):
    return read_table(Settings.of({}), "weapons", content).rows


def names(content):
    return [row["name"] for row in weapons(content)]


def xlsx(above=(), **cells):
    workbook, file = Workbook(), io.BytesIO()
    for line in [*above, *LINES]:
        workbook.active.append(line)
    for place, value in cells.items():
        workbook.active[place].value, workbook.active[place].font = value, Font(bold=True)
    workbook.save(file)
    return file.getvalue()


def ods(below):
    file = io.BytesIO()
    rows = "".join(f"<table:table-row>{''.join(map(CELL.format, line))}</table:table-row>" for line in LINES)
    with ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="A">{rows}{below}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    return file.getvalue()


def test_workbooks_read_as_their_text_does():
    text = b"name,damage,price\nAlley Cat,6P,275"
    assert weapons(xlsx(above=[["Our guns"], []])) == weapons(ods("")) == weapons(text)


@pytest.mark.parametrize("place", ["Z1048576", "XFD1048576", "XFD100"])
def test_a_far_value_is_refused_by_its_cell(place):
    with pytest.raises(InputError, match=f"With cell {place},"):
        names(xlsx(**{place: 1}))


def test_a_far_value_in_an_ods_file():
    with pytest.raises(InputError, match="With cell Z1048576,"):
        names(ods(f"{BLANK_ROWS}<table:table-row>{GAP.format(25)}{CELL.format(1)}</table:table-row>"))


def test_far_cells_that_are_only_formatted_do_not_count():
    assert names(xlsx(XFD1048576=None)) == names(ods(BLANK_ROWS)) == ["Alley Cat"]


def test_a_row_far_below_the_others_is_read():
    assert names(xlsx(A20000="Stray", B20000="4P")) == ["Alley Cat", "Stray"]


def test_a_cell_that_shows_an_error_is_not_taken_for_an_empty_one():
    with pytest.raises(InputError, match="Line 2: Alley Cat, price: '#DIV/0!'"):
        names(xlsx(C2="#DIV/0!"))
