"""What waits for an answer stops the one whom it is about, and the clock."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets import SYSTEMS
from tests.support.fights import demo

OWED = "must first answer"
CASTERS = {"x07": "rikki", "minced": "vesper", "sr2": "obsidian", "sr6": "juniper", "d20": "garnet"}


@pytest.fixture
def converging():
    table = demo("sr6")
    table.act("matrix-mode", "patch", mode="hot")
    table.act("set-overwatch", "patch", score=40)
    assert [each.who for each in table.prompts] == ["patch"]
    return table


def test_a_hacker_answers_convergence_before_going_on(converging):
    assert OWED in converging.form("matrix-mode", "patch", by="patch").problem
    with pytest.raises(IllegalError, match=OWED):
        converging.act("matrix-mode", "patch", by="patch", mode="cold")
    assert "hack" not in [each.action for each in converging.view("patch").moves]
    converging.act("roll", by="patch", text="6")
    converging.act("test", "patch", by="patch")
    converging.act("perceive-astrally", "juniper", by="juniper")
    converging.answer_everything()
    assert OWED not in converging.form("attack", "patch", by="patch").problem


@pytest.mark.parametrize("system", SYSTEMS)
def test_ones_own_action_is_finished_first_and_the_gm_is_only_warned(system):
    table, who = demo(system), CASTERS[system]
    table.act("add-npcs")
    table.act("attack", who, throw="hand")
    with pytest.raises(IllegalError, match=OWED):
        table.act("cast", who, by=who)
    for_the_gm = table.form("attack", who)
    assert not for_the_gm.problem
    assert OWED in " ".join(for_the_gm.form.warnings)
    table.act("attack", who)


def test_a_defence_that_waits_stops_nobody():
    table = demo("x07")
    table.act("add-npcs", stock="ganger")
    table.act("attack", "Ganger", target="rikki", throw="hand")
    table.enter(3)
    assert [each.who for each in table.prompts] == ["rikki"]
    assert not table.form("perceive", "rikki", by="rikki").problem


@pytest.mark.parametrize("action", ["start-fight", "pass-time"])
def test_no_fight_starts_and_no_time_passes_behind_a_held_queue(converging, action):
    assert "Convergence on Patch is still waiting" in converging.form(action).problem
    with pytest.raises(IllegalError, match="still waiting"):
        converging.act(action)
    converging.answer_everything()
    converging.act(action)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_card_holds_no_rolls_that_another_deed_set_off(system):
    table = demo(system)
    first, *_ = table.world.characters
    table.act("start-fight", who=first, own_dice=True)
    table.act("add-npcs", name="Latecomer")
    table.answer_everything()
    rollers = [{card.name for card in entry.cards} for entry, _undone in table.view().log]
    assert {table[first].name} in rollers
    assert {"Latecomer"} in rollers


def test_undoing_a_consequence_takes_back_what_its_victim_did_meanwhile(converging):
    converging.act("perceive-astrally", "juniper")
    converging.act("matrix-minor", "patch")
    meanwhile = converging.state.history[-1].title
    converging.answer_everything()
    assert meanwhile in converging.view().undoable.title
    assert "Juniper" not in converging.view().undoable.title
