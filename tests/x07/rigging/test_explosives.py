"""Charges, and carrying them."""

from dataclasses import replace

import pytest

from shadowtable.errors import IllegalError, InputError, StaleError
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.rigging.explosives import EXPLOSIVE, carried
from shadowtable.rulesets.x07.rigging.rules import charge_damage
from tests.support.dice import successes
from tests.support.rigging import DRONE, board, given, launch, options, start_fight, with_npcs


def supplied(who="sue"):
    return given(with_npcs("ganger"), who, replace(EXPLOSIVE, count=6))


def charged(**values):
    table = supplied()
    table.act("set-charge", "sue", by="sue", kilograms=3, **values, dice=[successes(2, of=5)])
    return table, board(table, "Charges")[0].button.values


def test_it_takes_ever_more_to_multiply_the_damage():
    assert [charge_damage(1, kilograms) for kilograms in range(11)] == [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4]


def test_hits_add_after_multiplying_and_the_explosive_is_used_up():
    table, _ = charged(place="Back door")
    assert [(item.label, item.value) for item in board(table, "Charges", by="rae")] == [
        ("Charge: Back door", "26P")
    ]
    assert carried(table["sue"]) == 3
    with pytest.raises(InputError, match="from 1 to 3"):
        table.act("set-charge", "sue", by="sue", kilograms=4)


def test_whoever_set_it_sends_the_signal():
    table, charge = charged()
    with pytest.raises(StaleError):
        table.act("detonate", by="rae", **charge)
    metres = {f"metres_{table.id('Ganger')}": 20}
    table.act(
        "detonate", by="sue", **charge, caught=["Ganger"], **metres, unaware=True, dice=[successes(1, of=6)]
    )
    assert (table["Ganger"].monitor.physical, board(table, "Charges")) == (5, [])


def test_a_charge_holes_a_wall():
    table, charge = charged()
    table.act("place-wall", wall="concrete")
    table.act("detonate", **charge, caught=["Concrete wall"], dice=[successes(10, of=16)])
    assert table.said[-1] == "Concrete wall is holed."


def test_a_timer_runs_out_on_the_game_clock():
    table, charge = charged(trigger="timer", delay=2)
    with pytest.raises(StaleError):
        table.act("detonate", by="sue", **charge)
    start_fight(table, "sue").act("next-turn")
    assert "timer" in board(table, "Charges")[0].note
    table.act("next-turn")
    assert "gone off" in board(table, "Charges")[0].note


def test_a_charge_can_be_taken_up_again():
    table, _ = charged(trigger="timer", delay=1, unit="minutes")
    table.act("take-up-charge", "sue", by="sue")
    table.act("pass-time", amount=2, unit="minutes")
    assert (carried(table["sue"]), board(table, "Charges")) == (6, [])


def test_an_npcs_trap_is_the_gms_secret():
    table = with_npcs("ganger")
    before = table.view("sue").log
    table.act("set-charge", "Ganger", kilograms=10, trigger="sensor", dice=[successes(0, of=6)])
    assert board(table, "Charges")[0].value == "48P"
    assert (board(table, "Charges", by="sue"), table.view("sue").log) == ([], before)


def test_in_a_fight_a_charge_is_at_most_half_ones_strength():
    with pytest.raises(IllegalError, match="can carry 3 kg"):
        start_fight(supplied(), "sue").act("set-charge", "sue", by="sue", kilograms=4)


def test_a_laden_drone_is_slower_and_easier_to_detect_until_it_drops_its_charge():
    table = launch(supplied("rae"))
    assert options(table, "arm", "rae", "kilograms") == ["0", "1"]
    table.act("arm", "rae", by="rae", kilograms=1)
    assert (stats.value(table.world, table[DRONE], "qui"), carried(table["rae"])) == (8, 5)
    assert stats.stat(table.world, table[DRONE], "concealment").value == -1
    table.act("set-charge", DRONE, by="rae", dice=[successes(0, of=4)])
    assert table[DRONE].effects == ()
    assert board(table, "Charges", by="rae")[0].button


def test_the_gm_is_asked_in_secret_whether_a_players_charge_catches_someone_hidden():
    table, charge = charged()
    table.act("add-npcs", stock="ganger", name="Lurker", where="hidden")
    table.act("detonate", by="sue", **charge, unaware=True)
    assert table.view("sue").pending == []
    before = table.view("sue").log
    table.choose(table.id("Lurker"))
    table.dice.then_random = True
    table.answer_everything()
    assert table["Lurker"].monitor.physical == 10
    assert table.view("sue").log == before


def test_a_projecting_magician_sends_no_signal():
    table = supplied("henry")
    table.dice.then_random = True
    table.act("set-charge", "henry", by="henry")
    charge = board(table, "Charges", by="henry")[0].button.values
    table.act("project", "henry")
    with pytest.raises(StaleError):
        table.act("detonate", by="henry", **charge)
