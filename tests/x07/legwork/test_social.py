"""Etiquette, withheld dice, and all kinds of Talking."""

import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.legwork import carrying, cover_of
from tests.support.pages import pool
from tests.support.table import Table


def among_strangers(sue=1, skye=4):
    table = Table()
    table.act("ask-test", test="etiquette", who=["sue", "skye"])
    table.enter(sue, to="sue", by="sue")
    table.enter(skye, to="skye", by="skye")
    return table


def with_a_ganger(**kit):
    table = Table()
    table.act("add-npcs", **kit)
    return table


def attitudes(table, who="Ganger"):
    return [effect.name for effect in table[who].effects]


def test_the_teams_average_rounds_down_and_is_on_every_board():
    table = among_strangers(sue=1, skye=4)
    assert table.said[0] == "The team's average is 2."
    (team,) = table.view("rikki").board[0].items
    assert (team.label, team.value, team.button) == ("Team Etiquette", "2", None)


def test_a_house_rule_rounds_it_up():
    table = Table()
    table.act("settings", team_rounds_up=True)
    table.act("team-etiquette", who=["sue", "skye"])
    table.enter(1)
    table.enter(4)
    assert table.world.scrutiny.value == 3


@pytest.mark.parametrize(("among", "dice"), [("street", "4 dice"), ("gang", "3 dice"), ("academic", "2 dice")])
def test_a_similar_subculture_gives_dice(among, dice):
    table = Table()
    table.act("subculture", "sue", by="sue", subculture="street")
    table.act("team-etiquette", who=["sue"], subculture=among)
    assert table.prompts[0].dice == dice


def test_only_the_gm_hears_that_a_glitch_earns_bad_advice():
    table = Table()
    table.act("team-etiquette", who=["sue"])
    table.reply(dice=[[1, 1]])
    assert "bad advice" in table.said[-1]
    assert "bad advice" not in str(table.view("sue").log[0])


@pytest.mark.parametrize(("withheld", "dice"), [(2, 7), (1, 8), (0, 9)])
def test_cover_is_the_dice_withheld(withheld, dice):
    table = among_strangers()
    table.act("test", "sue", test="firearms", withheld_social=withheld, dice=[successes(1, of=dice)])
    assert (cover_of(table, "sue", "social"), cover_of(table, "skye", "social")) == (withheld, 2)


def test_decking_withholds_but_searching_perception_and_plain_talking_do_not():
    table = among_strangers()
    assert pool(table, "test", "skye", test="computer") == "7 dice"
    assert pool(table, "search", "skye") == "9 dice"
    assert pool(table, "test", "skye", test="perception") == "9 dice"
    assert pool(table, "talk", "skye", approach="negotiation") == "8 dice"
    assert pool(table, "talk", "skye", approach="con") == "6 dice"
    assert pool(table, "talk", "skye", approach="con", faking=False) == "8 dice"


def test_nobody_withholds_more_dice_than_they_have():
    table = among_strangers(sue=2, skye=6)
    table.act("test", "sue", test="computer")
    assert cover_of(table, "sue", "social") == 3


def test_perception_must_beat_the_cover_of_each_member():
    table = among_strangers()
    table.act("test", "sue", test="firearms", withheld_social=1, dice=[successes(1, of=8)])
    table.act("notice", realm="social", dice=[successes(2, of=8)])
    assert table.said == ["A guard finds Samurai Sue out of place."]
    assert list(table.world.scrutiny.covers) == ["skye"]


def test_gross_behaviour_is_met_with_defiance():
    assert (
        among_strangers().form("notice", realm="social", gross=True).form.forecasts[0].roller.title
        == "Defiance"
    )


def test_the_act_ends_with_the_scene():
    table = among_strangers()
    table.act("pass-time", amount=10, unit="minutes")
    assert table.world.scrutiny.value == 2
    table.act("pass-time", amount=1, unit="hours")
    assert pool(table, "test", "sue", test="firearms") == "9 dice"


@pytest.mark.parametrize(
    ("mine", "said"),
    [(5, "Silver Skye sets the terms, by 2 hits"), (3, "A tie"), (2, "Johnson sets the terms")],
)
def test_negotiating_with_someone_who_is_not_on_the_table(mine, said):
    table = Table()
    table.act("talk", "skye", by="skye", level=5, harder=1, dice=[successes(2, of=10), successes(mine, of=8)])
    assert table.said[0].startswith(said)


