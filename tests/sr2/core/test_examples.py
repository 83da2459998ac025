"""The worked examples of the house rules, played at the table."""

from fractions import Fraction

import pytest

import shadowtable
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr2.health.rules import Monitor
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, hits, misses, shown, sr2_table


@pytest.mark.parametrize(("threshold", "power"), [("x2", "10+"), ("x1.5", "7+"), ("x1", "5+")])
def test_goldeneyes_can_be_killed_outright_from(threshold, power):
    assert on_sheet(sr2_table(overdamage=threshold), "GoldenEyes")["Overdamage"].value == power


@pytest.mark.parametrize(("power", "overflow"), [(6, 0), (7, 2)])
def test_overdamage_against_goldeneyes(power, overflow):
    table = sr2_table()
    table.act("resist", "GoldenEyes", power=power, level="d", armor="", successes=4)
    table.choose(0, dice=[misses(5)])
    assert table["GoldenEyes"].monitor == Monitor(10, overflow=overflow)


@pytest.mark.parametrize(("net", "boxes"), [(0, 11), (2, 10), (4, 6)])
def test_a_burst_from_a_deadly_weapon(net, boxes):
    inputs = {"skill": 2, "target": 4, "power": 2, "level": "D", "rounds": 3, "body": 6}
    assert shadowtable.resolve("sr2.attack", inputs, dice=[[4, 2], hits(1 + net, 6)]).result["boxes"] == boxes


def test_autofire_overflows_whatever_the_body():
    table = sr2_table("security-guard", overdamage="off")
    change(table, "Fenris", {"picks": (Pick("weapons", "light-machine-gun"),)})
    change(table, GUARD, {"attributes": {"body": 6}})
    table.act("attack", "Fenris", mode="fa", rounds=9, dice=[[6, 5], misses(5), misses(1), misses(6)])
    assert table[GUARD].monitor == Monitor(10, overflow=2)
    assert f"{GUARD} takes a Deadly Plus 2 wound: 12 boxes." in table.said


def test_six_kilos_of_c6_kill_obsidian():
    table = sr2_table()
    table.act("explosion", explosive="c-6", kilograms=6, caught=["Obsidian"], dice=[hits(5, 8)])
    table.choose(0)
    table.reply(dice=[[3]])
    assert "The blast is 15D." in table.said
    assert table["Obsidian"].monitor == Monitor(10, overflow=2)
    assert table["Obsidian"].dead


def test_scarecrow_fumbles_on_two_ones():
    table, test = sr2_table(), {"test": "cybertechnology", "route": "default-computer_theory"}
    assert shown(table, "test", "Scarecrow", **test) == (6, 8)
    assert table.form("test", "Scarecrow", **test).form.forecasts[0].chances["Fumbles"] == Fraction(
        12281, 46656
    )
    table.act("test", "Scarecrow", **test, dice=[[1, 2, 2, 2, 2, 6, 3]])
    assert (table.entry.cards[0].count, table.entry.cards[0].remark) == (1, "")
    table.act("test", "Scarecrow", **test, dice=[[1, 1, 2, 2, 2, 6, 3]])
    table.choose("accept")
    assert (table.entry.cards[0].count, table.entry.cards[0].remark) == (0, "Fumble")


def test_fenris_fumbles_on_five_ones():
    table, test = sr2_table(), {"test": "athletics", "route": "partial-quickness"}
    change(table, "Fenris", {"picks": (Pick("ware", "muscle-replacement", 4),)})
    assert shown(table, "test", "Fenris", **test) == (6, 5)
    assert table.form("test", "Fenris", **test).form.forecasts[0].chances["Fumbles"] == Fraction(31, 46656)
    table.act("test", "Fenris", **test, dice=[[1, 1, 1, 1, 2, 5]])
    assert table.entry.cards[0].count == 1
    table.act("test", "Fenris", **test, dice=[[1, 1, 1, 1, 1, 5]])
    table.choose("accept")
    assert table.said == ["Fenris fumbles. The GM says what goes wrong."]


def test_wired_reflexes_3_cost_500_a_month_at_any_grade():
    table = sr2_table()
    change(table, "Fenris", {"picks": (Pick("ware", "wired-reflexes", 3, grade="beta"),)})
    assert "upkeep 500¥ a month" in on_sheet(table, "Fenris")["Wired Reflexes 3 (Beta)"].note


def test_ten_successes_hide_nobody_in_an_empty_room():
    table = sr2_table("security-guard")
    table.act("sneak", "Fenris", extra_dice=6, dice=[hits(10, 10)])
    assert shown(table, "notice", GUARD, sneaker="Fenris") == (3, 14)
    table.act("notice", GUARD, sneaker="Fenris", plain_view=True)
    assert table.said == [f"{GUARD} notices Fenris."]
