"""Pools, limits, Edge and NPC shortcuts at the table."""

import pytest

from shadowtable.errors import InputError
from tests.support.dice import successes
from tests.support.table import Table


def pool(table, who, test, **values):
    return table.form("test", who, test=test, **values).form.forecasts[0].summary


def test_a_pool_is_attribute_and_skill_with_its_parts_named():
    dice, _limit = Table().form("test", "sue", test="close_combat").form.forecasts[0].roller.numbers
    assert [(part.label, part.amount) for part in dice.parts] == [
        ("Strength", 6),
        ("Muscle augmentation", 1),
        ("Close Combat", 4),
    ]


def test_an_untrained_skill_rolls_the_attribute():
    assert pool(Table(), "sue", "computer") == "3 dice"


def test_steps_are_netted_before_any_become_dice():
    assert pool(Table(), "skye", "dodge", harder=1, extra_harder=-3) == "12 dice"


def test_ideal_and_awful_conditions():
    assert pool(Table(), "sue", "firearms", conditions="ideal") == "11 dice"
    assert pool(Table(), "sue", "firearms", conditions="awful") == "9 dice, limit 1"


@pytest.mark.parametrize(
    ("rolled", "verdict"), [(3, "1 hit"), (2, "fails, as a tie goes to the limit"), (1, "fails")]
)
def test_equalling_the_limit_achieves_nothing(rolled, verdict):
    table = Table()
    table.act("test", "sue", test="firearms", harder=2, dice=[successes(rolled, of=9)])
    assert table.entry.cards[0].verdict == verdict


@pytest.mark.parametrize(
    ("faces", "remark"), [([1, 1, 5], "Glitch"), ([1, 1, 2], "Critical glitch"), ([1, 2, 2], "")]
)
def test_the_card_shows_a_glitch(faces, remark):
    table = Table()
    table.act("test", "sue", test="computer", dice=[faces])
    assert table.entry.cards[0].remark == remark


def test_wounds_land_only_on_the_right_tests():
    table = Table()
    table.act("mark", "sue", track="physical", marked=7)
    table.act("mark", "sue", track="stun", marked=4)
    tests = ("firearms", "dodge", "perception", "defiance", "soak")
    assert [pool(table, "sue", test) for test in tests] == [
        "9 dice, limit 2",
        "7 dice",
        "6 dice",
        "4 dice",
        "18 dice",
    ]
    (wounds,) = table.form("test", "sue", test="soak").form.forecasts[0].roller.numbers[1].parts
    assert (wounds.label, wounds.ignored) == ("Wounds", "never on a resistance roll")


def test_a_wound_step_of_four_reaches_the_sheet_the_odds_and_the_roll():
    table = Table()
    table.act("settings", wound_step=4)
    table.act("mark", "sue", track="physical", marked=7)
    assert table.view().figure("sue").glance.penalty == "+1 harder"
    assert pool(table, "sue", "firearms") == "9 dice, limit 1"
    table.act("test", "sue", test="firearms", dice=[successes(2, of=9)])
    assert table.entry.cards[0].verdict == "1 hit"


def test_a_pool_over_200_dice_is_refused():
    with pytest.raises(InputError, match="at most 200 dice"):
        Table().act("test", "sue", test="firearms", extra_dice=200)


@pytest.mark.parametrize(
    ("resisted", "said"), [(1, "It works, with 2 hits left."), (3, "It only grazes."), (4, "It fails.")]
)
def test_a_resisted_test(resisted, said):
    table = Table()
    table.act("add-npcs")
    table.act(
        "test", "skye", test="talking", rival="Ganger", dice=[successes(3, of=8), successes(resisted, of=6)]
    )
    assert table.said == [said]


def test_in_an_opposed_test_the_npc_rolls_first():
    table = Table()
    table.act("add-npcs")
    table.act(
        "test",
        "skye",
        test="talking",
        rival="Ganger",
        contest="oppose",
        dice=[successes(1, of=6), successes(3, of=8)],
    )
    assert [card.name for card in table.entry.cards] == ["Ganger", "Silver Skye"]
    assert table.said == ["Silver Skye wins by 2 hits."]


def test_edge_rerolls_the_failures_once_and_is_paid_when_spent():
    table = Table()
    table.act("test", "sue", by="sue", test="computer", throw="roll", dice=[[1, 1, 6]])
    assert [prompt.need for prompt in table.prompts] == ["keep"]
    table.reply("boost", by="sue", option="edge", dice=[[5, 2]])
    (card,) = table.entry.cards
    assert (card.count, card.remark, table["sue"].edge_spent, table.prompts) == (2, "", 1, [])


def test_without_edge_a_roll_is_kept_at_once_until_a_new_night():
    table = Table()
    table.act("mark", "sue", track="edge", marked=0)
    table.act("test", "sue", by="sue", test="computer", throw="roll", dice=[[1, 1, 6]])
    assert table.prompts == []
    table.act("new-night")
    assert table["sue"].edge_spent == 0


def test_a_player_can_ask_never_to_be_asked():
    table = Table()
    table.act("keep-rolls", "sue", by="sue", keeps=True)
    table.act("test", "sue", by="sue", test="computer", throw="roll", dice=[[2, 2, 2]])
    assert table.prompts == []


def test_edge_on_real_dice_is_paid_for():
    table = Table()
    table.act("test", "sue", by="sue", test="computer", throw="hand")
    table.enter(2, by="sue", option="edge")
    assert (table["sue"].edge_spent, table.entry.cards[0].notes) == (
        1,
        ("Rolled by hand", "Edge rerolled the failures"),
    )


def test_the_gm_asks_several_players_at_once():
    table = Table()
    table.act("ask-test", test="stealth", who=["sue", "skye"])
    assert [(prompt.name, prompt.dice) for prompt in table.prompts] == [
        ("Samurai Sue", "7 dice"),
        ("Silver Skye", "7 dice"),
    ]
    table.enter(4, to="skye", by="skye")
    table.enter(1, to="sue", by="sue")
    assert [card.count for card in table.entry.cards] == [1, 4]


def test_npc_shortcuts():
    table = Table()
    for stock in ("veteran", "ganger", "ghoul", "spirit"):
        table.act("add-npcs", stock=stock)
    assert pool(table, "Veteran", "biotech") == "12 dice"
    assert [pool(table, "Ganger", "soak"), pool(table, "Veteran", "soak")] == ["6 dice", "19 dice"]
    assert [pool(table, "Ghoul", test) for test in ("close_combat", "defiance", "soak")] == [
        "10 dice",
        "4 dice",
        "6 dice",
    ]
    assert pool(table, "Spirit", "perception") == "8 dice"


def test_a_henchman_rolls_one_exploding_die_and_any_bonus_dice():
    table = Table()
    table.act("add-npcs", stock="henchman")
    table.act("test", "Henchman", test="firearms", harder=-1, dice=[[6, 3], [5, 2]])
    (card,) = table.entry.cards
    assert (card.count, [die.face for die in card.dice]) == (5, [6, 3, 5, 2])
