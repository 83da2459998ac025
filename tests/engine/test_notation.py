from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shadowtable import InputError
from shadowtable.dice.notation import parse
from shadowtable.dice.pools import Pool, Successes


@pytest.mark.parametrize(
    "text",
    [
        "12",
        "sr12",
        "SR 12",
        "12d6 t5",
        "12D6T5",
        "12d6>5",
        "12d6 >= 5",
        "12d6cs>=5",
        "/r 12",
        "/roll sr12",
        "!r 12d6>5 # go",
    ],
)
def test_the_ways_to_type_a_pool(text):
    assert parse(text).roll == Successes(12)
    assert parse(text).reading == "12 dice, counting 5s and 6s"


def test_sr6_is_six_dice():
    assert parse("sr6").roll == Successes(6)


def test_only_a_bare_number_is_left_to_the_system():
    assert [parse(text).bare for text in ("8", "/r 8 # climb", "sr8", "8d6>5")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("4+1d6", (3,), 7),
        ("1d20+5", (12,), 17),
        ("d20 - 1", (1,), 0),
        ("2d20kh1", (4, 17), 17),
        ("2d20kl1", (4, 17), 4),
        ("2d6-1d4", (6, 5, 3), 8),
    ],
)
def test_sums(text, faces, total):
    assert parse(text).roll.count(faces) == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12d6!>5", "Type 12d6>=5"),
        ("12d6cs>5", "Type 12d6>=5"),
        ("201", "at most 200 dice"),
        ("150d6+51d8", "at most 200 dice"),
        ("0", "at least 1 die"),
        ("12 5", "two numbers"),
        ("12d6>7", "from 2 to 6"),
        ("2d20kh3", "keep 3 of 2"),
        ("1d1", "2 to 1000 sides"),
        ("0d6+5", "no dice"),
        ("2-3", "cannot have -1 dice"),
        ("+d20", r"1d20 adv for advantage, or \+1d20 for the sign"),
        ("-d20", "1d20 dis for disadvantage, or -1d20 for the sign"),
        ("1d20+5 t6", r"Type 1d20\+5 # against 6 for the total, or 1d6 t6"),
        ("5d6!!>8", "how its sixes explode"),
        ("2d6 adv", "need one d20"),
        ("4d6d4", "keeps no dice"),
        ("1d6/(1d4-1)", "only by 1 or more"),
        ("1d20 fire +1d6", "part of the roll"),
        ("1d20 sneak adv", "part of the roll"),
        ("4d6 r1", "Cannot read"),
        ("6d6 e6 t5", "Cannot read"),
        ("2d6x2", "Cannot read"),
        ("21x 1d6", "1 to 20 times"),
        ("1d1000*1d1000*2", "at most 1,000,000"),
        ("# just a comment", "nothing to roll"),
        ("twelve", "Cannot read 'twelve'"),
        ("1" * 301, "300 characters"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@given(st.text("0123456789dkhlsrtc+-><=!/#*() ²", max_size=12))
def test_whatever_is_read_can_be_read_again_from_its_reading(text):
    with suppress(InputError):
        roll = parse(text).roll
        assert isinstance(roll, Pool) or parse(str(roll)).roll == roll
