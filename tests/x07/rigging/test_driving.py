"""Launching, arming, steering and fighting with drones."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError
from shadowtable.files.characters import read_character, write_character
from tests.support.dice import successes
from tests.support.pages import sheet
from tests.support.rigging import (
    BIKE,
    DRONE,
    board,
    given,
    launch,
    options,
    shown,
    sleeved,
    start_fight,
    with_npcs,
)
from tests.support.table import Table


def weapons(character):
    return [pick.key for pick in character.build.picked("weapons")]


def test_a_launched_drone_is_played_by_its_owner_alone():
    table = launch(Table())
    assert [track.size for track in table.view("rae").figure(table.id(DRONE)).glance.tracks] == [3]
    assert [sheet(table, DRONE)[name] for name in ("Dodge", "Soak", "Directional link")] == ["4", "4", "300 m"]
    assert options(table, "launch", "rae", "which") == [BIKE]
    with pytest.raises(ForbiddenError):
        table.act("ram", DRONE, by="sue")


def test_two_of_a_kind_are_launched_one_by_one():
    table = given(Table(), "rae", Pick("vehicles", "micro-rotor", count=2))
    launch(launch(table, "Micro rotor"), "Micro rotor")
    assert table["Micro rotor 2"].owner == "rae"
    assert options(table, "launch", "rae", "which") == [DRONE, BIKE]


def test_a_mounted_weapon_leaves_its_owners_hands():
    table = sleeved(Table())
    assert (weapons(table[DRONE]), weapons(table["rae"])) == (["smg"], ["heavy-pistol"])
    table.act("arm", "rae", mount_1="heavy-pistol")
    assert (weapons(table[DRONE]), weapons(table["rae"])) == (["heavy-pistol"], ["smg"])


def test_a_mount_takes_only_guns_up_to_its_size():
    kit = (Pick("weapons", key) for key in ("assault-rifle", "lmg", "hmg", "knife", "bow", "grenade"))
    table = launch(launch(given(Table(), "rae", *kit)), BIKE)
    assert options(table, "arm", "rae", "mount_1", vehicle=DRONE) == ["Heavy pistol", "SMG", "Nothing"]
    assert options(table, "arm", "rae", "mount_1", vehicle=BIKE)[2:] == ["Assault rifle", "LMG", "Nothing"]
    with pytest.raises(StaleError):
        table.act("arm", "rae", vehicle=DRONE, mount_1="assault-rifle")


def test_a_truck_has_two_mounts():
    table = launch(given(Table(), "rae", Pick("vehicles", "truck")), "Truck")
    with pytest.raises(InputError, match="different weapon"):
        table.act("arm", "rae", mount_1="smg", mount_2="smg")
    table.act("arm", "rae", mount_1="smg", mount_2="heavy-pistol")
    assert weapons(table["Truck"]) == ["smg", "heavy-pistol"]


def test_damage_and_weapon_last_from_one_launch_to_the_next():
    table = sleeved(Table())
    table.act("damage", DRONE, boxes=2, kind="stun")
    table.act("put-away", "rae", by="rae")
    assert (weapons(table["rae"]), table["rae"].rig.steering) == (["heavy-pistol", "smg"], None)
    assert sheet(table, "rae")["Small rotor (2 boxes of damage)"] == "Stowed"
    launch(table)
    assert (table[DRONE].monitor.physical, weapons(table[DRONE])) == (2, ["smg"])


def test_on_autopilot_it_rolls_twice_its_system():
    table = sleeved(with_npcs("ganger"))
    table.act("autopilot", "rae", by="rae")
    table.act("attack", DRONE, by="rae", dice=[successes(2, of=4), successes(0, of=6), successes(3, of=6)])
    assert table["Ganger"].monitor.physical == 6


def test_a_sleeved_rigger_rolls_gunnery_and_driving():
    table = sleeved(with_npcs("ganger"))
    assert shown(table, "attack", "rae") == shown(table, "attack", DRONE) == ("Firearms (Gunnery)", "8 dice")
    assert shown(table, "ram", "rae") == ("Driving", "9 dice")
    table.act("attack", "Ganger", target=DRONE, dice=[successes(1, of=6)])
    assert [(each.name, each.title) for each in table.prompts] == [("Rigger Rae", "Driving (Dodge)")]


def test_gunnery_serves_for_a_launcher_whatever_the_strength():
    table = sleeved(given(Table(), "rae", Pick("weapons", "grenade-launcher")), BIKE, "grenade-launcher")
    assert shown(table, "grenade", "rae") == ("Firearms (Gunnery)", "8 dice")


def test_a_driver_who_is_not_sleeved_leaves_the_guns_to_the_system():
    table = sleeved(with_npcs("ganger"), sleeved=False)
    assert shown(table, "attack", DRONE) == ("Firearms", "4 dice")
    assert shown(table, "ram", DRONE) == ("Driving", "9 dice")


def test_the_wounds_of_rigger_and_vehicle_add_up_on_driving():
    table = sleeved(with_npcs("ganger"), BIKE)
    table.act("damage", "rae", boxes=3)
    table.act("damage", BIKE, boxes=6)
    assert shown(table, "ram", "rae") == ("Driving", "9 dice, limit 3")
    assert shown(table, "attack", "rae")[1] == "8 dice, limit 1"


def test_each_node_between_is_a_step_harder():
    table = sleeved(with_npcs("ganger"), link="matrix", nodes=2)
    assert shown(table, "ram", "rae")[1] == "9 dice, limit 2"
    assert shown(table, "attack", "rae")[1] == "8 dice, limit 2"


@pytest.mark.parametrize(
    ("values", "reason"), [({"metres": 301}, "reaches 300 m"), ({"in_sight": False}, "needs sight")]
)
def test_a_beam_needs_range_and_sight(values, reason):
    table = launch(Table())
    with pytest.raises(IllegalError, match=reason):
        table.act("steer", "rae", by="rae", link="directional", **values)
    table.act("steer", "rae", by="rae", link="directional", metres=300)
    assert table["rae"].rig.steering.sleeved


def test_a_friend_can_drive_but_not_sleeve_in_or_take_it_from_its_driver():
    table = launch(Table(), BIKE)
    table.act("steer", "sue", by="sue")
    assert (table["sue"].inside, table["sue"].rig.steering.sleeved) == (table.id(BIKE), False)
    with pytest.raises(IllegalError, match="Someone else"):
        table.act("steer", "skye", by="skye")
    table.act("board", "sue", by="sue")
    assert table.view().figure(table.id(BIKE)).glance.summary == "Autopilot, System 2"


def test_the_autopilot_takes_over_from_a_rigger_who_drops():
    table = sleeved(with_npcs("ganger"))
    table.act("damage", "rae", boxes=10, kind="stun")
    assert shown(table, "attack", DRONE) == ("Firearms", "4 dice")


def test_a_crash_gives_the_rigger_her_own_weapons_back():
    table = sleeved(with_npcs("ganger"))
    table.act("damage", DRONE, boxes=3)
    assert "Small rotor is crashed." in table.said
    assert options(table, "attack", "rae", "weapon") == ["Heavy pistol 7P", "Unarmed 2S"]


def test_a_riggercontrol_gives_one_more_action_for_the_drone():
    table = start_fight(sleeved(with_npcs("ganger")), "rae", DRONE, "Ganger")
    for _ in range(2):
        table.act("attack", "rae", by="rae", dice=[successes(0, of=8)])
    assert table.entry.title == "Small rotor shoots Ganger (SMG)"
    with pytest.raises(IllegalError, match="no primary action left"):
        table.act("attack", "rae", by="rae")


def test_a_sleeved_drone_has_no_turn_of_its_own():
    table = start_fight(sleeved(with_npcs("ganger")), "rae", DRONE, "Ganger")
    table.act("next-turn")
    assert table.current == "Ganger"


def test_a_drone_launched_in_a_fight_joins_it():
    table = start_fight(with_npcs("ganger"), "rae", "Ganger")
    table.act("launch", "rae", by="rae", dice=[[1]])
    assert table.world.fighting(table[DRONE])
    assert table.world.turn(table["rae"]).used == 1


def test_a_micro_drone_has_one_dart_and_is_hard_to_hit():
    kit = Pick("vehicles", "micro-rotor"), Pick("weapons", "narcoject-dart")
    table = sleeved(given(with_npcs("ganger"), "rae", *kit), "Micro rotor", "narcoject-dart")
    assert shown(table, "attack", "Ganger", target="Micro rotor")[1] == "6 dice, limit 1"
    start_fight(table, "rae", "Ganger").act("attack", "rae", by="rae", dice=[successes(0, of=8)])
    with pytest.raises(IllegalError, match="1 time in a fight"):
        table.act("attack", "rae", by="rae")


@pytest.mark.parametrize(
    ("variant", "dodge", "soak", "blast"), [("sec", "6", "15", 10), ("mil", "8", "20", 15)]
)
def test_sec_and_mil_are_tougher_and_explode(variant, dodge, soak, blast):
    table, drone = with_npcs("medium-wheeled", variant=variant), "Medium wheeled"
    table.act("add-npcs", stock="ganger")
    assert [sheet(table, drone)[name] for name in ("Dodge", "Soak", "Sprint")] == [dodge, soak, "48"]
    table.act("damage", drone, boxes=5)
    (wreck,) = board(table, "Charges")
    assert board(table, "Charges", by="rae") == []
    metres = {f"metres_{table.id('Ganger')}": 6}
    table.act("detonate", **wreck.button.values, caught=["Ganger"], **metres, dice=[successes(0, of=6)] * 2)
    assert (table["Ganger"].monitor.physical, board(table, "Charges")) == (blast - 6, [])


def test_a_civilian_wreck_does_not_explode():
    table = with_npcs("car")
    table.act("damage", "Car", boxes=10)
    assert (table.said, board(table, "Charges")) == (["Car takes 10 physical.", "Car is crashed."], [])


def test_a_hidden_rigger_stays_hidden_while_the_drone_shoots():
    table = with_npcs("small-rotor", weapons=["smg"])
    table.act("add-npcs", stock="guard", where="hidden")
    table.act("steer", "Guard", sleeved=True)
    table.act("attack", "Guard", target="sue", dice=[successes(0, of=8)])
    ((entry, _), *earlier) = table.view("sue").log
    assert (entry.title, [line.text for line in entry.lines]) == (
        "Small rotor shoots Samurai Sue (SMG)",
        ["Small rotor misses."],
    )
    assert table["Guard"].hidden
    assert "Guard" not in str([entry, earlier])


def test_a_riggers_file_holds_the_gun_and_the_damage_of_a_drone_that_is_out():
    table = sleeved(Table())
    table.act("damage", DRONE, boxes=2)
    file = write_character(table.state, table.seat("rae"), "rae")
    rae = read_character("x07", table.world, file.encode()).character
    assert (weapons(rae), rae.rig.steering) == (["heavy-pistol", "smg"], None)
    assert [(each.damage, each.weapons) for each in rae.rig.parked] == [(2, ("smg",))]


@pytest.mark.parametrize(("extras", "limit"), [("", 2), ("sensors", 1)])
def test_night_sensors_see_in_the_dark(extras, limit):
    table = with_npcs("ganger")
    given(table, "rae", Pick("vehicles", "medium-rotor", option=extras))
    sleeved(table, "Medium rotor")
    assert shown(table, "attack", "rae", visibility="pitch-black")[1] == f"8 dice, limit {limit}"
    table.act("autopilot", "rae")
    assert shown(table, "attack", "rae", visibility="pitch-black")[1].endswith("limit 2")


def test_damage_lowers_a_drones_strength_and_so_its_soak_and_its_ram():
    table = launch(with_npcs("ganger"), BIKE)
    table.act("damage", BIKE, boxes=2)
    assert [sheet(table, BIKE)[name] for name in ("Strength", "Soak")] == ["5", "12"]
    assert "it deals 5S" in table.form("ram", BIKE).form.notes[0]
    assert table.view().figure(table.id(BIKE)).glance.tracks[0].size == 7
