"""When steering, riding, chases and personas end: with a state, with time, and on leaving the table."""

from dataclasses import replace

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.rigging import BIKE, DRONE, altered, board, given, launch, sleeved, start_fight, with_npcs
from tests.support.table import Table

MAGICIAN = "henry"


def in_a_host(table=None, **values):
    table = table or Table()
    table.act("add-node", name="Host", system_device=2)
    table.act("enter-node", "skye", by="skye", **values, dice=[successes(3, of=9)])
    return table


def rounds(table, count):
    last = table.world.fight.round + count
    while table.world.fight.round < last:
        table.act("next-turn")
    return table


def knocked_out_and_woken(table, who):
    table.act("damage", who, boxes=10, kind="stun")
    said = table.said
    table.act("mark", who, track="stun", marked=0)
    return said


def test_a_removed_drone_is_put_away_with_its_gun_and_its_damage():
    table = sleeved(Table())
    table.act("damage", DRONE, boxes=2)
    table.act("remove", DRONE)
    assert (table["rae"].rig.steering, table.world.removed) == (None, {})
    drone = launch(table)[DRONE]
    assert (drone.monitor.physical, [pick.key for pick in drone.build.picked("weapons")]) == (2, ["smg"])


def test_removing_a_drone_on_its_turn_passes_the_turn():
    table = start_fight(sleeved(Table(), sleeved=False), DRONE, "sue")
    table.act("remove", DRONE)
    assert table.current == "Samurai Sue"


def test_a_removed_rigger_comes_back_with_her_vehicle_but_not_with_its_driver():
    table = launch(Table(), BIKE)
    table.act("steer", "sue", by="sue")
    table.act("remove", "rae")
    table.act("bring-back")
    assert (table[BIKE].owner, table["sue"].inside, table["sue"].rig.steering) == ("rae", "", None)


def test_a_removed_decker_does_not_come_back_inside_a_node():
    table = in_a_host(stay=True)
    table.act("remove", "skye")
    table.act("bring-back")
    assert board(table, "Matrix")[0].label == "Host"


@pytest.mark.parametrize(
    "action", ["steer", "board", "repair", "build-wall", "run-or-jump", "start-chase", "search"]
)
def test_a_projecting_magician_cannot_use_their_body_or_a_link(action):
    table = launch(Table(), BIKE)
    assert action in [each.key for each in table.view(MAGICIAN).actions(MAGICIAN)]
    table.act("project", MAGICIAN)
    with pytest.raises(IllegalError, match="not possible"):
        table.act(action, MAGICIAN, by=MAGICIAN)


def test_projecting_lets_go_of_the_wheel():
    table = launch(Table(), BIKE)
    table.act("steer", MAGICIAN)
    table.act("project", MAGICIAN)
    assert "Motorcycle is left to its autopilot." in table.said
    table.act("re-enter", MAGICIAN)
    assert table[MAGICIAN].rig.steering is None


def test_waking_up_does_not_sleeve_a_rigger_in_again():
    table = sleeved(Table())
    assert "Small rotor is left to its autopilot." in knocked_out_and_woken(table, "rae")
    assert table["rae"].rig.steering is None


def test_waking_up_does_not_put_a_decker_back_in_a_node():
    table = in_a_host()
    assert "Silver Skye's persona is gone from Host." in knocked_out_and_woken(table, "skye")
    assert table.world.matrix.visits == ()


def test_waking_up_does_not_put_a_chaser_back_in_the_chase():
    table = with_npcs("ganger")
    table.act("start-chase", "sue", by="sue")
    knocked_out_and_woken(table, "sue")
    assert board(table, "Chase") == []


def test_a_drone_that_crashes_while_it_is_written_to_does_not_obey():
    table = with_npcs("small-rotor")
    table.act("enter-node", "skye", by="skye", dice=[successes(4, of=9)])
    table.act("access", "skye", by="skye", deed="write", write="steer", throw="hand")
    table.act("damage", DRONE, boxes=3)
    table.enter(5, by="skye", dice=[successes(0, of=4)])
    assert (table.said, table["skye"].rig.steering) == (
        ["The link was lost meanwhile, and nothing comes of it."],
        None,
    )


