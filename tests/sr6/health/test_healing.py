import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, faces


def wounded(boxes=7, track="physical", medic=("gear medkit",), patient=()):
    table = Sr6Table(ann=built(*medic), cal=built(*patient))
    table.act("mark", "Cal", track=track, marked=boxes)
    return table


def test_first_aid_a_medkit_and_a_days_rest():
    table, left = wounded(), []
    for action, dice in (("first-aid", "21651253"), ("medkit", "32464212")):
        table.act(action, "Ann", by="Ann", dice=faces(dice))
        left.append(table.boxes("Cal")[0])
    table.act("pass-time", amount=1, unit="days", dice=faces("3543623413"))
    assert [*left, table.boxes("Cal")[0]] == [5, 3, 1]


def test_each_method_works_once_on_a_set_of_wounds():
    table = wounded(track="stun")
    table.act("first-aid", "Ann", dice=[successes(0, 8)])
    with pytest.raises(IllegalError):
        table.form("first-aid", "Ann")
    table.act("damage", "Cal", boxes=2, kind="stun", soak=False)
    table.act("first-aid", "Ann", dice=[successes(8, 8)])
    assert table.boxes("Cal") == (0, 6)


def test_low_essence_and_no_kit_make_it_harder():
    table = wounded(medic=(), patient=(Pick("ware", "wired-reflexes", 3),))
    assert "edge" not in table.form("first-aid", "Ann").form.values
    table.act("first-aid", "Ann", dice=[successes(5, 6)])
    assert table.boxes("Cal") == (6, 0)


def test_first_aid_has_a_minute_and_a_medkit_an_hour_and_one_refill():
    table = wounded().fight()
    table.act("end-fight")
    table.act("pass-time", amount=2, unit="minutes", activity="busy")
    with pytest.raises(IllegalError):
        table.form("first-aid", "Ann")
    table.act("medkit", "Ann", dice=[successes(0, 8)])
    table.act("damage", "Cal", boxes=1, soak=False)
    assert "empty" in table.form("medkit", "Ann", by="Ann").problem


def test_rest_rolls_each_hour_without_the_wound_penalty_until_it_is_done():
    table = wounded(6, "stun")
    table.act("pass-time", amount=3, unit="hours", dice=[successes(4, 10), successes(2, 10)])
    assert table.boxes("Cal") == (0, 0)


def test_first_aid_says_why_a_hurt_friend_is_not_on_its_list():
    table = wounded(medic=("spells armor",))
    table.dice.ahead = [2] * 40
    table.act("cast", "Ann", spell="armor")
    assert "Ann has only Drain, which takes rest." in table.form("first-aid", "Ann").form.notes
