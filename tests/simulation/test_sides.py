"""Allies and hostages, at the table and in simulated fights."""

import pytest

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation.plan import plan
from shadowtable.simulation.skirmish import Ending, numbered
from tests.support.table import Table


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_ally_fights_for_the_party_and_a_hostage_decides_nothing(system):
    table = Table(system, then_random=True)
    for name, side in (("Lookout", "foe"), ("Friend", "foe"), ("Hostage", "neutral")):
        table.act("add-npcs", name=name, side=side)
    table.act("set-side", "Friend", side="ally")
    table.act("start-fight")
    table.answer_everything()
    assert not table.world.fighting(table["Hostage"])
    table.act("join-fight", "Hostage")
    table.answer_everything()

    scenario = plan(Form(GM, {"encounter": "now"}, showing=False), table.state).scenario
    assert table.id("Friend") in scenario.sides[0]
    assert scenario.sides[1] == [table.id("Lookout")]
    fight = numbered(scenario, 1, 0, told=True)
    assert fight.play() is Ending.WIN
    assert not any("Hostage" in each.title for each in fight.story if each.move and each.move.actor)
