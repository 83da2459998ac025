"""xlsx and ods files. A value far out in a sheet is read, or the refusal says where it is."""

import io
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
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


def read(content, **choices):
    return read_table(Settings.of({}), "weapons", content, **choices)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("#DIV/0!", "'#DIV/0!' is the error"),
        ("#N/A", "'#N/A' is the error"),
        ("=1+1", "Its formula has no result"),
    ],
)
def test_a_cell_without_a_value_is_not_taken_for_an_empty_one(cell, cause):
    reading = read(xlsx(C2=cell))
    assert reading.rows == []
    assert str(*reading.faults).startswith(f"Row 2 (Alley Cat), column C (Price): {cause}")


@pytest.mark.parametrize(
    "cell",
    ['table:formula="of:=1+1"', 'office:value-type="string" office:string-value="" calcext:value-type="error"'],
)
def test_nor_is_one_in_an_ods_file(cell):
    line = (
        f"<table:table-row>{CELL.format('Zip')}{CELL.format('4P')}<table:table-cell {cell}/></table:table-row>"
    )
    assert str(*read(ods(line)).faults).startswith("Row 3 (Zip), column C (Price): ")


def test_numbers_stay_as_they_are_shown():
    assert names(xlsx(A2=7.62)) == ["7.62"]
    ware = read_table(Settings.of({}), "ware", xlsx(A1="Name", B1="Essence", B2=1.125))
    assert float(ware.rows[0]["essence"]) == 1.125


def test_merged_cells_hold_for_each_of_their_rows():
    workbook, file = load_workbook(io.BytesIO(xlsx(A3="Zip", B3="4P"))), io.BytesIO()
    workbook.active.merge_cells("C2:C3")
    workbook.save(file)
    reading = read(file.getvalue())
    assert [row["price"] for row in reading.rows] == [275, 275]
    assert reading.left_out == ["The merged cells C2:C3 are each read as '275'."]

    spanning = CELL.format(40).replace("office:", 'table:number-rows-spanned="2" office:')
    lines = (CELL.format("Zip") + CELL.format(4) + spanning, CELL.format("Zap") + CELL.format(5))
    merged = ods("".join(f"<table:table-row>{line}</table:table-row>" for line in lines))
    assert [row["price"] for row in weapons(merged)] == [275, 40, 40]


def test_the_other_sheets_are_named_and_can_be_picked():
    workbook, file = load_workbook(io.BytesIO(xlsx())), io.BytesIO()
    blades = workbook.create_sheet("Blades")
    for line in (["Name", "Damage"], ["Shiv", "(STR+1)P"]):
        blades.append(line)
    workbook.save(file)
    assert read(file.getvalue()).left_out == ["The sheet 'Blades' is not read."]
    assert [row["name"] for row in read(file.getvalue(), sheet="blades").rows] == ["Shiv"]
    with pytest.raises(InputError, match="Did you mean 'Blades'"):
        read(file.getvalue(), sheet="Blade")
