"""Wounds, first aid and fatigue."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.health.rules import Monitor, wound
from tests.support.sr2 import GUARD, change, duel, hits, misses, shown, sr2_table


def state(table, name):
    return table.state.ruleset.glance(table.world, table[name]).state


@pytest.mark.parametrize(
    ("monitor", "target"),
    [(Monitor(2), 5), (Monitor(3, 1), 7), (Monitor(9, 6), 10), (Monitor(0, 2, 1), 6), (Monitor(0, 6, 6), 7)],
)
def test_wound_modifiers(monitor, target):
    table = sr2_table()
    change(table, "Fenris", monitor=monitor)
    assert shown(table, "test", "Fenris", test="firearms") == (6, target)


def test_stun_spills_over_and_fatigue_does_not():
    assert wound(Monitor(8, 7), 6, stun=True) == Monitor(10, 10, overflow=1)
    assert wound(Monitor(fatigue=9), 6, stun=True) == Monitor(0, 6, 9)


@pytest.mark.parametrize(("at_body", "minutes"), [(False, 50), (True, 40)])
def test_the_dying_bleed_until_overflow_passes_body(at_body, minutes):
    table = sr2_table(dies_at_body=at_body)
    table.act("mark", "Fenris", track="physical", marked=10)
    table.act("pass-time", amount=minutes - 1, unit="minutes")
    table.answer_everything()
    assert state(table, "Fenris") == f"Dying, Deadly Plus {minutes // 10 - 1}"
    table.act("pass-time", amount=1, unit="minutes")
    table.choose("bleed")
    assert state(table, "Fenris") == "Dead"


def test_the_gm_can_spare_a_runner_and_npcs_bleed_unasked():
    table = sr2_table("security-guard")
    for name in ("Fenris", GUARD):
        table.act("mark", name, track="physical", marked=10)
    table.act("pass-time", amount=1, unit="hours")
    table.choose("stable")
    assert (state(table, "Fenris"), state(table, GUARD), table.prompts) == ("Unconscious", "Dead", [])


def test_the_unconscious_wake_at_serious():
    table = sr2_table()
    table.act("mark", "Fenris", track="stun", marked=10)
    assert state(table, "Fenris") == "Unconscious"
    table.act("pass-time", amount=15, unit="minutes", activity="busy", dice=[hits(4, 4)])
    assert state(table, "Fenris") == "Serious wound"


def test_first_aid_drops_a_level_once():
    table = sr2_table()
    table.act("mark", "Fenris", track="physical", marked=8)
    assert shown(table, "first-aid", "GoldenEyes", medkit=False, care="bad") == (5, 12)
    table.act("first-aid", "GoldenEyes", dice=[[6, 1], misses(4)])
    assert table["Fenris"].monitor == Monitor(3)
    with pytest.raises(IllegalError, match="once, within the hour"):
        table.act("first-aid", "GoldenEyes", by="GoldenEyes")


def test_a_body_can_stabilise_itself_when_first_aid_fails():
    table = sr2_table()
    table.act("mark", "Obsidian", track="physical", marked=10)
    assert shown(table, "first-aid", "GoldenEyes") == (5, 12)
    table.act("first-aid", "GoldenEyes", dice=[misses(5)])
    table.reply(dice=[[6, 4]])
    table.act("pass-time", amount=2, unit="hours", dice=[[6, 6]])  # Their Magic holds.
    assert (state(table, "Obsidian"), table["Obsidian"].monitor) == ("Unconscious", Monitor(10))


def test_fatigue_tests_come_every_half_body_and_grow():
    table = sr2_table()
    table.act("sprint", "Fenris", turns=5, dice=[hits(2, 2), hits(2, 2)])
    assert [card.title for card in table.entry.cards] == [
        f"Athletics against {power}L fatigue" for power in (4, 6)
    ]
    table.act("sprint", "Fenris", turns=1, dice=[[6, 2], [2]])
    assert table["Fenris"].monitor == Monitor(fatigue=2)
    assert shown(table, "sprint", "Fenris") == (2, 10)
    assert shown(table, "sprint", "Fenris", rested=True) == (2, 4)


def test_jogging_lasts_longer():
    table = sr2_table()
    table.act("sprint", "Fenris", effort="jog", turns=15, dice=[misses(2)])
    assert table["Fenris"].monitor == Monitor(fatigue=1)


def test_running_in_a_fight_tires_too():
    table = duel()
    change(table, "Fenris", {"attributes": {"body": 1}})
    table.act("move", "Fenris", pace="running", dice=[misses(2)])
    assert table["Fenris"].monitor == Monitor(fatigue=1)


def test_a_sprinter_collapses_awake():
    table = sr2_table()
    table.act("sprint", "Fenris", turns=200, dice=[misses(2)] * 10)
    assert (state(table, "Fenris"), table["Fenris"].monitor) == ("Collapsed", Monitor(fatigue=10))
    assert table.said[-1] == "20 turns, and up to 480 m."
    assert shown(table, "test", "Fenris", test="firearms") == (6, 7)
    with pytest.raises(IllegalError):
        table.act("sprint", "Fenris")
    with pytest.raises(IllegalError, match="exhausted"):
        table.act("attack", "Fenris", by="Fenris", target="Axle", weapon="katana")


def test_overflow_is_corrected_by_hand():
    table = sr2_table()
    change(table, "Fenris", monitor=Monitor(10, overflow=2))
    table.act("mark", "Fenris", track="overflow", marked=5)
    assert state(table, "Fenris") == "Dead"
    table.act("mark", "Fenris", track="overflow", marked=4)
    assert state(table, "Fenris") == "Dying, Deadly Plus 4"