def test_a_persona_fades_when_a_round_goes_by_without_an_action_there():
    table = rounds(start_fight(in_a_host(), "skye"), 1)
    table.act("access", "skye", by="skye", dice=[successes(2, of=9), successes(0, of=4)])
    assert rounds(table, 1).world.matrix.visits
    assert not rounds(table, 1).world.matrix.visits
    assert "Silver Skye's persona fades from Host, after a round without an action there." in table.said


def test_a_persona_can_be_kept_there():
    assert rounds(start_fight(in_a_host(stay=True), "skye"), 3).world.matrix.visits


def test_a_house_rule_keeps_every_persona_there():
    table = Table()
    table.act("settings", personas_fade=False)
    assert rounds(start_fight(in_a_host(table), "skye"), 3).world.matrix.visits


def test_acting_behind_a_gateway_keeps_the_persona_in_the_gateway():
    table = in_a_host()
    table.act("add-node", kind="camera", behind=next(iter(table.world.matrix.nodes)))
    rounds(start_fight(table, "skye"), 1).act("enter-node", "skye", by="skye", dice=[successes(3, of=9)])
    assert len(rounds(table, 1).world.matrix.visits) == 2


def test_an_unnoticed_npcs_persona_fades_in_secret():
    table = with_npcs("ganger")
    table.act("enter-node", "Ganger", device="sue:comlink", dice=[successes(2, of=6), successes(0, of=9)])
    table.act("pass-time", amount=1, unit="minutes")
    assert table.world.matrix.visits == ()
    assert "persona" not in "".join(regions(table.view("sue")).values())


def test_the_preview_of_35_days_lists_the_decker_the_rigger_and_the_chase():
    table = in_a_host(sleeved(with_npcs("ganger")), stay=True)
    table.act("start-chase", "sue", by="sue", escaper="Ganger")
    assert set(table.form("pass-time", amount=35).consequences) >= {
        "Silver Skye's persona fades from Host, after an hour without an action there.",
        "After 8 hours, Rigger Rae unsleeves from Small rotor.",
        "After an hour, nobody is chasing Ganger any more.",
    }
    table.act("pass-time", amount=35)
    assert (table.world.matrix.visits, table["rae"].rig.steering, table.world.road.chases) == ((), None, {})


def test_short_steps_add_up():
    table, left = in_a_host(sleeved(Table()), stay=True), []
    for _ in range(16):
        table.act("pass-time", amount=30, unit="minutes")
        left.append((bool(table.world.matrix.visits), bool(table["rae"].rig.steering)))
    assert left == [(True, True), *[(False, True)] * 14, (False, False)]


def test_seats_are_counted():
    table = launch(given(Table(), "rae", Pick("vehicles", "car")), "Car")
    for who in ("sue", "skye"):
        table.act("board", who, by=who, vehicle="Car")
    with pytest.raises(IllegalError, match="Car has 0 seats free"):
        table.act("board", "rae", by="rae", vehicle="Car")
    table.act("steer", "rae", by="rae")
    assert table["rae"].inside == ""


def test_a_troll_takes_two_seats():
    table = launch(Table(), BIKE)
    altered(table, "sue", build=replace(table["sue"].build, metatype="troll"))
    with pytest.raises(IllegalError, match="1 seat free, and Samurai Sue takes 2"):
        table.act("board", "sue", by="sue")


def test_a_hidden_passenger_turns_no_player_away():
    table = launch(Table(), BIKE)
    table.act("add-npcs", stock="ganger", where="hidden")
    table.act("board", "Ganger")
    table.act("board", "sue", by="sue")
    assert table["sue"].inside == table.id(BIKE)


def test_nothing_that_a_hidden_npc_does_with_a_hidden_drone_or_a_node_shows_on_a_phone():
    table = Table(then_random=True)
    before = regions(table.view("sue"))
    table.act("add-npcs", stock="ganger", name="Spider", where="hidden")
    table.act("add-npcs", stock="small-rotor", where="hidden")
    table.act("add-node", known=False, contents="Plans")
    table.act("fit-radio", "Spider", cyberdeck=1, jammer=1)
    for action in ("steer", "accelerate", "brake", "autopilot", "scan", "jammer", "search", "forensics"):
        table.act(action, "Spider")
    for action in (
        "enter-node",
        "access",
        "pass-file",
        "leave-node",
        "new-persona",
        "set-charge",
        "distress-call",
    ):
        table.act(action, "Spider", extra_dice=50, **({"deed": "discard"} if action == "pass-file" else {}))
    table.act("remove", DRONE)
    assert regions(table.view("sue")) == before
