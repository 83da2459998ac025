"""Unplayed fighters, and the odds of an attack from the sheets."""

from collections import Counter
from dataclasses import replace

import pytest

import shadowtable
from shadowtable.engine.model.world import Ground
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Ending, numbered
from tests.support.d20 import D20Table


def test_the_demo_can_go_either_way_and_uses_spells_grenades_and_recovery():
    fights = [numbered(demo_scenario("d20"), 1, number) for number in range(20)]
    endings = Counter(fight.play() for fight in fights)
    assert 4 <= endings[Ending.WIN] <= 19
    used = {action for fight in fights for action in fight.actions_taken}
    assert used >= {"attack", "cast", "explosive", "heroic-recovery", "death-save-due", "turn-ends"}


@pytest.mark.parametrize("ground", [{"cover": "three-quarters"}, {"range": "close"}, {"range": "long"}])
def test_a_fight_ends_on_any_ground(ground):
    assert numbered(replace(demo_scenario("d20"), ground=ground), 1, 0).play() is not Ending.DRAW


def test_the_form_and_the_named_rule_give_the_same_odds():
    table = D20Table().fight("Tracer")
    outcomes = table.form("attack", "Tracer", fire="auto", cover="half").form.forecasts[0].outcomes
    damage = Counter()
    for result, share in outcomes.items():
        damage[result.damage] += share
    # Recoil Control is in the bonus.
    inputs = {"bonus": 7, "ac": 12, "damage": "2d8+3", "threshold": 18, "hardness": 1}
    assert damage == shadowtable.odds("d20.attack", inputs | {"autofire": True, "cover": "half"}, of="damage")


def move(table, name, **ground):
    foes = [each for each in table.world.characters.values() if each.npc != table[name].npc]
    move = table.state.ruleset.tactic(table.world, table[name], foes, Ground(**ground))
    return move.action, move.order


def test_the_tactic_reloads_a_rifle_rather_than_use_its_fists():
    table = D20Table(autofire_rounds=30).fight("Ganger", "Tracer", weapons=["assault-rifle"])
    table.act("attack", "Ganger", fire="auto", dice=[[1]])
    table.next()
    table.next()
    action, weapon = move(table, "Ganger")
    assert (action, weapon.key) == ("reload", "assault-rifle")


def test_the_tactic_aims_at_someone_in_cover():
    table = D20Table().fight("Tracer")
    table.act("add-cover", grade="half", who=["Ganger"])
    assert move(table, "Tracer")[1].stance.aims_at == table.id("Ganger")


def test_the_tactic_sprays_a_group_that_is_hard_to_hit():
    table = D20Table().fight("Velvet", npcs=["ganger"] * 2, ac=22)
    assert move(table, "Velvet")[0] == "spray"


def test_the_tactic_rallies_a_friend():
    table = D20Table().fight("Velvet", "Tracer")
    table.set("Tracer", "reeling")
    assert move(table, "Velvet")[0] == "rally"


def test_a_grenade_is_thrown_only_as_far_as_it_goes():
    table = D20Table().fight("Tracer", npcs=["ganger"] * 4)
    action, throw = move(table, "Tracer", range="normal", per_blast=3)
    assert (action, len(throw.catch.caught), throw.delivery.long_range) == ("explosive", 3, False)
    action, shot = move(table, "Tracer", range="long", per_blast=1)
    assert (action, shot.weapon.key, shot.distance) == ("attack", "assault-rifle", "long")


def test_a_fighter_steps_into_range_unless_that_loses_their_cover():
    table = D20Table().fight("Tracer", npcs=["ganger"] * 2)
    action, stride = move(table, "Tracer", range="long")
    assert (action, stride.feet) == ("move", 20)
    assert move(table, "Tracer", range="long", cover="half")[0] == "attack"


def test_a_bolt_reaches_far_without_disadvantage():
    action, shot = move(D20Table().fight("Garnet"), "Garnet", range="long")
    assert (action, shot.weapon.key, shot.distance) == ("cast", "mana-bolt", "normal")


def test_the_ground_gives_cover_against_shots_and_blasts():
    table = D20Table().fight("Tracer", npcs=["ganger"] * 2)
    assert set(move(table, "Tracer", cover="half")[1].catch.shelters.values()) == {"half"}
    action, shot = move(table, "Tracer", cover="full")
    assert (action, shot.shelter.new.hp) == ("attack", 100)


@pytest.mark.parametrize(("ground", "rounds"), [("", 1), ("close", 1), ("normal", 1), ("long", 3)])
def test_range_holds_back_melee(ground, rounds):
    """From 120 ft, a Speed of 30 ft takes two rounds of dashing."""
    table = D20Table().fight("Ganger", "Velvet", weapons=["sword"], hp=1000)
    fight = numbered(Scenario("d20", table.world, ground={"range": ground}), 1, 0, told=True)
    struck = (number for number in fight.turns() if any("Ganger strikes" in each.title for each in fight.story))
    assert next(struck) == rounds
