"""Dice as people type them in other tools."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from shadowtable import InputError
from shadowtable.dice.notation import parse
from shadowtable.dice.roll import AtLeast, chances_of
from tests.support.dice import LoadedDice
from tests.support.table import Table

GROWING = "2 dice and one more for each six, counting 5s and 6s"
COMPOUNDING = "2 dice, with sixes rolled again and added, counting totals of 8 or more"


@pytest.mark.parametrize(
    ("text", "reading", "thrown", "count"),
    [
        ("2+1", "3 dice, counting 5s and 6s", [5, 6, 1], 2),
        ("sr1+2", "3 dice, counting 5s and 6s", [5, 2, 1], 1),
        ("10-8", "2 dice, counting 5s and 6s", [5, 6], 2),
        ("2W6", "the sum of 2d6", [5, 6], 11),
        ("1w20+5", "the sum of 1d20+5", [7], 12),
        ("1d20+5 adv", "the sum of 2d20kh1+5, with the higher of two d20", [7, 15], 20),
        ("1d20 dis", "the sum of 2d20kl1, with the lower of two d20", [7, 15], 7),
        ("4d6d1", "the sum of 4d6kh3, dropping the lowest", [2, 1, 6, 3], 11),
        ("4d6dl1", "the sum of 4d6kh3, dropping the lowest", [2, 1, 6, 3], 11),
        ("4d6dh2", "the sum of 4d6kl2, dropping the highest 2", [2, 1, 6, 3], 3),
        ("2d20 d1", "the sum of 2d20kh1, dropping the lowest", [7, 15], 15),
        ("2d6 ie6 t5", GROWING, [6, 2, 6, 5], 3),
        ("2d6x6cs>=5", GROWING, [6, 6, 1, 4], 2),
        ("{2d6!!}>8", COMPOUNDING, [6, 2, 6, 1], 1),
        ("2d6 t8", COMPOUNDING, [6, 6, 1, 5], 1),
        ("2d6ro<2", "the sum of 2d6ro<=2, with 1s and 2s rolled again once", [2, 3, 1], 4),
        ("1d20min10", "the sum of 1d20min10, with no die below 10", [4], 10),
        ("1d20 + -1", "the sum of 1d20-1", [4], 3),
        ("(2d6+3)*2", "the sum of (2d6+3)*2", [4, 1], 16),
        ("1+2d6/2", "the sum of 1+(2d6/2), rounded down", [4, 1], 3),
        ("d%", "the sum of 1d100", [73], 73),
        ("3 1d6", "3 separate rolls, each the sum of 1d6", [4], 4),
        ("3x 1d6", "3 separate rolls, each the sum of 1d6", [4], 4),
        ("/gmroll 1d20", "the sum of 1d20, for the GM's eyes", [4], 4),
    ],
)
def test_it_is_read_and_rolled(text, reading, thrown, count):
    typed, dice = parse(text), LoadedDice()
    dice.script = list(thrown)
    faces = typed.roll.check(typed.roll.throw(dice))
    assert (typed.reading, typed.roll.count(faces), dice.script) == (reading, count, [])


@pytest.mark.parametrize(
    ("text", "dice", "comment"),
    [
        ("1d20+5 Perception", "1d20+5", "Perception"),
        ("8d6 t5 ! sneak", "8d6t5", "sneak"),
        ("2d6[fire]+3", "2d6+3", "fire"),
        ("1d20 adv disarm the trap", "2d20kh1", "disarm the trap"),
        ("2d20 kill 2 guards", "2d20", "kill 2 guards"),
        ("8 Würfel # with +2", "8", "Würfel, with +2"),
    ],
)
def test_words_are_a_comment(text, dice, comment):
    assert (parse(text).roll, parse(text).comment) == (parse(dice).roll, comment)


@pytest.mark.parametrize(
    "text", ["4d6d1", "4d4kl2", "3d6min3kh2", "(2d6+3)*2", "1d4*1d6-1d4", "3d6/2", "5-2d4kh1"]
)
def test_odds_are_those_of_every_throw(text):
    roll = parse(text).roll
    throws = Counter(map(roll.count, product(*(range(1, sides + 1) for sides in roll.sides))))
    assert chances_of(roll) == {count: Fraction(each, throws.total()) for count, each in throws.items()}
    assert (roll.span[0], roll.span[-1]) == (min(throws), max(throws))


def test_odds_of_dice_that_are_rolled_again():
    assert chances_of(parse("1d6ro<2").roll) == {
        face: Fraction(1, 18) if face <= 2 else Fraction(2, 9) for face in range(1, 7)
    }
    assert chances_of(parse("2d6 t8").roll)[2] == Fraction(5, 36) ** 2
    growing = chances_of(parse("1d6 ie6 t5").roll)
    assert [growing[count] for count in range(3)] == [Fraction(2, 3), Fraction(5, 18), Fraction(5, 108)]
    assert isinstance(max(growing), AtLeast)
    assert growing[11] == Fraction(1, 6) ** 10 * Fraction(1, 3)


def test_odds_reach_far_and_then_are_refused():
    assert chances_of(parse("20d20kh1").roll)[20] == 1 - Fraction(19, 20) ** 20
    with pytest.raises(InputError, match="too many ways"):
        chances_of(parse("200d1000").roll)


@pytest.mark.parametrize(("text", "total"), [("8+3", 20), ("-1", 8), ("0", 9)])
def test_numbers_are_a_bonus_at_a_d20_table(text, total):
    table = Table("d20")
    table.act("roll", text=text, dice=[[9]])
    assert table.entry.cards[0].count == total


def test_separate_rolls_have_a_card_each():
    table = Table()
    table.act("roll", by="sue", text="3x 2d6", dice=[[1, 2], [3, 4], [5, 6]])
    assert [card.count for card in table.entry.cards] == [3, 7, 11]
    assert table.said == ["Read as 3 separate rolls, each the sum of 2d6: 3, 7 and 11."]


def test_a_roll_for_the_gm_is_seen_by_no_other_player():
    table = Table()
    other = next(each.id for each in table.world.characters.values() if each.playable and each.id != "sue")
    table.act("roll", by="sue", text="/gr 2 palming", dice=[[5, 2]])
    seen = [any("palming" in entry.title for entry, _ in table.view(by).log) for by in (None, "sue", other)]
    assert seen == [True, True, False]
    table.act("roll", text="/gmroll 1d20 ambush", dice=[[5]])
    assert not any("ambush" in entry.title for entry, _ in table.view("sue").log)


def test_real_dice_that_add_dice():
    table = Table()
    table.act("roll", by="sue", text="2d6 ie6 t5", throw="hand")
    with pytest.raises(InputError, match="one more for each 6"):
        table.reply("hand", faces="6 2", by="sue")
    table.reply("hand", faces="625", by="sue")
    assert table.entry.cards[0].count == 2


def test_the_form_shows_the_reading_and_its_chances():
    (forecast,) = Table().form("roll", by="sue", text="1d4min2").form.forecasts
    assert forecast.roller.title == "the sum of 1d4min2, with no die below 2"
    assert forecast.chances == {"3+": Fraction(1, 2), "4+": Fraction(1, 4)}
