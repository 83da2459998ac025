"""With every house rule off, the table plays the base game."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError, StaleError
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.settings import BASE_GAME, Settings
from tests.support.sr2 import GUARD, change, duel, hits, misses, shown, sr2_table


@pytest.fixture
def table():
    table = sr2_table("security-guard", knockdown=False)
    table.act("all-house-rules", play="base")
    return table


def test_each_house_rule_is_on_by_default_and_comes_back(table):
    assert all(Settings.constants()[name].default != off for name, off in BASE_GAME.items())
    assert table.world.house_rules == {"knockdown": False, **BASE_GAME}
    table.act("all-house-rules", play="house")
    assert table.world.house_rules == {"knockdown": False}


def test_nothing_stages_past_deadly(table):
    change(table, "Fenris", {"picks": (Pick("weapons", "light-machine-gun"),)})
    table.act("attack", "Fenris", mode="fa", rounds=6, dice=[[6, 3] * 6, misses(4), misses(4)])
    assert table[GUARD].monitor == Monitor(10)


def test_the_throw_stages_a_grenade(table):
    table.act("grenade", "Fenris", caught=[GUARD], dice=[hits(2, 3), [1], misses(4), misses(4)])
    assert table[GUARD].monitor == Monitor(10)


def test_only_all_ones_fumble(table):
    table.act("test", GUARD, test="stealth", dice=[[1, 1, 6, 2]])
    assert table.entry.cards[0].count == 1
    table.act("test", GUARD, test="stealth", dice=[[1, 1, 1]])
    assert table.entry.cards[0].remark == "Fumble"


def test_there_is_no_partial_default(table):
    assert shown(table, "test", "Fenris", test="athletics", route="partial-quickness") == (2, 4)
    with pytest.raises(StaleError):
        table.act("test", "Fenris", test="athletics", route="partial-quickness")


def test_stealth_is_opposed(table):
    table.act("sneak", "Fenris", dice=[hits(2, 4)])
    table.act("notice", GUARD, sneaker="Fenris", dice=[hits(3, 3, face=4)])
    assert table.said == [f"{GUARD} notices Fenris."]


def test_nobody_tires():
    table = duel(**BASE_GAME)
    change(table, "Fenris", {"attributes": {"body": 1}})
    table.act("move", "Fenris", pace="running")
    assert table["Fenris"].monitor == Monitor()


def test_ware_and_skills_keep(table):
    table.act("lifestyle", "Fenris", lifestyle="street")
    nuyen = table["Fenris"].nuyen
    table.act("pass-time", amount=90)
    assert (table["Fenris"].wear, table["Fenris"].nuyen) == ({}, nuyen)
    for action in ("go-stale", "sprint"):
        with pytest.raises(IllegalError):
            table.act(action, "Scarecrow")


@pytest.mark.parametrize(
    ("setting", "overflow"),
    [({}, 1), ({"overdamage_at_threshold": False}, 0), ({"overdamage_after_armor": True}, 0)],
)
def test_other_readings_of_overdamage(setting, overflow):
    table = sr2_table("security-guard", **setting)
    table.act("resist", GUARD, power=6, level="d", armor="ballistic", successes=2)
    table.choose(0, dice=[misses(4)])
    assert table[GUARD].monitor.overflow == overflow
