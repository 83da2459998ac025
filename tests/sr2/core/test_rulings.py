"""Each other reading of the rules is a setting, and changes a result."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr2.health.rules import Monitor
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, hits, misses, shown, sr2_table

CYBERTECHNOLOGY = {"test": "cybertechnology", "route": "default-computer_theory"}
PARTIAL = {"test": "athletics", "route": "partial-quickness"}


def dice(table, who, **test):
    return table.form("test", who, **test).form.forecasts[0].dice


@pytest.mark.parametrize(("lost", "ones"), [(2, 2), (1, 4)])
def test_the_skill_that_a_default_loses(lost, ones):
    assert dice(sr2_table(skill_per_dot=lost), "Scarecrow", **CYBERTECHNOLOGY).ones == ones


@pytest.mark.parametrize(("lost", "ones"), [(1, 4), (2, 3)])
def test_the_skill_that_a_partial_default_loses(lost, ones):
    assert dice(sr2_table(partial_skill_per_dot=lost), "Fenris", **PARTIAL).ones == ones


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, (5, 5)), ({"averages_round_up": True}, (6, 5)), ({"partial_per_dot": 2}, (5, 6))],
)
def test_a_partial_default(settings, expected):
    table = sr2_table(**settings)
    change(table, "Fenris", {"skills": {"athletics": 3}})
    assert shown(table, "test", "Fenris", **PARTIAL) == expected


@pytest.mark.parametrize(("reading", "overflow"), [("nothing", 0), ("autofire", 1), ("anything", 2)])
def test_what_stages_past_deadly(reading, overflow):
    table = sr2_table("security-guard", overdamage="off", past_deadly=reading)
    change(table, "Fenris", {"picks": (Pick("weapons", "light-machine-gun"),)})
    table.act("attack", "Fenris", mode="fa", rounds=6, dice=[[6, 3] * 2, misses(4), misses(4), misses(4)])
    assert table[GUARD].monitor == Monitor(10, overflow=overflow)


@pytest.mark.parametrize(("holds", "overflow"), [(True, 1), (False, 0)])
def test_overdamage_in_melee(holds, overflow):
    table = sr2_table("security-guard", overdamage_in_melee=holds)
    table.act("attack", "Fenris", weapon="katana", pool=2, dice=[hits(6, 6), misses(4), misses(2), misses(4)])
    assert table[GUARD].monitor == Monitor(10, overflow=overflow)


@pytest.mark.parametrize(("recoils", "target"), [(True, 6), (False, 5)])
def test_the_first_round_of_full_auto(recoils, target):
    table = sr2_table(first_round_recoils=recoils)
    assert shown(table, "attack", "Fenris", target="Axle", mode="fa", rounds=6) == (6, target)


@pytest.mark.parametrize(("runners", "first"), [(True, "Scarecrow"), (False, GUARD)])
def test_a_dead_heat(runners, first):
    table = sr2_table("security-guard", runners_win_ties=runners)
    change(table, GUARD, {"attributes": table["Scarecrow"].build.attributes})
    table.act("start-fight", who=["Scarecrow", GUARD], dice=[[3], [3]])
    assert table.current == first


@pytest.mark.parametrize(
    ("settings", "blast", "marked"),
    [
        ({}, [hits(1, 5)], 6),
        ({"blast_rolls_for_each": True}, [hits(1, 4)], 6),
        ({"grenades_stage_themselves": False}, [], 10),
    ],
)
def test_what_stages_a_grenade(settings, blast, marked):
    table = sr2_table("security-guard", knockdown=False, **settings)
    metres = {f"metres_{table.id(GUARD)}": 2}
    table.act(
        "grenade", "Fenris", caught=[GUARD], **metres, dice=[hits(2, 3), [1], *blast, misses(4), misses(4)]
    )
    assert table[GUARD].monitor == Monitor(marked)


@pytest.mark.parametrize(("up", "power"), [(False, 8), (True, 9)])
def test_the_power_of_a_charge(up, power):
    form = sr2_table(charges_round_up=up).form("explosion", explosive="c-6", kilograms=2).form
    assert form.notes == [f"Power {power} before Demolitions."]


@pytest.mark.parametrize(("up", "turns"), [(False, "2 turns"), (True, "3 turns")])
def test_half_an_odd_body(up, turns):
    assert on_sheet(sr2_table(sprints_round_up=up), "GoldenEyes")["Sprint"].value == turns


@pytest.mark.parametrize(("tire", "target"), [(False, 4), (True, 6)])
def test_wounds_on_a_fatigue_test(tire, target):
    table = sr2_table(wounds_tire=tire)
    change(table, "Fenris", monitor=Monitor(3))
    assert shown(table, "sprint", "Fenris") == (2, target)


@pytest.mark.parametrize(
    ("shared", "state", "penalty"), [(True, "Collapsed", "+3 TN"), (False, "Moderate wound", "+4 TN")]
)
def test_fatigue_beside_stun(shared, state, penalty):
    table = sr2_table(fatigue_shares_stun=shared)
    change(table, "Fenris", monitor=Monitor(stun=5, fatigue=5))
    glance = table.view().figure(table.id("Fenris")).glance
    assert (glance.state, glance.penalty) == (state, penalty)


@pytest.mark.parametrize(("graded", "times"), [(False, 1), (True, 3)])
def test_the_upkeep_of_a_better_grade(graded, times):
    table = sr2_table(upkeep_by_grade=graded)
    change(table, "Fenris", {"picks": (Pick("ware", "wired-reflexes", grade="alpha"),)})
    assert f"upkeep {55 * times}¥" in on_sheet(table, "Fenris")["Wired Reflexes 1 (Alpha)"].note
