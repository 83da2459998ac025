"""Drones on autopilot and jumped into, and driving."""

from dataclasses import replace

import pytest

from shadowtable.campaign.drafts import pick_key
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.files.characters import read_character, write_character
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.rigging.state import Rig
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes as s
from tests.support.minced import tactic
from tests.support.minced_specialists import decker, offered, person, quality, start_fight, table_of, thug
from tests.support.pages import pool

DRONE = "Gun drone"
RIG = Pick("ware", "control-rig")


def rigger(*picks, model="gun", count=1, **ratings):
    skills = {"rigging": 5, "automatic_weapons": 2, "aeronautics": 3, "automobiles": 3} | ratings
    return person("Rigger", RIG, Pick("drones", model, count=count), *picks, **skills)


def launched(*characters, jumped_in=False):
    table = table_of(*characters)
    table.act("launch", "Rigger")
    if jumped_in:
        table.act("jump-in", "Rigger")
    return table


def test_an_autopilot_adds_no_successes_to_damage():
    table = launched(rigger(), thug())
    table.act("attack", DRONE, by="Rigger", dice=[s(6, of=8), s(0, of=2)])
    assert table["Thug"].harm.hp_lost == 6 - 1


def test_jumped_in_a_rigger_shoots_with_rigging_and_adds_successes():
    table = launched(rigger(), thug(), jumped_in=True)
    table.act("drone-attack", "Rigger", dice=[s(3, of=5 + 2 + 2), s(0, of=2)])
    assert table["Thug"].harm.hp_lost == 6 + 3 - 1
    assert "attack" not in offered(table, "Rigger") | offered(table, DRONE)


@pytest.mark.parametrize(
    ("picks", "summary"),
    [((), "9 dice"), ((Pick("programs", "control"),), "12 dice"), ((quality("vehicle-empathy"),), "12 dice")],
)
def test_a_control_program_uses_gunnery_and_vehicle_empathy_all_of_rigging(picks, summary):
    table = launched(rigger(*picks, gunnery=6), thug(), jumped_in=True)
    assert pool(table, "drone-attack", "Rigger") == summary


def test_a_drone_dodges_with_half_its_autopilot_or_its_riggers_driving():
    table = launched(rigger(), thug())
    table.act("attack", "Thug", target=DRONE, dice=[s(1, of=4), s(1, of=4)])
    table.act("jump-in", "Rigger")
    table.act("attack", "Thug", target=DRONE, dice=[s(1, of=4), s(1, of=4 + 3 + 2)])
    assert table[DRONE].harm.hp_lost == 0


def test_one_drone_is_flown_at_a_time_and_takes_no_turn_of_its_own():
    table = launched(rigger(count=2), jumped_in=True)
    table.act("launch", "Rigger")
    assert "launch" not in offered(table, "Rigger")
    table.act("jump-in", "Rigger")
    start_fight(table).act("next-turn")
    assert table.current == DRONE
    table.act("next-turn")
    assert table.current == "Rigger"


def test_a_stowed_drone_keeps_its_damage_until_it_is_repaired():
    table = launched(rigger(hardware=2))
    table.act("mark", DRONE, track="hp", marked=10)
    table.act("stow", "Rigger")
    table.act("launch", "Rigger")
    table.act("repair-drone", "Rigger", dice=[s(2, of=6)])
    assert (table[DRONE].harm.hp_lost, table["Rigger"].nuyen) == (5, 9800)


def test_a_destroyed_drone_is_lost_and_throws_its_rigger_out():
    table = launched(rigger(), jumped_in=True)
    table.act("mark", DRONE, track="hp", marked=0)
    assert (table["Rigger"].build.picked("drones"), stats.absent(table["Rigger"])) == ([], False)


