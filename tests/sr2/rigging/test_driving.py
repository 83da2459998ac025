"""Driving, crashes, chases and drones."""

import json

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError, StaleError
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.settings import BASE_GAME
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, hits, misses, shown, sr2_table, thrown

CAR, DRONE, COPS = "Eurocar Westwind 2000", "Hunter drone", "Chrysler-Nissan Patrol-1"
BOTH_WAYS = pytest.mark.parametrize("settings", [{}, BASE_GAME], ids=["house rules", "base game"])


def on_the_road(armor=2, **settings):
    car = json.dumps({"handling": 4, "body": 3, "armor": armor})
    table = sr2_table("security-guard", **{"vehicles/eurocar-westwind-2000": car}, **settings)
    change(table, "Axle", {"skills": {"car": 4, "firearms": 4}})
    table.act("bring-out", "Axle", by="Axle")
    return table


@BOTH_WAYS
def test_a_crash_hurts_the_vehicle_and_then_those_aboard(settings):
    table = on_the_road(**settings)
    table.act("board", "Fenris", by="Fenris")
    table.act("mark", CAR, track="physical", marked=1)
    table.act("crash-test", CAR, terrain="tight")
    table.choose(2, by="Axle")
    table.reply(by="Axle", dice=thrown(1, 2, 2, 3, 4, 4, 2, 3, 5, 8))
    table.reply(to="Fenris", dice=[[1, 2, 4, 5]])
    table.reply(to="Axle", dice=[hits(0, 3)])
    assert f"{CAR} crashes, at 7S." in table.said
    assert [table[name].monitor.physical for name in (CAR, "Fenris", "Axle")] == [1 + 3, 1, 3]


@BOTH_WAYS
def test_a_burst_loses_a_level_and_serious_damage_calls_for_a_crash_test(settings):
    table = on_the_road(armor=3, **settings)
    change(table, CAR, terrain="open")
    change(table, GUARD, {"picks": (Pick("weapons", "assault-rifle"),), "skills": {"firearms": 5}})
    table.act("attack", GUARD, target=CAR, mode="bf", extra_target=-1, dice=thrown(2, 4, 4, 5, 9))
    table.choose(2, by="Axle")
    table.reply(by="Axle", dice=thrown(1, 2, 3, 4, 5, 7))
    assert table[CAR].monitor == Monitor(6)
    assert table.prompts[0].title == "Control Pool dice to avoid a crash"


def test_a_light_weapon_does_nothing():
    table = on_the_road()
    change(table, GUARD, {"picks": (Pick("weapons", "light-pistol"),)})
    table.act("attack", GUARD, target=CAR, dice=[hits(3, 3)])
    assert table.said == [f"It does nothing to {CAR}."]


def test_a_rig_counts_only_while_jacked_in_and_working():
    table = on_the_road()
    assert (on_sheet(table, "Axle")["Initiative"].value, shown(table, "drive", "Axle", control=4)) == (
        "9+3d6",
        (8, 2),
    )
    table.act("repair", "Axle", ware="vehicle-control-rig", repair="not working")
    table.reply(dice=[hits(2, 3)])
    assert (on_sheet(table, "Axle")["Initiative"].value, shown(table, "drive", "Axle")) == (
        "5+1d6",
        (4, 4 + 1 + 2),
    )


@pytest.mark.parametrize(("settings", "crash_test"), [({}, True), (BASE_GAME, False)])
def test_ones_equal_to_the_skill_force_a_crash_test(settings, crash_test):
    table = on_the_road(**settings)
    change(table, "Axle", karma_spent=1)
    table.act("drive", "Axle", control=1, dice=[[1, 1, 1, 1, 5]])
    assert bool(table.prompts) is crash_test


def test_a_chase_closes_to_a_ram_or_ends_in_an_escape():
    table = on_the_road()
    table.act("add-npcs", sort="vehicle", vehicle="chrysler-nissan-patrol-1")
    table.act("start-chase", quarry=CAR, gap=50, terrain="tight")
    with pytest.raises(IllegalError, match="50 m away"):
        table.act("ram", "Axle", by="Axle")
    table.act("chase-turn", dice=thrown(8, 8, 2))
    table.choose(0, by="Axle")
    table.reply(by="Axle", dice=[hits(1, 4)])
    (road,) = table.view("Axle").board
    assert (road.style, [item.label for item in road.items]) == ("road", ["Side by side"])
    table.act("ram", "Axle", dice=[hits(3, 4), [1, 1, 1, 2, 2], *thrown(9, 2, 2)])
    assert f"{COPS} stays under control." in table.said
    table.act("chase-turn", dice=[misses(3)])
    table.choose(0, by="Axle")
    table.reply(by="Axle", dice=[hits(2, 4), misses(3)])
    assert (table.said[-1], table.world.chase) == (f"{CAR} gets away.", None)


def test_a_drone_fires_by_its_pilot_or_by_its_rigger_who_is_dumped_with_it():
    table = sr2_table("security-guard")
    table.act("bring-out", "Axle", by="Axle", bay="hunter-drone-1")
    with pytest.raises(IllegalError):
        table.act("attack", DRONE, by="Axle")
    table.act("order-drone", "Axle", by="Axle")
    assert (shown(table, "attack", DRONE), on_sheet(table, DRONE)["Initiative"].value) == ((2, 4), "4+1d6")
    table.act("board", "Axle", by="Axle", seat="remote")
    table.act("fire-mount", "Axle", mode="bf", dice=[misses(4)])
    assert (table[DRONE].fired, table["Axle"].fired) == ({"fn-har": 3}, {})
    table.act("mark", DRONE, track="physical", marked=10)
    table.reply(dice=[hits(2, 3)])
    assert (table["Axle"].ride, [each.name for each in table["Axle"].effects]) == (None, ["Dump shock"])


def test_damage_is_kept_in_the_garage_until_it_is_paid_for():
    table = on_the_road()
    table.act("mark", CAR, track="physical", marked=3)
    table.act("put-away", "Axle", by="Axle")
    table.act("bring-out", "Axle", by="Axle")
    nuyen = table["Axle"].nuyen
    assert table[CAR].monitor == Monitor(3)
    table.act("repair-vehicle", "Axle", by="Axle")
    assert (table[CAR].monitor, nuyen - table["Axle"].nuyen) == (Monitor(), 4500)


def test_only_a_physical_spell_reaches_a_vehicle():
    table = on_the_road()
    change(table, "Obsidian", {"picks": (Pick("spells", "power-bolt", 4), Pick("spells", "mana-bolt", 4))})
    with pytest.raises(StaleError):
        table.act("cast", "Obsidian", spell="mana-bolt", target=CAR)
    values = {"spell": "power-bolt", "target": CAR, "pool": 0, "drain_pool": 0}
    assert shown(table, "cast", "Obsidian", **values) == (4, 8)
    table.act("cast", "Obsidian", **values, dice=thrown(8, 2, 2, 2))
    table.reply(dice=[misses(3 + 1), hits(6, 6)])
    assert table[CAR].monitor == Monitor(6)
