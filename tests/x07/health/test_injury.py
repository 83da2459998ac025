"""Overflow, death, treatment and rest."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.table import Table


def hurt(boxes, who="sue", kind="physical"):
    table = Table()
    table.act("damage", who, boxes=boxes, kind=kind)
    return table


def test_excess_stun_is_carried_until_it_makes_a_box():
    table = hurt(8, kind="stun")
    table.act("damage", "sue", boxes=7, kind="stun")
    assert (table["sue"].monitor.stun, table["sue"].monitor.physical, table["sue"].monitor.carried) == (
        10,
        1,
        2,
    )
    table.act("damage", "sue", boxes=1, kind="stun")
    assert table["sue"].monitor.physical == 2


def test_overflow_grows_by_the_minute_until_the_gm_confirms_death():
    table = hurt(10, "skye")
    table.act("pass-time", amount=2, unit="minutes")
    assert (table["skye"].monitor.overflow, table.prompts) == (2, [])
    table.act("pass-time", amount=10, unit="minutes")
    assert (table["skye"].monitor.overflow, table.view("skye").pending) == (3, [])
    table.choose("dies")
    assert (table.view().figure("skye").glance.state, table.view().time) == ("Dead", "Day 1, 20:12")


def test_the_gm_can_let_someone_hang_on():
    table = hurt(13, "skye")
    table.choose("lives")
    table.act("pass-time", amount=1, unit="hours")
    assert (table["skye"].dead, table["skye"].monitor.overflow) == (False, 3)


def test_a_trauma_patch_stops_overflow_and_is_used_up():
    table = hurt(10, "skye")
    table.act("stabilise", "sue", by="sue")
    table.act("pass-time", amount=1, unit="hours")
    assert (table["skye"].monitor.overflow, table["sue"].build.has("gear", "trauma-patch")) == (0, None)


def test_a_drone_has_one_track_of_its_strength_and_suffers_from_it():
    table = Table()
    table.act("add-npcs", stock="medium-wheeled")
    table.act("damage", "Medium wheeled", boxes=3, kind="stun")
    glance = table.view().figure(table.id("Medium wheeled")).glance
    assert ([(track.marked, track.size) for track in glance.tracks], glance.penalty) == ([(3, 5)], "+1 harder")


def test_first_aid_heals_a_box_a_hit_and_a_wound_only_once():
    table = hurt(5)
    table.act("first-aid", "henry", by="henry", dice=[successes(2, of=7)])
    assert table["sue"].monitor.physical == 3
    table.act("damage", "sue", boxes=1)
    assert table.form("first-aid", "henry").form.warnings == [
        "Samurai Sue's wound has been treated already. Only 1 more can be healed."
    ]
    table.act("first-aid", "henry", by="henry", dice=[successes(4, of=7)])
    assert table["sue"].monitor.physical == 3


def test_a_new_wound_can_be_treated_once_the_old_one_has_healed():
    table = hurt(2)
    table.act("first-aid", "henry", dice=[successes(0, of=7)])
    table.act("pass-time", amount=2)
    table.act("damage", "sue", boxes=2)
    assert table.form("first-aid", "henry").form.warnings == []


def test_first_aid_takes_a_medkit():
    table = hurt(2)
    table.act("remove", "henry")
    with pytest.raises(IllegalError, match="medkit"):
        table.act("first-aid", "skye", by="skye")


@pytest.mark.parametrize(
    ("boxes", "days", "activity", "left"),
    [
        (2, 2, "rest", 0),
        (4, 7, "rest", 3),
        (6, 29, "rest", 6),
        (6, 30 + 21 + 1, "rest", 1),
        (9, 7, "clinic", 2),
        (2, 30, "busy", 2),
    ],
)
def test_the_pace_of_healing(boxes, days, activity, left):
    table = hurt(boxes)
    table.act("pass-time", amount=days, activity=activity)
    assert table["sue"].monitor.physical == left


def test_a_deadly_wound_heals_only_in_a_clinic():
    table = hurt(11)
    table.act("add-effect", "sue", condition="stabilised")
    table.act("pass-time", amount=100)
    assert table["sue"].monitor.overflow == 1
    table.act("pass-time", amount=2, activity="clinic")
    assert (table["sue"].monitor.physical, table["sue"].monitor.overflow) == (9, 0)


def test_rest_adds_up_across_spans_and_stun_heals_by_the_hour():
    table = hurt(3)
    table.act("damage", "sue", boxes=5, kind="stun")
    table.act("pass-time", amount=3, unit="hours")
    assert table["sue"].monitor.stun == 2
    for days in (4, 3):
        table.act("pass-time", amount=days)
    assert table["sue"].monitor.physical == 2


def test_passing_time_shows_healing_and_rent_and_then_applies_them():
    table = hurt(3)
    before = table["sue"].nuyen
    table.act("rent", lifestyle="middle")
    consequences = table.form("pass-time", amount=7).consequences
    assert consequences[:2] == (
        "Samurai Sue heals 1 physical, leaving 2.",
        "Middle rent, due on Day 8, 20:00: 6,000¥, shared among 6.",
    )
    assert table["sue"].monitor.physical == 3
    table.act("pass-time", amount=7)
    assert (tuple(table.said), before - table["sue"].nuyen) == (consequences, 1000)


def test_damaged_ware_takes_both_tests_and_parts():
    table = Table()
    table.act("add-effect", "sue", condition="damaged-ware")
    before = table["skye"].nuyen
    table.act("mend-ware", "skye", dice=[successes(0, of=5), successes(2, of=9)])
    assert table["sue"].effect("damaged-ware")
    table.act("mend-ware", "skye", dice=[successes(1, of=5), successes(1, of=9)])
    assert (table["sue"].effects, before - table["skye"].nuyen) == ((), 600)


def test_someone_who_is_no_longer_stable_bleeds_again():
    table = hurt(10)
    table.act("stabilise", "henry")
    table.act("lift-effect", "sue", effect="stabilised")
    table.act("pass-time", amount=2, unit="minutes")
    assert table["sue"].monitor.overflow == 2
