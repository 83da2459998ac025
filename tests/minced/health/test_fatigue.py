"""Fatigue, hardship, first aid and rest."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import blows
from shadowtable.rulesets.minced.state import Harm
from tests.support.dice import successes
from tests.support.minced import fight_with, stat, table_with


def wait(table, hours, activity="active", **options):
    table.act("pass-time", amount=hours, unit="hours", activity=activity, **options)


@pytest.mark.parametrize(("stages", "threshold", "quickness"), [(1, 5, 4), (2, 3, 2), (3, 3, 2)])
def test_the_stages(stages, threshold, quickness):
    table = table_with(strength=2)
    table.act("tire", "Ada", stages=stages)
    assert (stat(table, "stun_threshold"), stat(table, "quickness")) == (threshold, quickness)
    assert stat(table, "strength") == (2 if stages == 1 else 1)
    assert blows.defence(table.world, table["Ada"], 2) is None


def test_major_fatigue_stops_attacks_and_any_stun_knocks_out():
    table = fight_with(state={"fatigue": {"exertion": 3}})
    with pytest.raises(IllegalError, match="major fatigue"):
        table.act("attack", "Ada", by="Ada")
    table.act("damage", "Ada", kind="stun", amount=1)
    assert stats.is_out(table.world, table["Ada"])


@pytest.mark.parametrize(("hardship", "every"), [("hunger", 35), ("thirst", 20), ("sleeplessness", 15)])
def test_deprivation_follows_the_clock(hardship, every):
    table, stages = table_with(), []
    table.act("hardship", hardships=[hardship])
    for hours in (19, 1, every - 1, 1):
        wait(table, hours)
        stages.append(stats.fatigue(table.world, table["Ada"]))
    assert stages == [0, 1, 1, 2]


def test_stages_past_major_deal_damage_that_stays_while_the_cause_lasts():
    table = table_with(body=6)
    table.act("hardship", hardships=["thirst"])
    wait(table, 100, "rest")
    assert table["Ada"].harm.hp_lost == 4 + 5
    table.act("hardship", hardships=[])
    wait(table, 48, "rest")
    assert (table["Ada"].harm, table["Ada"].fatigue) == (Harm(), {})


def test_survival_resists_exposure():
    table = table_with()
    table.act("hardship", hardships=["bad-weather"])
    wait(table, 2, dice=[successes(3, 8), successes(2, 8)])
    assert table["Ada"].fatigue == {"bad-weather": 1}


def test_a_rest_in_pieces_is_one_night():
    table = table_with(state={"harm": Harm(10, 3, 4), "fatigue": {"running": 2}})
    wait(table, 1, "rest")
    assert (table["Ada"].harm, table["Ada"].fatigue) == (Harm(10, 3), {"running": 1})
    wait(table, 7, "rest", dice=[[4, 4, 1]])
    wait(table, 8, "rest")
    assert table["Ada"].harm == Harm(7, 1)


def test_first_aid_works_once_and_worse_in_a_fight():
    table = fight_with("gear/medkit", state={"harm": Harm(10, 3)})
    table.act("first-aid", "Ada", dice=[successes(3, 6)])
    assert (table["Ada"].harm.hp_lost, table["Ada"].harm.wound) == (8, 2)
    table.act("end-fight")
    with pytest.raises(IllegalError, match="has had that treatment"):
        table.act("first-aid", "Ada", by="Ada")


def test_the_fatigue_track_can_be_set_by_hand():
    table = table_with(state={"fatigue": {"running": 1, "exertion": 2}})
    table.act("mark", "Ada", track="fatigue", marked=0)
    assert table["Ada"].fatigue == {}
