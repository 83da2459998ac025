"""Exact odds, against icepool as an independent reckoner."""

from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import shadowtable
from shadowtable.dice.sums import total
from shadowtable.engine.rules.odds import exact

SUCCESS = icepool.Die([0, 0, 1])
pools, limits = st.integers(0, 14), st.integers(-3, 4)


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


def hits(dice, limit):
    return ((dice + 2 * max(0, -limit)) @ SUCCESS).map(lambda successes: max(0, successes - max(0, limit)))


@given(pools, limits)
def test_hits(dice, limit):
    assert shadowtable.odds("x07.test", {"dice": dice, "limit": limit}, of="hits") == chances(hits(dice, limit))


@given(st.integers(1, 12))
def test_glitches(dice):
    def glitch(ones, successes):
        return "none" if 2 * ones <= dice else "glitch" if successes else "critical"

    die = icepool.d6.map(lambda face: icepool.Vector([int(face == 1), int(face >= 5)]))
    expected = chances((dice @ die).map(glitch, star=True))
    assert shadowtable.odds("x07.test", {"dice": dice}, of="glitch") == expected


@given(pools, limits, pools, st.integers(0, 12), pools, st.booleans())
def test_attacks(dice, limit, dodge, damage, soak, fixed):
    def boxes(margin, soaked):
        return max(0, damage + (0 if fixed else margin) - soaked) if margin > 0 else 0

    expected = icepool.map(boxes, hits(dice, limit) - dodge @ SUCCESS, soak @ SUCCESS)
    inputs = {"dice": dice, "limit": limit, "dodge": dodge, "damage": damage, "soak": soak, "fixed": fixed}
    assert shadowtable.odds("x07.attack", inputs, of="boxes") == chances(expected)


@given(st.integers(0, 16), st.integers(0, 4))
def test_initiative(bonus, dice):
    inputs = {"bonus": bonus, "dice": dice}
    assert shadowtable.odds("x07.initiative", inputs, of="score") == chances(dice @ icepool.d6 + bonus)


@given(st.integers(2, 4), st.sampled_from([4, 6, 8]), st.integers(1, 2))
def test_keeping_the_highest(dice, sides, keep):
    odds = exact(None, lambda play: play.roll("roll", total(dice, sides, keep=keep)))
    assert odds == chances(icepool.d(sides).highest(dice, keep))


def test_the_henchmans_tail_is_shown_as_or_more():
    odds = shadowtable.odds("x07.henchman", of="successes")
    assert odds == chances(icepool.d6.explode(depth=6).map(lambda face: min(face // 2, 15)))
    assert repr(max(odds)) == "15 or more"
    assert float(sum(successes * chance for successes, chance in odds.items())) == pytest.approx(1.8, abs=0.001)


def test_six_dice_at_limit_one():
    odds = shadowtable.odds("x07.test", {"dice": 6, "limit": 1}, of="successes")
    assert (odds[0], odds[1], 1 - odds[0] - odds[1]) == (
        Fraction(64, 729),
        Fraction(192, 729),
        Fraction(473, 729),
    )


def test_a_decision_takes_its_default():
    assert exact(None, lambda play: play.choose("side", ["left", "right"], "right")) == {"right": 1}


def test_a_runaway_query_is_refused():
    def nine_dice_one_by_one(play):
        return sum(play.roll("die", die) for _ in range(9))

    die = total(1)
    with pytest.raises(shadowtable.InputError, match="Too large for exact odds"):
        exact(None, nine_dice_one_by_one)
