"""Bob is hidden."""

import pytest

from shadowtable.campaign.secrets import UNSEEN
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built


@pytest.fixture
def table():
    table = Sr6Table()
    table.act("hide", "Bob")
    return table


def heard(table):
    view = table.view("Ann")
    return str([view.log, view.pending, view.figures])


@pytest.mark.parametrize("action", ["attack", "cast"])
def test_his_target_defends_without_learning_who_it_is(table, action):
    table.act(action, "Bob", target="Ann", dice=[successes(3, 8)])
    (waiting,) = table.view("Ann").pending
    assert (waiting.entry.title, table.prompts[0].audience) == (UNSEEN, "ann")
    assert "Bob" not in heard(table)
    table.choose("", by="Ann")
    table.enter(1, by="Ann")
    table.enter(3, by="Ann", dice=[successes(5, 8)] * (action == "cast"))
    assert "It hits Ann" in heard(table)
    assert "Bob" not in heard(table)


def test_a_burst_at_him_and_another_is_told_without_him(table):
    table.act("attack", "Cal", target="Bob", also="Ann", mode="wide", weapon="ak-97", dice=[[2] * 4] * 2)
    entry = table.view("Ann").log[0][0]
    assert (entry.title, [line.text for line in entry.lines]) == ("Cal shoots Ann (AK-97)", ["It misses Ann."])


def test_the_gm_is_asked_in_secret_whether_full_auto_catches_him(table):
    table.give("Cal", "stilled")
    table.act("attack", "Ann", by="Ann", target="Cal", weapon="ak-97", mode="fa", dice=[successes(1, 8)])
    table.enter(4, by="Cal")
    before = heard(table)
    assert (table.view("Ann").pending, table.prompts[0].options) == ([], {"": "Nobody", "bob": "Bob"})
    table.choose("bob", dice=[successes(0, 8), successes(2, 4)])
    assert (table.boxes("Bob"), heard(table)) == ((4, 0), before)


def test_a_tie_with_him_makes_no_player_roll(table):
    table.act("start-fight", own_dice=True, dice=[[3]])
    table.enter(11, by="Ann")
    table.enter(9, by="Cal", dice=[[99]])
    assert (table.prompts, [name for name, _score in table.order()]) == ([], ["Bob", "Ann", "Cal"])


def test_players_who_roll_their_own_initiative_break_their_own_tie(table):
    table.act("start-fight", who=["Ann", "Cal"], own_dice=True)
    for who, count in (("Ann", 11), ("Cal", 11), ("Ann", 20), ("Cal", 70)):
        table.enter(count, to=who, by=who)
    assert table.current == "Cal"


def test_his_statuses_do_not_hold_up_the_end_of_a_fight(table):
    table.fight().give("Bob", "burning")
    table.give("Cal", "poisoned", secret=True)
    table.act("end-fight")
    assert table.world.fight is None


def test_a_fear_of_him_does_not_point_to_him(table):
    table.give("Ann", "frightened", source="Bob", fear="the dark")
    assert "bob" not in heard(table).lower()
    assert table.attack_pool("Ann", target="Bob") == 4


def test_a_test_for_him_alone_is_a_secret(table):
    before = heard(table)
    table.act("ask-test", who="Bob", threshold=1, dice=[successes(1, 8)])
    assert (table.said[-1], heard(table)) == ("Passed, unseen: Bob.", before)


def a_friend(table):
    return next(each.id for each in table.world.characters.values() if each.playable and each.name != "Ann")


def test_a_players_wide_confusion_reaches_the_hidden_and_ends_with_the_spell():
    table = Sr6Table(ann=built("spells confusion"))
    table.act("hide", "Bob")
    table.act("cast", "Ann", by="Ann", target=a_friend(table), radius=1, dice=[successes(3, 8)])
    table.reply(dice=[successes(4, 8), successes(4, 8)])
    before = str(table.view("Ann").figures)
    table.choose("bob", dice=[successes(1, 8)])
    assert (table.statuses("Bob"), str(table.view("Ann").figures)) == (["Confused 2"], before)
    table.act("drop", "Ann", by="Ann")
    assert table.statuses("Bob") == []


def test_a_players_fireball_burns_the_hidden_whom_the_gm_says_it_catches():
    table = Sr6Table(ann=built("spells fireball"))
    table.act("hide", "Bob")
    table.act("cast", "Ann", by="Ann", target=a_friend(table), dice=[successes(3, 8)])
    table.choose("")
    table.reply(dice=[successes(4, 8), successes(6, 8)])
    table.choose("bob", dice=[successes(1, 8), successes(0, 4)])
    assert (table.boxes("Bob"), table.statuses("Bob")) == ((4, 0), ["Burning 2"])