def test_a_rival_frees_a_drone_and_then_rigs_it():
    table = launched(rigger(), decker(RIG, name="Rival", npc=True, rigging=2), jumped_in=True)
    table.act("jack-in", "Rival", dice=[[3]])
    assert "rig-device" not in offered(table, "Rival")
    table.act("spoof-command", "Rival", dice=[s(2, of=8), s(1, of=4)])
    table.act("rig-device", "Rival", dice=[s(2, of=6), s(1, of=4)])
    assert (table[DRONE].npc, table[DRONE].rig.rigger, stats.absent(table["Rigger"])) == (True, "rival", False)


def test_a_drone_that_is_off_cannot_be_hacked():
    table = launched(rigger(), decker(npc=True))
    table.act("jack-in", "Decker", dice=[[3]])
    table.act("switch-drone", "Rigger")
    assert "spoof-command" not in offered(table, "Decker")


def test_jamming_leaves_a_drone_on_autopilot():
    table = launched(rigger(), decker(npc=True), jumped_in=True)
    table.act("jack-in", "Decker", dice=[[3]])
    table.act("jam-signals", "Decker", dice=[s(2, of=8)])
    assert (table[DRONE].effects, table["Rigger"].effects) == ((), ())


@pytest.mark.parametrize(
    ("picks", "values", "summary"),
    [
        ((), {}, "7 dice, limit 4"),
        ((), {"manoeuvre": "stunt"}, "7 dice, limit 4"),
        ((quality("stunt-driver"),), {"manoeuvre": "stunt"}, "9 dice, limit 6"),
        ((quality("gearhead", option="automobiles"),), {"manoeuvre": "stunt"}, "8 dice, +1 success, limit 4"),
        ((quality("chaser"),), {"manoeuvre": "chase"}, "9 dice"),
        ((quality("speed-demon"),), {"if_top_speed": True}, "9 dice, limit 4"),
        ((quality("accident-prone"),), {"road": 2}, "3 dice, limit 4"),
        ((quality("steely-wheelman"),), {"road": 2}, "5 dice, limit 4"),
        ((quality("steely-wheelman"),), {"road": 2, "manoeuvre": "turn"}, "7 dice, limit 4"),
    ],
)
def test_driving_and_its_qualities(picks, values, summary):
    assert pool(launched(rigger(*picks, model="car")), "drive", "Rigger", **values) == summary


def test_jumping_in_adds_half_of_rigging_and_2_to_a_stunts_limit():
    table = launched(rigger(model="car"), jumped_in=True)
    assert pool(table, "drive", "Rigger", manoeuvre="stunt") == "9 dice, limit 6"


def test_poor_micro_skills_cost_2_dice_with_a_second_drone_out():
    table = launched(rigger(quality("poor-micro-skills"), count=2))
    assert pool(table, "drive", "Rigger") == "7 dice"
    table.act("launch", "Rigger")
    assert pool(table, "drive", "Rigger") == "5 dice"


def test_motion_sickness_passes_12_less_body_turns_after_slowing_down():
    table = start_fight(table_of(person("Rider", quality("motion-sickness"), body=10)))
    table.act("motion-sickness", "Rider")
    table.act("motion-sickness", "Rider")
    table.act("next-turn")
    assert stats.fatigue(table.world, table["Rider"]) == 1
    table.act("next-turn")
    assert stats.fatigue(table.world, table["Rider"]) == 0


def test_an_unplayed_rigger_launches_jumps_in_and_shoots():
    table = start_fight(table_of(rigger(), thug(body=20)))
    table.dice.then_random, done = True, []
    while "drone-attack" not in done and table.world.fight.round < 4:
        mine = table.current == "Rigger"
        if move := mine and tactic(table, "Rigger", "Thug"):
            done.append(move.action)
            table.act(move.action, "Rigger")
        else:
            table.act("next-turn")
    assert done == ["launch", "attack", "jump-in", "drone-attack"]


def test_jumped_in_the_drones_gun_is_on_the_sheet_and_beside_each_foe():
    table = launched(rigger(), thug(), jumped_in=True)
    items = {
        each.label: each for section in SYSTEM.sheet(table.world, table["Rigger"]) for each in section.items
    }
    assert items["Gun drone's SMG"].value == "9 dice"
    assert SYSTEM.against(table.world, table["Rigger"], table["Thug"]).action == "drone-attack"


