"""An encounter's cover, in the simulator and at the table."""

from dataclasses import replace

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.minced import fields, tactic
from tests.support.minced_specialists import mage, person, start_fight, table_of, thug

PISTOL, RIG, DRONE = Pick("weapons", "heavy-pistol"), Pick("ware", "control-rig"), Pick("drones", "gun")
COVERS = [("", 2), ("none", 2), ("brick", 4 + 6), ("body", 4 + 3)]


def fight(attacker, **ground):
    table = start_fight(table_of(attacker, replace(thug(PISTOL), ground=ground)))
    table.dice.then_random = True
    return table


def cover_shown(table, action, who):
    return fields(table, action, who)["cover"].value


def test_the_simulator_offers_the_covers_and_distances_of_the_attack_form():
    table = fight(person("Ada", PISTOL))
    assert SYSTEM.combat.covers(table.world) == fields(table, "attack", "Ada")["cover"].options
    its_own_bands = {"20", "40", "60"}
    assert (
        SYSTEM.combat.ranges(table.world).keys() | its_own_bands
        == fields(table, "attack", "Ada")["range"].options.keys()
    )


@pytest.mark.parametrize(("cover", "dice"), COVERS)
def test_the_ground_covers_the_target_of_a_shot(cover, dice):
    move = tactic(fight(person("Ada", PISTOL, pistols=6)), "Ada", "Thug", cover=cover)
    assert move.order.strikes[0].blow.defence.check.dice == dice


@pytest.mark.parametrize(("cover", "dice"), COVERS)
def test_the_ground_covers_the_target_of_a_spell(cover, dice):
    assert tactic(fight(mage()), "Mage", "Thug", cover=cover).order.test.defence.check.dice == dice


def test_the_ground_covers_the_target_of_a_drone():
    table = table_of(person("Rigger", RIG, DRONE), thug())
    table.act("launch", "Rigger")
    table.act("jump-in", "Rigger")
    move = tactic(start_fight(table), "Rigger", "Thug", cover="brick")
    assert (move.action, move.order.strikes[0].blow.defence.check.dice) == ("drone-attack", 4 + 6)


@pytest.mark.parametrize(("cover", "weapon", "dice"), [("", "heavy-pistol", 2), ("blast-door", "unarmed", 2)])
def test_a_fighter_gets_round_good_cover_with_melee(cover, weapon, dice):
    move = tactic(fight(person("Ada", PISTOL, pistols=4, unarmed=4)), "Ada", "Thug", cover=cover)
    (strike,) = move.order.strikes
    assert (strike.weapon.key, strike.blow.defence.check.dice) == (weapon, dice)


def test_forms_open_on_the_encounters_cover_for_both_sides():
    table = fight(mage(PISTOL, spells=("flame",)), cover="car")
    forms = [("attack", "Mage"), ("cast", "Mage"), ("attack", "Thug")]
    assert [cover_shown(table, *each) for each in forms] == ["car"] * 3


@pytest.mark.parametrize("action", ["attack", "cast"])
def test_the_cover_that_an_attacker_picks_stays_theirs(action):
    table = fight(mage(PISTOL, spells=("mana-bolt",)), cover="car")
    table.act(action, "Mage", cover="glass", dice=[[1] * (4 if action == "attack" else 8)])
    assert (cover_shown(table, "attack", "Mage"), cover_shown(table, "attack", "Thug")) == ("glass", "car")


def test_cover_that_was_taken_comes_before_the_encounters():
    table = fight(person("Ada", PISTOL), cover="car")
    table.act("take-cover", "Thug", behind="brick")
    assert cover_shown(table, "attack", "Ada") == "taken"
