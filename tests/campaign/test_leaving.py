"""Removed characters are kept."""

from dataclasses import replace

import pytest

from shadowtable.campaign.actions.leaving import NPCS_KEPT
from shadowtable.rulesets import SYSTEMS
from tests.support.improvising import party
from tests.support.table import Table


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_comes_back_as_they_left_long_after_undo_would_reach(system):
    table = Table(system, then_random=True)
    table.state, key = replace(table.state, reach=3), party(table.state)[0]
    table.act("pay", note="Advance")
    table.act("mark", key, marked=2)
    table.act("add-effect", key, condition="", name="Blessed", lasts=2, unit="hours")
    figure, account = table.view().figure(key), table.view().accounts(key)
    table.act("remove", key)
    for _ in range(4):
        table.act("pass-time", amount=20)
        table.answer_everything()
    assert key not in table.world.characters
    table.act("bring-back", who=key)
    assert (table.view().figure(key), table.view().accounts(key)) == (figure, account)
    assert not table.world.removed


def test_only_the_latest_npcs_are_kept_and_the_party_for_good():
    table = Table()
    table.act("remove", "sue")
    for _ in range(4):
        table.act("add-npcs", count=30)
        table.act("remove-npcs", who=[key for key, each in table.world.characters.items() if each.npc])
    assert len(table.world.removed) == NPCS_KEPT + 1
    assert table.form("bring-back").form.values["who"] == "sue"


def test_clearing_hidden_npcs_away_with_the_others_names_only_those_seen():
    table = Table()
    table.act("add-npcs")
    table.act("add-npcs", name="Sniper", where="hidden")
    table.act("remove-npcs", who=["Ganger", "Sniper"])
    told = table.view("sue").log[0][0]
    assert (told.title, told.lines) == ("Off the table: Ganger", ())


def test_someone_who_comes_back_in_a_fight_joins_it():
    table = Table(then_random=True)
    table.act("start-fight")
    table.act("remove", "rikki")
    table.act("bring-back")
    assert table.world.fighting(table["rikki"])
