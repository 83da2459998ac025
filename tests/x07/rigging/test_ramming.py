"""Speed and rams."""

import pytest

from shadowtable.engine.model.world import Ground
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.rigging.rules import impact
from tests.support.dice import successes
from tests.support.pages import sheet
from tests.support.rigging import BIKE, sleeved, start_fight, with_npcs


def test_each_step_of_speed_adds_a_quarter_rounded_down():
    assert [impact(7, speed) for speed in range(4, 9)] == [7, 8, 10, 12, 14]


def test_a_car_parks_sprints_and_tops_out():
    figures = sheet(with_npcs("car"), "Car")
    assert [figures[name] for name in ("Parking", "Sprint", "Top")] == ["20", "80", "160"]


def test_a_ram_deals_strength_as_stun_and_takes_the_targets():
    table = sleeved(with_npcs("ganger"), BIKE)
    table.act("ram", "rae", by="rae", dice=[successes(4, of=9), successes(0, of=6), successes(1, of=6)])
    table.enter(1, to=BIKE, by="rae")
    assert (table["Ganger"].monitor.stun, table[BIKE].monitor.physical) == (6, 2)
    assert table["Ganger"].effect("knocked-down")


def test_a_miss_costs_the_vehicle_nothing():
    table = with_npcs("car", "ganger")
    table.act("ram", "Car", target="Ganger", dice=[successes(1, of=4), successes(2, of=6)])
    assert table.said == ["Car misses."]


def test_top_speed_and_double_damage_come_in_round_five():
    table = start_fight(with_npcs("car", "ganger"), "Car")
    for _ in range(4):
        table.act("accelerate", "Car")
        table.act("next-turn")
    assert (table.world.fight.round, sheet(table, "Car")["Now"]) == (5, "160")
    with pytest.raises(IllegalError):
        table.act("accelerate", "Car")
    dodge, soaks = successes(0, of=6 + 8), [successes(0, of=6), successes(2, of=20)]
    table.act("ram", "Car", target="Ganger", dice=[successes(1, of=4), dodge, *soaks])
    assert "Ganger takes 20 stun." in table.said
    assert (table["Car"].monitor.physical, table["Car"].rig.speed) == (4, 4)


@pytest.mark.parametrize("second", ["ram", "accelerate"])
def test_an_extra_action_never_follows_accelerating_with_more_speed_or_a_ram(second):
    table = start_fight(sleeved(with_npcs("ganger"), BIKE), "rae", "Ganger")
    table.act("accelerate", "rae", by="rae")
    with pytest.raises(IllegalError, match="this round"):
        table.act(second, "rae", by="rae")


def test_a_vehicle_slows_down_by_choice_or_when_the_fight_ends():
    table = with_npcs("car")
    table.act("accelerate", "Car")
    table.act("brake", "Car")
    assert table["Car"].rig.speed == 4
    start_fight(table, "Car").act("accelerate", "Car")
    table.act("end-fight")
    assert table["Car"].rig.speed == 4


def test_ramming_a_passenger_rams_their_vehicle():
    table = with_npcs("car", "van", "ganger")
    table.act("board", "Ganger", vehicle="Van")
    table.act("ram", "Car", target="Ganger", dice=[successes(0, of=4)])
    assert table.entry.title == "Car rams Van"


def test_left_to_itself_an_unarmed_vehicle_rams():
    table = start_fight(with_npcs("car"), "Car", "sue")
    move = table.state.ruleset.tactic(table.world, table["Car"], [table["sue"]], Ground())
    assert (move.action, move.order.target.id) == ("ram", "sue")


def test_a_hidden_driver_stays_hidden_while_the_car_is_seen_to_ram():
    table = with_npcs("car")
    table.act("add-npcs", stock="guard", where="hidden")
    table.act("steer", "Guard")
    table.act("accelerate", "Guard")
    table.act("ram", "Guard", target="sue", dice=[successes(0, of=8)])
    log = table.view("sue").log
    assert [entry.title for entry, _ in log[:2]] == ["Car rams Samurai Sue", "Car accelerates"]
    assert "Guard" not in str(log)
