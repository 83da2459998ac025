from itertools import product

import pytest

from shadowtable.dice.pools import Glitch
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.core.dice import Unruly
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table


@pytest.fixture
def table():
    return Sr6Table()


def test_a_lead_of_four_gives_edge_up_to_two_a_round_and_the_surplus_goes(table):
    table.fight()
    table.shoot(1, 2, weapon="ak-97")
    table.shoot(1, 2, weapon="katana", off_hand=True)
    assert (table.edge("Ann"), table.edge("Bob")) == (4, 4)
    table.shoot(1, 2, weapon="ak-97", range="close")
    for _ in range(3):
        table.shoot(1, 2, weapon="katana")
    assert (table.edge("Ann"), table.edge("Bob")) == (6, 5)
    table.end_round()
    for _ in range(2):
        table.act("award-edge", "Ann")
    table.act("mark", "Cal", track="edge", marked=1)
    assert table.edge("Ann") == 7
    table.act("end-fight")
    assert [table.edge(name) for name in ("Ann", "Bob", "Cal")] == [4, 4, 1]
    table.act("new-night")
    assert table.edge("Cal") == 4


@pytest.mark.parametrize(
    ("boost", "dice", "hits", "left"),
    [
        ("reroll-1", [[6]], 3, 3),
        ("reroll-3", [[6, 5, 2]], 4, 1),
        ("plus-one", [], 3, 2),
        ("hit", [], 3, 1),
        ("reroll-all", [[5] * 6], 8, 0),
    ],
)
def test_one_boost_after_the_roll(table, boost, dice, hits, left):
    table.act("test", "Ann", by="Ann", throw="roll", dice=[[6, 5, 4, 3, 3, 2, 1, 1]])
    table.reply("boost", option=boost, by="Ann", dice=dice)
    assert (table.entry.cards[0].count, table.edge("Ann"), table.prompts) == (hits, left, [])


def test_misses_cannot_all_be_rerolled_after_a_glitch(table):
    table.act("test", "Ann", by="Ann", throw="roll", dice=[[1] * 5 + [5] * 3])
    with pytest.raises(IllegalError, match="glitch"):
        table.reply("boost", option="reroll-all", by="Ann")
    assert table.edge("Ann") == 4


def test_edge_before_the_roll_adds_exploding_dice_and_is_the_only_boost(table):
    table.act("mark", "Ann", track="edge", marked=7)
    table.act("test", "Ann", by="Ann", throw="roll", edge="push", dice=[[6, 6, 5], [2] * 11])
    assert (table.entry.cards[0].count, table.edge("Ann"), table.prompts) == (3, 3, [])


def test_edge_against_the_defender(table):
    table.act(
        "attack",
        "Ann",
        target="Bob",
        edge="spoil",
        dice=[successes(1, 8), successes(2, 8), [3], successes(2, 4)],
    )
    assert (table.boxes("Bob"), table.edge("Ann")) == ((1, 0), 3)
    table.act("mark", "Ann", track="edge", marked=5)
    table.shoot(1, 2, edge="jinx")
    assert table.entry.cards[1].remark == "Glitch"


def test_a_defender_has_the_attacker_reroll_a_hit(table):
    table.act("attack", "Bob", target="Ann", dice=[successes(1, 8)])
    table.choose("spoil", by="Ann", dice=[[2]])
    assert (table.said[-1], table.edge("Ann")) == ("It misses Ann.", 3)


def test_edge_actions(table):
    def with_edge():
        table.act("mark", "Ann", track="edge", marked=5)
        return table

    with_edge().shoot(1, 1, 4, edge="vitals")
    assert table.boxes("Bob") == (2, 0)
    with_edge().act("attack", "Ann", target="Bob", edge="disarm", dice=[successes(1, 8), successes(0, 8)])
    assert (table.boxes("Bob"), table.statuses("Bob")) == ((2, 0), ["Disarmed (Ares Predator VI)"])
    assert table.form("attack", "Bob").form.values["weapon"] == "ak-97"
    table.act("ready", "Bob")
    with_edge().shoot(3, 0, 0, weapon="unarmed", edge="knockout")
    assert (table.boxes("Bob"), table.statuses("Bob")) == ((2, 10), [])


