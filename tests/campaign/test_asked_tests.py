"""The GM asks several characters for one test, in the systems that have no chapter of tests for it."""

import pytest

from shadowtable.web.cards import leads
from tests.support.table import Table

ASKED = {"minced": ("Razor", "Null"), "sr2": ("Fenris", "Bramble")}


@pytest.mark.parametrize("system", ASKED)
def test_each_who_is_asked_rolls_and_all_land_on_one_card(system):
    table = Table(system, then_random=True)
    assert "ask-test" in [each.action for each in table.view().buttons("Toolbar")]
    table.act("ask-test", who=list(ASKED[system]))
    assert tuple(each.name for each in table.prompts) == ASKED[system]
    table.answer_everything()
    assert tuple(each.name for each in table.entry.cards) == ASKED[system]


@pytest.mark.parametrize("system", ASKED)
def test_a_secret_one_asks_nobody_and_tells_no_player(system):
    table = Table(system, then_random=True)
    table.act("ask-test", who=list(ASKED[system]), secret=True)
    assert (table.prompts, len(table.entry.cards)) == ([], 2)
    assert table.view(ASKED[system][0]).log == []


def test_a_threshold_s_verdict_leads_the_card_for_the_gm_and_for_players():
    table = Table("minced")
    table.act("ask-test", who=["Razor", "Null"], threshold=3)
    table.enter(4, to="Razor")
    table.enter(2, to="Null")
    for view in (table.view(), table.view("Razor")):
        found = [(each.name, each.verdict) for each in leads(view.log[0][0], view.faces)]
        assert found == [("Razor", "Passed: 4 successes"), ("Null", "Failed: 2 successes")]
