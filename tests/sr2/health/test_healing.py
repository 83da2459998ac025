"""Physical wounds healing by stages, and what that costs."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.settings import BASE_GAME
from tests.support.pages import on_sheet
from tests.support.sr2 import change, hits, misses, shown, sr2_table, thrown

BOTH_WAYS = pytest.mark.parametrize("settings", [{}, BASE_GAME], ids=["house rules", "base game"])


def wounded(boxes, body=5, *picks, **settings):
    table = sr2_table(**settings)
    change(table, "Fenris", {"attributes": {"body": body, "willpower": 4}, "picks": picks})
    table.act("mark", "Fenris", track="physical", marked=boxes)
    return table


def bookings(table):
    return [(each.note, each.nuyen) for each in table.world.ledger.values() if each.character == "fenris"]


@BOTH_WAYS
def test_a_serious_wound_needs_a_doctor_and_mends_in_hospital(settings):
    table = wounded(7, **settings)
    table.act("pass-time", amount=1, unit="hours", dice=[[1, 2, 3, 4, 5]])
    assert on_sheet(table, "Fenris")["Serious wound"].value == "Needs a doctor"
    table.act("care", "Fenris", by="Fenris", care="hospital")
    assert on_sheet(table, "Fenris")["Serious wound"].explained.value == 6
    table.act("pass-time", amount=159, unit="hours", dice=thrown(2, 3, 7, 8, 11))
    assert table["Fenris"].monitor == Monitor(7)
    table.act("pass-time", amount=1, unit="hours")
    assert (table["Fenris"].monitor, bookings(table)[-1]) == (Monitor(3), ("Hospital, 7 days", -3500))


def test_a_light_wound_mends_by_itself():
    table = wounded(2, body=6)
    table.act("pass-time", amount=5, unit="hours", dice=thrown(1, 1, 2, 3, 3, 5, 1, 2, 4, 4, 5, 9))
    assert on_sheet(table, "Fenris")["Light wound"].value == "1 hour to go"
    table.act("pass-time", amount=1, unit="hours")
    assert (table["Fenris"].monitor, table["Fenris"].mending) == (Monitor(), None)


def test_two_months_after_a_serious_wound_the_ledger_adds_up():
    table = wounded(6, 5, Pick("ware", "wired-reflexes"))
    table.act("lifestyle", "Fenris", by="Fenris", lifestyle="squatter", pays=True)
    before = len(bookings(table))
    table.act("pass-time", amount=60, dice=[misses(5)])
    table.choose("hospital", by="Fenris", dice=[*thrown(2, 3, 7, 8, 11), hits(2, 5), [1, 1, 1, 2, 2]])
    assert table["Fenris"].monitor == Monitor()
    # 160, 120 and 12 hours are 13 days that were started.
    assert bookings(table)[before:] == [
        ("Hospital, 7 days", -3500),
        ("Hospital, 5 days", -2500),
        ("Hospital, 1 day", -500),
        *[("Squatter lifestyle", -100), ("Cyberware upkeep", -55)] * 2,
    ]
    for who in table.world.characters.values():
        assert who.nuyen == sum(each.nuyen for each in table.world.ledger.values() if each.character == who.id)


def test_a_poor_lifestyle_slows_healing_and_no_success_takes_twice_the_time():
    table = wounded(6)
    table.act("pass-time", amount=1, dice=thrown(7, 2, 2, 2, 2, 9, 9, 2, 2, 2))
    assert on_sheet(table, "Fenris")["Serious wound"].explained.value == 10
    assert table["Fenris"].mending.left == 39 * DAY


@pytest.mark.parametrize("setback", ["damage", "fight", "sprint"])
def test_a_stage_that_is_broken_off_is_billed_and_starts_again(setback):
    table = wounded(3)
    table.act("care", "Fenris", care="clinic")
    table.act("pass-time", amount=25, unit="hours", dice=[hits(1, 5)])
    if setback == "damage":
        table.act("mark", "Fenris", track="physical", marked=6)
    elif setback == "fight":
        table.act("start-fight", who=["Fenris", "Obsidian"], dice=[[6]])
        table.act("end-fight")
    else:
        table.act("sprint", "Fenris", turns=2, dice=[hits(2, 2)])
    assert (table["Fenris"].mending.left, bookings(table)[-1]) == (
        0,
        ("A street clinic, 2 days at 100¥ for a Moderate wound", -200),
    )


def test_a_player_cannot_book_care_without_money():
    table = wounded(6)
    change(table, "Fenris", nuyen=499)
    with pytest.raises(IllegalError, match="500¥ for the first day"):
        table.act("care", "Fenris", by="Fenris", care="hospital")


def at_deaths_door(*dice):
    table = wounded(10)
    change(table, "GoldenEyes", {"picks": (Pick("gear", "trauma-patch"),)})
    table.act("patch", "GoldenEyes")
    table.reply(dice=[hits(1, 5)])
    table.act("care", "Fenris", by="Fenris", care="hospital")
    table.act("pass-time", amount=1, unit="hours")
    table.reply(dice=dice)
    return table


def test_a_deadly_wound_can_cost_a_limb_until_it_is_replaced():
    table = at_deaths_door(*thrown(7, 5, 5, 2, 2), [1], *thrown(8, 8, 8, 2, 2))
    assert (table["Fenris"].build.lost, table["Fenris"].mending.left) == (("right-arm",), 15 * DAY - HOUR)
    table.act("mark", "Fenris", track="physical", marked=0)
    assert shown(table, "attack", "Fenris", weapon="unarmed", target="Scarecrow")[1] == 4 + 4 + 2


def test_or_an_attribute_and_twice_the_time():
    table = at_deaths_door(misses(5), [1], *thrown(8, 8, 8, 2))
    assert (on_sheet(table, "Fenris")["Body"].value, table["Fenris"].mending.left) == ("4", 20 * DAY - HOUR)


def test_a_deadly_wound_marked_by_mistake_costs_nothing():
    table = wounded(10)
    table.act("mark", "Fenris", track="physical", marked=0)
    assert table["Fenris"].mending is None


@pytest.mark.parametrize(("picks", "fee"), [((), 200), ((Pick("gear", "docwagon-contract-basic"),), 0)])
def test_a_paramedic_gives_first_aid_for_a_fee(picks, fee):
    table = wounded(7, 5, *picks)
    nuyen = table["Fenris"].nuyen
    table.act("paramedic", "Fenris", by="Fenris", dice=thrown(7, 2, 2, 2))
    assert (table["Fenris"].monitor, nuyen - table["Fenris"].nuyen) == (Monitor(3), fee)


def test_a_stimulant_masks_stun_for_ten_minutes():
    table = wounded(0, 5, Pick("gear", "stimulant-patch"))
    change(table, "Fenris", monitor=Monitor(stun=4))
    table.act("patch", "Fenris", by="Fenris")
    assert shown(table, "test", "Fenris", test="firearms") == (6, 4)
    table.act("pass-time", amount=10, unit="minutes", activity="busy")
    assert shown(table, "test", "Fenris", test="firearms") == (6, 6)
