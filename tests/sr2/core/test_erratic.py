"""Erratic cyberware, and the day on which bills fall due."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY, OPENING_TIME
from shadowtable.rulesets.sr2.state import Repair, Wear
from tests.support.pages import sheet
from tests.support.sr2 import GUARD, change, hits, misses, shown, sr2_table

WORKS, CUTS_OUT, STOPS = [2, 3, 5], [1, 2, 3], [1, 1, 1]
NATURAL = {"body": 3, "quickness": 4, "strength": 3, "intelligence": 4}


def erratic(key, level=1, **settings):
    table = sr2_table("security-guard", **settings)
    picks = (Pick("ware", key, level), Pick("weapons", "heavy-pistol"))
    change(table, "Fenris", {"picks": picks, "attributes": NATURAL}, wear={key: Wear(1, Repair.ERRATIC)})
    return table


def test_it_is_tested_before_each_combat_turn():
    table, seen = erratic("wired-reflexes", 2), []
    table.act("start-fight", who="Fenris", dice=[CUTS_OUT, [1]])
    for dice in ([WORKS, [1, 1, 1]], [], [STOPS, [1]], [[1]]):
        seen.append(sheet(table, "Fenris")["Initiative"])
        table.act("next-turn", dice=dice)
    assert seen == ["4+1d6", "8+3d6", "8+3d6", "4+1d6"]
    assert table["Fenris"].wear["wired-reflexes"].repair is Repair.STOPPED


def test_what_cut_out_is_back_after_the_fight():
    table = erratic("wired-reflexes")
    table.act("start-fight", who="Fenris", dice=[CUTS_OUT, [1]])
    assert "Fenris's Wired Reflexes: cuts out." in table.said
    table.act("end-fight")
    assert sheet(table, "Fenris")["Initiative"] == "6+2d6"


def test_outside_a_fight_it_is_tested_for_each_test_that_it_helps():
    table = erratic("muscle-replacement", 2)
    table.act("test", "Fenris", test="intelligence", dice=[misses(4)])
    table.act("test", "Fenris", test="strength", dice=[CUTS_OUT, misses(3)])
    table.act("test", "Fenris", test="strength", dice=[WORKS, misses(5)])
    assert [len(card.dice) for card in table.entry.cards] == [3, 5]


def test_a_smartlink_that_cuts_out_no_longer_lowers_the_target_number():
    table = erratic("smartlink")
    dice, target = shown(table, "attack", "Fenris", target=GUARD)
    table.act("attack", "Fenris", target=GUARD, dice=[CUTS_OUT, hits(1, dice, face=3)])
    assert (target, table.entry.cards[-1].verdict, table.said[-1]) == (2, "0 successes, TN 4", "Fenris misses.")


def test_plating_that_cuts_out_resists_nothing():
    table = erratic("dermal-plating", 3)
    table.act("resist", "Fenris", throw="hand")
    table.enter(0)
    table.choose("0")
    assert table.prompts[0].dice.startswith("3")


def test_without_the_house_rule_it_is_never_tested():
    table = erratic("wired-reflexes", upkeep=False)
    table.act("start-fight", who="Fenris", dice=[[1, 1]])
    assert len(table.entry.cards) == 1


def test_rent_and_upkeep_are_booked_on_the_day_that_they_fall_due():
    table = erratic("wired-reflexes")
    table.act("lifestyle", "Fenris", lifestyle="squatter", pays=True)
    table.act("pass-time", amount=70)
    booked = [
        ((each.clock - OPENING_TIME) / DAY, each.nuyen)
        for each in table.world.ledger.values()
        if each.character == table.id("Fenris") and each.nuyen < 0
    ]
    assert booked == [(30, -100), (30, -55), (60, -100), (60, -55)]
