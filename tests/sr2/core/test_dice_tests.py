"""The Rule of Six, the Rule of One, the skill web and the Karma Pool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets.sr2.core.dice import Exploding, chance_per_die
from shadowtable.web.rendering import regions
from tests.support.sr2 import GUARD, change, hits, misses, shown, sr2_table


@pytest.mark.parametrize(
    ("target", "odds"), [(4, "1/2"), (6, "1/6"), (7, "1/6"), (8, "5/36"), (13, "1/36"), (15, "1/54")]
)
def test_the_chance_of_one_die(target, odds):
    assert chance_per_die(target) == Fraction(odds)


@pytest.mark.parametrize(
    ("target", "ones", "spared", "spoils"), list(product((2, 5, 8), (0, 1, 2), (0, 1), (True, False)))
)
def test_the_odds_are_those_of_every_throw(target, ones, spared, spoils):
    dice = Exploding(3, target, ones=ones, spared=spared, spoils=spoils)
    die = {face: Fraction(1, 6) for face in range(1, 6)} | {
        face: Fraction(1, 36) for face in (7, 8, 9, 10, 11, 13)
    }
    expected = Counter()
    for faces in product(die, repeat=3):
        expected[dice.read(faces)] += die[faces[0]] * die[faces[1]] * die[faces[2]]
    ways, total = dice.weights()
    assert {result: Fraction(count, total) for result, count in ways.items()} == expected


def test_the_card_shows_each_chain():
    table = sr2_table()
    table.act("test", "Obsidian", test="strength", target_number=14, dice=[[6, 6, 3], [6, 1]])
    (card,) = table.entry.cards
    assert [die.face for die in card.dice] == [6, 6, 3, 6, 1]
    assert [die.look for die in card.dice] == ["hit", "hit chained", "hit chained", "", "chained"]
    assert (card.count, card.verdict, card.remark) == (1, "1 success, TN 14", "")


def test_real_dice_are_typed_as_totals():
    table = sr2_table()
    table.act("test", "Obsidian", test="strength", throw="hand")
    with pytest.raises(InputError, match="cannot show 6"):
        table.reply("hand", faces="6 2")
    table.reply("hand", faces="15 2")
    assert table.entry.cards[0].count == 1


def test_the_target_number_never_drops_below_two():
    assert shown(sr2_table(), "test", "Fenris", test="firearms", extra_target=-9) == (6, 2)


def test_the_web_offers_the_best_route_first():
    form = sr2_table().form("test", "Scarecrow", by="Scarecrow", test="cybertechnology").form
    routes = next(field for field in form.fields if field.name == "route")
    assert list(routes.options.values()) == [
        "Computer Theory 6 (2 dots, +4 TN)",
        "Intelligence 6 (3 dots, +6 TN)",
    ]


def test_only_the_gm_opens_another_route():
    table, route = sr2_table(), {"test": "biotech", "route": "other", "route_from": "firearms", "route_dots": 3}
    assert shown(table, "test", "Fenris", **route) == (6, 10)
    with pytest.raises(InputError):
        table.act("test", "Fenris", by="Fenris", **route)


@pytest.mark.parametrize(("rule", "remark"), [("skill", "Fumble"), ("skill-dice", ""), ("off", "")])
def test_ones_on_extra_dice(rule, remark):
    table = sr2_table("security-guard", rule_of_one=rule)
    table.act("test", GUARD, test="armed_combat", extra_dice=2, dice=[[5, 1, 1, 2]])
    assert table.entry.cards[0].remark == remark


def test_a_fumble_can_keep_its_successes():
    table = sr2_table("security-guard", fumbles_spoil=False)
    table.act("test", GUARD, test="armed_combat", extra_dice=1, dice=[[5, 1, 1]])
    assert (table.entry.cards[0].count, table.entry.cards[0].remark) == (1, "Fumble")


def test_rerolls_cost_one_then_two():
    table = sr2_table()
    change(table, "GoldenEyes", karma_gained=1)
    table.act("test", "GoldenEyes", test="strength", throw="roll", dice=[hits(1, 3)])
    assert list(table.prompts[0].options) == ["karma-1"]
    table.reply("boost", option="karma-1", dice=[hits(1, 2)])
    assert list(table.prompts[0].options) == ["karma-2"]
    table.reply("boost", option="karma-2", dice=[[6, 2]])
    assert (table.entry.cards[0].count, table["GoldenEyes"].karma_spent) == (3, 3)
    table.act("refill-karma")
    assert table["GoldenEyes"].karma_spent == 0


def test_karma_buys_dice():
    table = sr2_table()
    table.act("test", "GoldenEyes", test="strength", karma=2, dice=[hits(5, 5)])
    assert table["GoldenEyes"].karma_spent == 2


def test_karma_averts_a_fumble_but_does_not_reroll_it():
    table = sr2_table()
    table.act("test", "Fenris", test="athletics", throw="roll", dice=[[1, 1]])
    shown = "".join(regions(table.view("Fenris")).values())
    assert " disabled>Reroll failures" in shown
    assert "A fumble cannot be rerolled" in shown
    with pytest.raises(IllegalError, match="cannot be rerolled"):
        table.reply("boost", option="karma-1")
    table.reply("keep")
    table.choose("avert")
    assert (table.said, table["Fenris"].karma_spent) == (["Fenris spends 1 Karma, and only fails."], 1)


def test_an_opposed_test_gives_net_successes():
    table = sr2_table("security-guard")
    table.act("opposed", "GoldenEyes", test="negotiation", rival=GUARD, dice=[hits(3, 3), hits(1, 3)])
    assert table.said == ["GoldenEyes wins by 2 net successes."]


def test_a_dwarf_resists_disease():
    table = sr2_table()
    change(table, "Scarecrow", {"metatype": "dwarf"})
    assert [shown(table, "test", "Scarecrow", test="body", disease=each)[0] for each in (False, True)] == [4, 6]


def test_stealth_is_changed_by_movement_and_noise_and_raises_the_observers_target():
    table = sr2_table("security-guard")
    assert shown(table, "sneak", "Fenris", pace="walking", noise=2) == (4, 7)
    table.act("sneak", "Fenris", dice=[hits(2, 4)])
    table.act("notice", GUARD, sneaker="Fenris", dice=[hits(3, 3)])
    assert table.said == [f"{GUARD} does not notice Fenris."]
    table.act("notice", GUARD, sneaker="Fenris", dice=[[6, 1], misses(2)])
    assert table.said == [f"{GUARD} notices Fenris."]


def test_an_npcs_stealth_stays_secret():
    table = sr2_table("security-guard")
    table.act("sneak", GUARD, dice=[[6, 3, 6, 3, 2]])
    assert shown(table, "notice", "Fenris", by="Fenris", sneaker=GUARD) == (4, 4)
    table.act("notice", "Fenris", by="Fenris", sneaker=GUARD, dice=[hits(4, 4)])
    (card,) = table.view("Fenris").log[0][0].cards
    assert (card.count, card.verdict) == (0, "")
    assert "Stealth" not in [part.label for number in card.numbers for part in number.parts]


def test_a_secret_sneaker_is_not_offered_to_players():
    table = sr2_table("security-guard")
    table.act("add-effect", GUARD, condition="sneaking", secret=True)
    sneaker, *_ = table.form("notice", "Fenris", by="Fenris").form.fields
    assert list(sneaker.options.values()) == ["Anything amiss"]


def test_a_troll_resists_with_an_extra_die():
    table = sr2_table("troll-enforcer", knockdown=False)
    table.act("resist", "Troll enforcer", power=20)
    table.choose(0, dice=[misses(10)])
    assert [part.amount for part in table.entry.cards[0].numbers[0].parts] == [4, 5, 1]