def battered(**options):
    table = launched(rigger(), thug(), **options)
    table.act("edit", DRONE, hp_lost=9, armor_lost=1, hide=6)
    table.act("rename", DRONE, name="Wasp")
    return table


def as_it_stands(table, drone):
    return drone.name, drone.harm.hp_lost, stats.value(table.world, drone, "armor"), drone.build.picks


WASP = ("Wasp", 9, 5, (Pick("weapons", "smg"),))


@pytest.mark.parametrize("way", [("remove", "Wasp"), ("stow", "Rigger")])
def test_a_drone_leaves_the_table_with_its_gun_and_its_damage(way):
    table = battered(jumped_in=True)
    table.act(*way)
    assert (table["Rigger"].effects, table.world.removed) == ((), {})
    table.act("launch", "Rigger")
    assert as_it_stands(table, table["Wasp"]) == WASP
    assert (table["Rigger"].garage, "launch" in offered(table, "Rigger")) == ((), False)


def test_a_riggers_file_holds_the_drone_as_it_is():
    table = battered(jumped_in=True)
    file = write_character(table.state, GM, "rigger").encode()
    elsewhere = launched(replace(read_character("minced", table.world, file).character, id="rigger"))
    assert as_it_stands(elsewhere, elsewhere["Wasp"]) == WASP
    assert elsewhere["Rigger"].effects == ()


def test_a_removed_rigger_comes_back_with_the_drone_and_no_second_one():
    table = battered(jumped_in=True)
    table.act("remove", "Rigger")
    table.act("bring-back")
    assert as_it_stands(table, table["Wasp"]) == WASP
    assert (table["Rigger"].effects, table["Wasp"].effects) == ((), ())
    assert "launch" not in offered(table, "Rigger")


def test_a_drone_of_which_only_the_hp_lost_is_stored_keeps_that():
    table = launched(replace(rigger(), rig=Rig(dents={"gun": (7,)})))
    assert (table[DRONE].harm.hp_lost, table["Rigger"].rig.dents) == (7, {})


def stowed_with_damage(count):
    table = launched(rigger(count=count))
    table.act("edit", DRONE, hp_lost=9)
    table.act("stow", "Rigger")
    return table


def guns(table):
    return pick_key(table["Rigger"].build.has("drones", "gun"))


def buy_and_launch(table):
    table.act("buy", "Rigger", table="drones", key="gun", haggled=True, price=0)
    table.act("launch", "Rigger")
    return table[DRONE]


def test_a_drone_that_is_sold_takes_its_damage_along():
    table = stowed_with_damage(1)
    table.act("sell", "Rigger", pick=guns(table))
    assert not table["Rigger"].build.picked("drones")
    assert buy_and_launch(table).harm.hp_lost == 0


def test_of_two_drones_the_damaged_one_is_sold():
    table = stowed_with_damage(2)
    table.act("sell", "Rigger", pick=guns(table), count=1)
    table.act("launch", "Rigger")
    assert (table[DRONE].harm.hp_lost, table["Rigger"].garage) == (0, ())


def test_buying_a_second_drone_mends_nothing():
    table = stowed_with_damage(1)
    assert buy_and_launch(table).harm.hp_lost == 0
    assert [each.harm.hp_lost for each in table["Rigger"].garage] == [9]


def test_changing_the_count_in_the_builder_mends_nothing():
    table = stowed_with_damage(1)
    table.act("reopen-build", "Rigger")
    table.act("repick", "Rigger", pick=guns(table), count=2)
    assert table["Rigger"].build.has("drones", "gun").count == 2
    assert [each.harm.hp_lost for each in table["Rigger"].garage] == [9]


def test_stored_damage_of_a_drone_that_was_sold_does_not_reach_the_next():
    table = table_of(replace(person("Rigger", RIG), rig=Rig(dents={"gun": (7,)})))
    assert buy_and_launch(table).harm.hp_lost == 0
