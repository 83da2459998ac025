"""Rest, rent and the upkeep of cyberware."""

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.state import Repair, Wear
from tests.support.pages import on_sheet
from tests.support.sr2 import change, hits, misses, sr2_table

WIRED = Pick("ware", "wired-reflexes")


def chromed(*ware, **settings):
    table = sr2_table(**settings)
    change(table, "Fenris", {"picks": ware})
    change(table, "GoldenEyes", nuyen=100_000)
    table.act("lifestyle", "Fenris", by="Fenris", lifestyle="street", pays=False)
    return table


def test_stun_heals_before_fatigue_and_rest_carries_over():
    table = sr2_table()
    change(table, "Fenris", monitor=Monitor(0, 1, 1))
    table.act("pass-time", amount=20, unit="minutes", dice=[hits(2, 4)])
    table.act("pass-time", amount=10, unit="minutes")
    assert table["Fenris"].monitor == Monitor(fatigue=1)
    table.act("pass-time", amount=5, unit="hours", activity="busy")
    table.act("pass-time", amount=75, unit="minutes", dice=[misses(4), hits(4, 4)])
    assert table["Fenris"].monitor == Monitor()


def test_lapsed_ware_degrades_and_then_stops():
    table = chromed(WIRED, Pick("ware", "headware-memory"), Pick("ware", "muscle-augmentation"))
    table.act("pass-time", amount=60, dice=[[3, 1, 1], [3, 1, 1]])
    assert table["Fenris"].wear == {WIRED.key: Wear(2, Repair.ERRATIC)}
    assert on_sheet(table, "Fenris")["Initiative"].value == "7+2d6"
    table.act("pass-time", amount=30, dice=[[4, 4, 4]])
    assert on_sheet(table, "Fenris")["Initiative"].value == "5+1d6"
    nuyen = table["Fenris"].nuyen
    table.act("service", "Fenris", by="Fenris")
    assert (table["Fenris"].wear, table["Fenris"].nuyen) == ({WIRED.key: Wear(0, Repair.STOPPED)}, nuyen - 55)
    table.act("repair", "Fenris", repair="working")
    assert on_sheet(table, "Fenris")["Initiative"].value == "7+2d6"


def test_a_fumble_is_catastrophic_and_undo_takes_the_month_back():
    table = chromed(Pick("ware", "wired-reflexes", grade="alpha"))
    before = table.state.document
    table.act("pass-time", amount=30, dice=[[1, 1, 1, 1], misses(4)])
    assert table["Fenris"].wear[WIRED.key].repair is Repair.FAILED
    assert (table.entry.cards[-1].title, table["Fenris"].monitor) == ("Body against 6M", Monitor(3))
    table.undo()
    assert table.state.document == before


def test_bills_come_once_a_month():
    table = chromed(WIRED)
    table.act("lifestyle", "Fenris", lifestyle="squatter", pays=True)
    fenris, goldeneyes = table["Fenris"].nuyen, table["GoldenEyes"].nuyen
    for days in (29, 1, 29):
        table.act("pass-time", amount=days)
    assert (fenris - table["Fenris"].nuyen, goldeneyes - table["GoldenEyes"].nuyen) == (155, 5000)


def test_unpaid_rent_is_unpaid_upkeep_and_may_cost_a_step():
    table = sr2_table()
    change(table, "Fenris", {"picks": (WIRED,)}, nuyen=500)
    table.act("pass-time", amount=30, dice=[[2], hits(1, 3)])
    assert (table["Fenris"].build.lifestyle, table["Fenris"].wear) == ("low", {WIRED.key: Wear(1)})
    table.act("pass-time", amount=60, dice=[[2], hits(1, 3)])
    assert (table["Fenris"].build.lifestyle, table["Fenris"].nuyen) == ("squatter", 500 - 100 - 55)


def test_a_lifestyle_bought_for_good_sends_no_bills():
    table = sr2_table()
    change(table, "Fenris", nuyen=100_500)
    table.act("lifestyle", "Fenris", by="Fenris", lifestyle="low", buys=True)
    table.act("pass-time", amount=30)
    assert table["Fenris"].nuyen == 500


def test_a_repair_costs_a_share_of_the_price_and_takes_days():
    table = sr2_table()
    change(table, "Fenris", wear={WIRED.key: Wear(3, Repair.STOPPED)}, nuyen=3000)
    button = on_sheet(table, "Fenris")["Wired Reflexes 1"].button
    table.act(button.action, "Fenris", by="Fenris", **button.values)
    table.act("pass-time", amount=2)
    assert (table["Fenris"].nuyen, table["Fenris"].wear[WIRED.key].works) == (250, False)
    table.act("pass-time", amount=1)
    assert table["Fenris"].wear == {}
