from dataclasses import replace

import pytest

from shadowtable.campaign.founding import beginning_with, demo_campaign
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.health.rules import dose_interval
from tests.support.dice import successes
from tests.support.table import Table


def carrying(who, *picks):
    world = demo_campaign("x07").world
    user = world.characters[who]
    user = replace(user, build=replace(user.build, picks=(*user.build.picks, *picks)))
    return Table(state=beginning_with("x07", replace(world, characters={**world.characters, who: user})))


def test_doses_by_boxes():
    assert [7 * DAY // dose_interval(boxes) for boxes in range(1, 6)] == [1, 3, 7, 14, 21]
    assert dose_interval(2) == 2 * DAY


def test_a_dose_is_used_up_works_for_hours_and_leaves_stun():
    table = carrying("rae", Pick("drugs", "jazz", count=2))
    table.act("dose", "rae", by="rae", dice=[successes(3, of=5)])
    assert (stats.value(table.world, table["rae"], "qui"), table["rae"].build.has("drugs", "jazz").count) == (
        6,
        1,
    )
    table.act("pass-time", amount=3, unit="hours")
    assert (table["rae"].effects, table["rae"].monitor.stun, table["rae"].health.addictions) == ((), 2, {})


def test_steroids_add_nothing_to_muscle_augmentation():
    table = carrying("sue", Pick("drugs", "steroids"))
    table.act("dose", "sue", dice=[successes(2, of=10)])
    assert stats.value(table.world, table["sue"], "str") == 7


def test_a_btl_needs_a_simlink():
    with pytest.raises(IllegalError, match="needs a simlink"):
        carrying("rikki", Pick("drugs", "btl")).act("dose", "rikki", by="rikki")


def test_an_addiction_that_is_a_handicap_gives_neither_boxes_nor_a_high():
    table = carrying("rae", Pick("drugs", "jazz"), Pick("qualities", "addiction", option="jazz"))
    table.act("dose", "rae", by="rae")
    assert (table["rae"].effects, table["rae"].health.addictions) == ((), {})


@pytest.fixture
def craving():
    """Rae has 2 boxes of Jazz, and two days on she is asked about the next dose."""
    table = carrying("rae", Pick("drugs", "jazz"))
    table.act("dose", "rae", dice=[successes(2, of=5)])
    table.act("pass-time", amount=3)
    assert (table["rae"].health.addictions, table.view().time) == ({"jazz": 2}, "Day 3, 20:00")
    return table


def test_another_dose_is_bought_and_risks_more_boxes(craving):
    before = craving["rae"].nuyen
    craving.choose("take", by="rae")
    craving.enter(3, by="rae")
    assert (before - craving["rae"].nuyen, craving.view().time) == (100, "Day 4, 20:00")


@pytest.mark.parametrize(("rolled", "boxes", "asked"), [(3, 1, "choice"), (2, 2, "choice"), (1, 2, "roll")])
def test_withdrawal_removes_a_box_changes_nothing_or_ends_in_a_relapse(craving, rolled, boxes, asked):
    craving.choose("skip", by="rae")
    assert craving.form("test", "rae", test="dodge").form.forecasts[0].summary == "8 dice, limit 1"
    craving.act("pass-time", amount=1)
    craving.enter(rolled, by="rae")
    assert (craving["rae"].health.addictions, craving.prompts[0].need) == ({"jazz": boxes}, asked)
