"""Unplayed fighters, and the odds of an attack from the sheets."""

from collections import Counter
from dataclasses import replace

import pytest

import shadowtable
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.skirmish import Ending, numbered
from tests.support.d20 import D20Table


def test_the_demo_can_go_either_way_and_uses_spells_grenades_and_recovery():
    fights = [numbered(demo_scenario("d20"), 1, number) for number in range(20)]
    endings = Counter(fight.play() for fight in fights)
    assert 4 <= endings[Ending.WIN] <= 19
    used = {happening.action for fight in fights for happening in fight.story}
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


def move(table, name):
    foes = [each for each in table.world.characters.values() if each.npc != table[name].npc]
    button = table.state.ruleset.tactic(table.world, table[name], foes)
    return button.action, button.values


def test_the_tactic_reloads_a_rifle_rather_than_use_its_fists():
    table = D20Table(autofire_rounds=30).fight("Ganger", "Tracer", weapons=["assault-rifle"])
    table.act("attack", "Ganger", fire="auto", dice=[[1]])
    table.next()
    table.next()
    assert move(table, "Ganger") == ("reload", {"weapon": "assault-rifle"})


def test_the_tactic_aims_at_someone_in_cover():
    table = D20Table().fight("Tracer")
    table.act("add-cover", grade="half", who=["Ganger"])
    assert move(table, "Tracer")[1]["stance"] == "aim"


def test_the_tactic_sprays_a_group_that_is_hard_to_hit():
    table = D20Table().fight("Velvet", npcs=["ganger"] * 2, ac=22)
    assert move(table, "Velvet")[0] == "spray"


def test_the_tactic_rallies_a_friend():
    table = D20Table().fight("Velvet", "Tracer")
    table.set("Tracer", "reeling")
    assert move(table, "Velvet")[0] == "rally"