def test_fire_from_cover_saves_the_minor(table):
    table.fight().give("Ann", "cover", level=4)
    table.shoot(1, 2, pool=6, edge="from-cover")
    assert (table.left("Ann"), table.edge("Ann")) == ("0 Majors, 2 Minors", 2)


def test_edge_apart_from_a_roll(table):
    table.fight().act("mark", "Cal", track="edge", marked=7)
    for use, who in (("initiative", ""), ("give", "Ann"), ("strip", "Bob")):
        table.act("spend-edge", "Cal", by="Cal", use=use, who=who)
    assert ([table.edge(name) for name in ("Ann", "Bob", "Cal")], dict(table.order())["Cal"]) == ([5, 3, 2], 12)


@pytest.mark.parametrize(("faces", "hits"), [((5, 5, 6), 5), ((1, 5, 6), 1), ((3, 5, 6), 2)])
def test_the_wild_die(faces, hits):
    assert Unruly(3, wild=True).read(faces).successes == hits


@pytest.mark.parametrize(
    "options", [{"wild": True}, {"twos_glitch": True}, {"wild": True, "twos_glitch": True}]
)
def test_unruly_odds_match_every_throw(options):
    dice = Unruly(4, **options)
    readings = [dice.read(faces) for faces in product(range(1, 7), repeat=4)]
    assert dict(dice.weights().ways) == {each: readings.count(each) for each in set(readings)}
    assert Glitch.CRITICAL in {each.glitch for each in readings}


def test_untrained_and_retries():
    table = Sr6Table(ann={"skills": {}})
    assert (
        table.pool("Ann", "stealth"),
        table.pool("Ann", "stealth", retries=1),
        table.pool("Ann", "memory"),
    ) == (3, 1, 8)
    assert "untrained" in table.form("test", "Ann", test="biotech").problem


def test_a_pool_of_nothing_is_not_rolled(table):
    table.act("test", "Ann", extra_dice=-9, threshold=1)
    assert (table.entry.cards, table.said[-1]) == ((), "Failure.")


def test_teamwork_adds_hits_up_to_the_leaders_rank(table):
    table.act("test", "Ann", by="Ann", test="engineering", helpers="Cal", threshold=3)
    table.enter(6, by="Cal", dice=[successes(4, 12)])
    assert table.said == ["Success, with 1 net hit."]


@pytest.mark.parametrize(
    ("mine", "theirs", "news"),
    [(2, 2, "Ann wins the tie, as the one who acts."), (0, 0, "Bob holds: it takes a hit to win.")],
)
def test_an_opposed_tie_needs_a_hit(table, mine, theirs, news):
    table.act("test", "Ann", test="con", rival="Bob", dice=[successes(mine, 8), successes(theirs, 8)])
    assert table.said == [news]


def test_buying_hits_needs_the_gm(table):
    table.act("test", "Ann", by="Ann", buy=True, threshold=2)
    table.choose("yes")
    assert table.said == ["Ann buys 2 hits.", "Success, with 0 net hits."]


def test_an_extended_test_shrinks_until_it_is_done_or_runs_out(table):
    table.act("extended", "Ann", threshold=5, dice=[successes(2, dice) for dice in (8, 7, 6)])
    assert table.said == ["Done in 3 hours."]
    table.act("extended", "Ann", extra_dice=-6, dice=[successes(1, 2), successes(1, 1)])
    assert table.said == ["The dice run out after 2 hours, at 2 hits."]


def test_the_gm_rolls_for_everyone_in_secret(table):
    table.act("ask-test", secret=True, threshold=2, dice=[successes(2, 8), successes(1, 8)])
    assert (table.said, table.view("Ann").log) == (["Passed: Ann."], [])
