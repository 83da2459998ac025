"""The moves of a mundane initiation."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.rigging import BIKE, given, options, shown, sleeved, with_npcs


def knowing(who, *moves):
    return given(with_npcs("ganger"), who, *(Pick("moves", key) for key in moves))


@pytest.mark.parametrize("move", ["run-slide", "sweep", "trickshot"])
def test_a_move_must_have_been_learned(move):
    with pytest.raises(IllegalError):
        with_npcs("ganger").act(move, "sue", by="sue")


@pytest.mark.parametrize(
    ("resisted", "said"), [(1, "Samurai Sue is through, and runs on."), (2, "Ganger blocks the way.")]
)
def test_a_run_slide_is_rolled_against_quickness(resisted, said):
    table = knowing("sue", "run-slide")
    table.act("run-slide", "sue", by="sue", dice=[successes(2, of=10), successes(resisted, of=6)])
    assert table.said == [said]


@pytest.mark.parametrize(("dodged", "down"), [(0, True), (1, False)])
def test_one_hit_of_a_sweep_knocks_down_without_damage(dodged, down):
    table = knowing("sue", "sweep")
    table.act("sweep", "sue", by="sue", dice=[successes(1, of=11), successes(dodged, of=6)])
    assert (bool(table["Ganger"].effect("knocked-down")), table["Ganger"].monitor.stun) == (down, 0)


@pytest.mark.parametrize(("grip", "disarmed"), [(2, True), (3, False)])
def test_a_trickshot_disarms(grip, disarmed):
    table = knowing("sue", "trickshot")
    table.act("trickshot", "sue", by="sue", dice=[successes(3, of=9), successes(grip, of=6)])
    assert (bool(table["Ganger"].effect("disarmed")), table["Ganger"].monitor.physical) == (disarmed, 0)


def test_a_curveball_takes_the_place_of_cover():
    table = given(knowing("sue", "curveball"), "sue", Pick("weapons", "grenade"))
    assert [shown(table, "grenade", "sue", cover=f"curve-{n}")[1] for n in (1, 4)] == [
        "5 dice",
        "5 dice, limit 3",
    ]
    assert len(options(table, "attack", "sue", "cover", weapon="smg")) == 3


def test_a_u_turn_takes_one_more_success_for_each_step_of_speed():
    table = sleeved(knowing("rae", "u-turn"), BIKE)
    assert shown(table, "stunt", "rae")[1] == "9 dice"
    for _ in range(4):
        table.act("accelerate", "rae")
    table.act("stunt", "rae", dice=[successes(5, of=9)])
    assert (table.said, table[BIKE].rig.speed) == (["Rigger Rae pulls it off."], 8)
    table.act("stunt", "rae", dice=[successes(4, of=9)])
    assert table[BIKE].rig.speed == 4


def test_bike_moves_are_for_motorcycles_only():
    moves = ("u-turn", "bike-jumping", "bike-on-stairs")
    assert options(sleeved(knowing("rae", *moves)), "stunt", "rae", "move") == ["U-turn"]
    table = sleeved(knowing("rae", *moves), BIKE)
    assert shown(table, "stunt", "rae", move="bike-on-stairs", harder=2) == ("Driving", "9 dice, limit 2")
