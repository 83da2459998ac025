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