@pytest.mark.parametrize(("defiance", "left"), [(1, ["Conned"]), (3, []), (4, ["Suspicious"])])
def test_a_tied_con_raises_no_suspicion(defiance, left):
    table = with_a_ganger()
    table.act("talk", "skye", approach="con", dice=[successes(3, of=8), successes(defiance, of=6)])
    assert attitudes(table) == left


@pytest.mark.parametrize(("each_point", "dice"), [(True, "14 dice"), (False, "12 dice")])
def test_an_impersonation_makes_later_cons_easier(each_point, dice):
    table = with_a_ganger()
    table.act("settings", trust_for_each_point=each_point)
    role = {"approach": "impersonation", "familiarity": "friend", "subject": "business"}
    assert pool(table, "talk", "skye", **role) == "8 dice, limit 3"
    table.act("talk", "skye", **role, dice=[successes(5, of=8), successes(1, of=6)])
    assert pool(table, "talk", "skye", approach="con") == dice
    assert pool(table, "talk", "skye", approach="con", target="") == "8 dice"


def test_strength_11_has_3_more_dice_against_strength_5():
    table = with_a_ganger(level=5)
    table.act("edit", "nasuke", str=6)
    dice, _limit = table.form("talk", "nasuke", approach="intimidation").form.forecasts[0].roller.numbers
    assert [(part.label, part.amount) for part in dice.parts][-1] == ("Stronger", 3)


def test_escalating_adds_to_the_same_test():
    table = with_a_ganger()
    table.act("talk", "skye", approach="interrogation", dice=[successes(2, of=8), successes(3, of=6)])
    assert attitudes(table) == ["Hostile"]
    table.act("escalate", "skye", by="skye", dice=[[5, 2]])
    assert attitudes(table) == ["Hostile"]
    table.act("escalate", "skye", by="skye", dice=[[5, 2]])
    assert attitudes(table) == ["Cowed"]
    with pytest.raises(IllegalError):
        table.act("escalate", "skye")


def test_defiance_is_rolled_once_an_escalation_scores_the_first_hit():
    table = Table()
    table.act("talk", "skye", approach="intimidation", dice=[successes(0, of=8)])
    table.act("escalate", "skye", dice=[[5, 5], successes(1, of=8)])
    assert table.said == ["Johnson gives in, by 1 hit, and will not forgive it."]


def test_the_less_charismatic_is_harder_for_each_two_points():
    table = with_a_ganger(level=6)
    assert pool(table, "talk", "sue", approach="seduction").endswith("limit 2")
    assert pool(table, "talk", "skye", approach="seduction", man=True) == "8 dice"
    table.act("settings", men_seduce_harder=True)
    assert pool(table, "talk", "skye", approach="seduction", man=True) == "8 dice, limit 1"


@pytest.mark.parametrize(
    ("theirs", "mine", "charmed"),
    [
        (successes(2, of=6), successes(2, of=8), "Ganger"),
        (successes(4, of=6), successes(2, of=8), "Silver Skye"),
        (successes(1, of=6), [1] * 5 + [6] * 3, None),
    ],
)
def test_a_willing_partner_opposes_and_a_glitch_spoils_it(theirs, mine, charmed):
    table = with_a_ganger()
    table.act("talk", "skye", approach="seduction", mood="willing", dice=[theirs, mine])
    assert [each.name for each in table.world.characters.values() if each.effect("charmed")] == [
        charmed
    ] * bool(charmed)


def test_someone_neutral_resists_and_someone_averse_cannot_be_seduced():
    table = with_a_ganger()
    with pytest.raises(IllegalError, match="strongly averse"):
        table.act("talk", "skye", by="skye", approach="seduction", mood="averse")
    table.act("talk", "skye", approach="seduction", dice=[successes(2, of=8), successes(1, of=6)])
    assert attitudes(table) == ["Charmed"]


def test_shocking_but_funny_helps_only_friendly_talk():
    table = carrying(Table(), "skye", "moves", "shocking-but-funny")
    assert [pool(table, "talk", "skye", approach=each) for each in ("negotiation", "seduction", "con")] == [
        "9 dice",
        "9 dice",
        "8 dice",
    ]


@pytest.mark.parametrize(("withheld", "afterwards"), [(0, "3 dice"), (1, "2 dice")])
def test_fighting_openly_ends_the_act(withheld, afterwards):
    table = Table()
    table.act("ask-test", test="etiquette", who=["sue"])
    table.enter(1)
    table.act("start-fight", who=["sue"], dice=[[1]])
    table.act("attack", "sue", target="rae", withheld_social=withheld, dice=[successes(0, of=9 - withheld)])
    table.act("end-fight")
    assert pool(table, "test", "sue", test="biotech") == afterwards
