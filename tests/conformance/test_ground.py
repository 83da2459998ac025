"""In every system, the ground kept with an encounter reaches the table, and goes no further."""

import json
from dataclasses import replace

import pytest

from shadowtable.campaign.actions.encounters import setting_ground
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.preview import preview
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import ground_between
from shadowtable.files.characters import write_character
from shadowtable.simulation.scenario import terrain
from tests.support.fights import demo
from tests.support.improvising import plain_move
from tests.support.systems import EVERY_SYSTEM

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


def on_kept_ground(system, ground):
    table = demo(system)
    encounter = next(iter(table.world.encounters))
    table.send(Prepared(setting_ground(encounter, ground, 2)))
    table.act("start-fight", encounter=encounter)
    table.answer_everything()
    return table


def far_off(system):
    """Not what any form opens on by itself."""
    options = terrain(system, demo_campaign(system).world)
    return {name: list(each)[1 if name == "cover" else 2] for name, each in options.items()}


def opening_values(table):
    """Those of each attack across the lines that is offered in the first round."""
    rules = table.state.ruleset
    while table.world.fight.round == 1:
        move = plain_move(rules, table.world)
        if move.actor:
            yield table[move.actor].npc, preview(table.state, GM, move).form.values
        table.act("next-turn")
        table.answer_everything()


def test_attacks_by_either_side_open_on_the_kept_ground(system):
    ground = far_off(system)
    forms = list(opening_values(on_kept_ground(system, ground)))
    for name, kept in ground.items():
        assert {npc for npc, values in forms if values.get(name) == kept} == {False, True}, name


def test_ground_that_the_rules_no_longer_have_is_passed_over(system):
    usual, stale = (on_kept_ground(system, ground) for ground in ({}, {"range": "orbit", "cover": "moon"}))
    assert list(opening_values(stale)) == list(opening_values(usual)) != []


def test_an_npc_keeps_its_ground_when_it_comes_back_and_loses_it_as_a_file(system):
    table = on_kept_ground(system, ground := {"range": "far"})
    runner, npc = (
        next(each for each in table.world.characters.values() if each.npc == side) for side in (0, 1)
    )
    exported = json.loads(write_character(table.state, GM, npc.id))["character"]
    assert (exported["name"], "ground" in exported) == (npc.name, False)
    table.act("remove", npc.id)
    table.act("bring-back")
    assert ground_between(runner, table[npc.id]) == ground_between(table[npc.id], runner) == ground
    assert ground_between(npc, replace(npc, npc=False, ground={"range": "near"})) == ground
    assert ground_between(npc, npc) == {}
