"""Skills that go stale."""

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
