"""The odds beside a target."""

from fractions import Fraction

import pytest

from shadowtable.engine.actions.forms import Stake
from shadowtable.rulesets.minced.state import Harm
from tests.support.minced import build, fight_with, table_with, tactic

ONE_DIE = {"extra_dice": -7}
THIRD = Fraction(1, 3)


def forecast(table, who="Mook", **values):
    return table.form("attack", who, **values).form.forecasts[0]


def test_one_die_against_three_hits_for_eight_less_resistance():
    found = forecast(table_with(), **ONE_DIE)
    hits = THIRD * (1 - THIRD) ** 3
    assert {hit.hp_lost: share for hit, share in found.outcomes.items()} == {0: 1 - hits, 7: hits}
    assert (found.chances[Stake.HITS], found.chances[Stake.DROPS]) == (hits, 0)


@pytest.mark.parametrize(
    ("picks", "harm", "drops"),
    [((), Harm(0, 1), THIRD), (("tough-as-nails",), Harm(0, 1), 0), (("tough-as-nails",), Harm(18, 1), THIRD)],
)
def test_a_drop_is_by_wounds_or_by_hp(picks, harm, drops):
    assert forecast(table_with(*picks, state={"harm": harm}), **ONE_DIE).chances[Stake.DROPS] == drops


def test_a_shock_through_metal_drops_by_its_stun():
    table = table_with("armor/security-armor", mook=build("weapons/taser"), state={"harm": Harm(stun=6)})
    chances = forecast(table).chances
    assert chances[Stake.DROPS] == chances[Stake.HITS] > 0


def test_cover_lowers_the_odds_and_looking_changes_nothing():
    table = table_with()
    assert forecast(table, cover="car").chances[Stake.HITS] < forecast(table).chances[Stake.HITS]
    assert table["Ada"].harm == Harm()


def test_a_player_gets_no_outcomes_against_an_npc():
    assert forecast(table_with(), "Ada", by="Ada").outcomes == {}


@pytest.mark.parametrize(
    ("fired", "action", "mode"), [(0, "attack", "full-auto"), (27, "attack", "burst"), (30, "reload", None)]
)
def test_the_tactic_fires_what_the_magazine_allows_at_someone_who_cannot_dodge(fired, action, mode):
    table = fight_with("weapons/smg", skills={"automatic_weapons": 9}, state={"fired": {"smg": fired}})
    table.act("tire", "Mook")
    move = tactic(table, "Ada", "Mook")
    fired_as = move.order.strikes[0].mode.key if move.action == "attack" else None
    assert (move.action, fired_as) == (action, mode)
