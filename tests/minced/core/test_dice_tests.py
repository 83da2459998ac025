"""Success tests, opposed tests, Edge, rerolls and locks."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from tests.support.dice import successes
from tests.support.minced import fields, shown, table_with


def test_attributes_alone_succeed_on_four_but_untrained_skills_do_not():
    table = table_with()
    table.act("test", "Ada", test="strength", threshold=2, dice=[[4, 4, 1, 1]])
    assert table.said == ["Passed."]
    table.act("test", "Ada", test="sneak", dice=[[4, 4, 1, 1]])
    table.choose("critical")
    assert table.said == ["A critical glitch."]


def test_a_bonus_success_needs_a_rolled_one():
    table = table_with()
    table.act("test", "Ada", test="pistols", extra_successes=2, dice=[successes(0, 8)])
    assert table.said == ["A glitch."]


def test_an_opposed_tie_goes_to_whoever_resists_and_fours_do_not_count():
    table = table_with()
    table.act("contest", "Ada", test="strength", theirs="strength", dice=[[5, 4, 4, 4], [5, 1, 1, 1]])
    assert table.said == ["Mook holds. Failed."]


def test_a_specialization_is_a_switch_and_the_pool_shown_is_the_pool_rolled():
    table = table_with(specializations={"pistols": "Tasers"})
    assert shown(table, test="pistols", special_pistols=True) == "10 dice"
    assert shown(table, test="pistols", special_pistols=False) == "8 dice"
    assert "special_pistols" not in fields(table, test="sneak")
    table.act("test", "Ada", test="pistols", special_pistols=False, dice=[successes(1, 8)])


def test_escape_artist_goes_by_either_attribute():
    table = table_with(strength=6)
    assert [shown(table, test="escape_artist", attribute=each) for each in ("quickness", "strength")] == [
        "4 dice",
        "6 dice",
    ]


def test_edge_gives_as_many_tests_a_night_as_dice():
    table = table_with(edge=2)
    for _ in range(2):
        table.act("edge", "Ada", dice=[[4, 1]])
    assert table.said == ["Luck holds."]
    with pytest.raises(IllegalError):
        table.act("edge", "Ada")
    table.act("new-night")
    assert stats.edge_left(table.world, table["Ada"]) == 2


def test_a_reroll_costs_karma_that_the_ledger_shows():
    table = table_with(state={"karma": 3})
    table.act("test", "Ada", by="Ada", test="pistols", throw="roll", dice=[successes(0, 8)])
    table.reply("boost", option="reroll", by="Ada", dice=[successes(2, 8)])
    table.answer_everything()
    assert (table.said, table["Ada"].karma) == (["Passed."], 2)
    assert [booking.karma for booking in table.world.ledger.values()] == [-1]


def test_a_door_lock_without_a_tool_costs_four_dice():
    assert shown(table_with(skills={"locksmith": 3}), "bypass") == "3 dice"
    assert shown(table_with("gear/lockpicks", skills={"locksmith": 3}), "bypass") == "7 dice"


@pytest.mark.parametrize(("second", "result"), [(2, "It opens."), (1, "The anti-tamper system trips.")])
def test_an_anti_tamper_keypad_takes_two_wins(second, result):
    table, device = table_with(), successes(1, 3)
    table.act(
        "bypass", "Ada", way="keypad", tamper=True, dice=[successes(2, 4), device, successes(second, 4), device]
    )
    assert table.said == [result]


def test_scanners():
    table = table_with(intelligence=6)
    assert shown(table, "bypass", way="face") == "6 dice"
    with pytest.raises(IllegalError, match="no voice modulator"):
        table.act("bypass", "Ada", by="Ada", way="voice")
    table.act("bypass", "Ada", way="dna", dice=[successes(1, 6), successes(0, 3)])
    assert table.said == ["It takes 5 hours.", "It opens."]


@pytest.mark.parametrize(
    ("extra", "rank"), [(-4, "amateur"), (0, "professional"), (4, "world class"), (5, "extraordinary")]
)
def test_the_form_says_how_good_a_pool_is(extra, rank):
    assert table_with().form("test", "Ada", test="pistols", extra_dice=extra).form.notes == [
        f"This pool is {rank}."
    ]
