"""Skills that go stale."""

import pytest

from tests.support.pages import on_sheet
from tests.support.sr2 import shown, sr2_table


def test_a_stale_skill_keeps_its_old_rating_as_a_specialization():
    table = sr2_table()
    table.act("go-stale", "Scarecrow", skill="computer_theory")
    table.act("go-stale", "Scarecrow", skill="computer_theory", drop=2)
    item = on_sheet(table, "Scarecrow")["Computer Theory"]
    assert (item.value, item.note) == ("3", "Old tech 6")
    assert shown(table, "test", "Scarecrow", test="computer_theory", route="old") == (6, 4)
    table.act("catch-up", "Scarecrow")
    assert on_sheet(table, "Scarecrow")["Computer Theory"].value == "6"


@pytest.mark.parametrize(
    ("rating", "karma"),
    [("firearms", 10), ("firearms/concentration", 11), ("car", 1), ("language", 8), ("quickness", 7)],
)
def test_what_a_point_costs(rating, karma):
    table = sr2_table()
    table.act("improve", "GoldenEyes", rating=rating)
    assert table["GoldenEyes"].karma == -karma


def test_a_concentration_rises_alone_and_an_attribute_past_its_maximum_costs_double():
    table = sr2_table()
    table.act("improve", "GoldenEyes", rating="firearms/concentration")
    item = on_sheet(table, "GoldenEyes")["Firearms"]
    assert (item.value, item.note) == ("4", "Pistols 7")
    table.act("improve", "Fenris", rating="quickness")
    assert table["Fenris"].karma == -14
