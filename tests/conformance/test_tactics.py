"""In every system, a tactic gives only orders that the table would take, whoever fights and wherever."""

import os
from dataclasses import replace
from itertools import cycle, islice, product
from random import Random

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.model.faculties import in_the_way
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario, Tactics, Targeting, facing, terrain
from shadowtable.simulation.skirmish import Skirmish
from tests.support.improvising import party
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)

SCENARIOS = 15 * int(os.environ.get("SEEDS", 2))


class Refereed(Skirmish):
    """The simulator raises what an action refuses. This adds what the table checks before it starts one."""

    def do(self, move):
        action, actor = actions_of(self.scenario.system)[move.action], self.world.characters.get(move.actor)
        assert action.open_to(self.world, actor), move
        if actor and action.needs:
            assert not in_the_way(self.ruleset.health.hindrances(self.world, actor), action.needs), move
        super().do(move)


def grounds(system):
    options = terrain(system, demo_campaign(system).world)
    return [
        dict(zip(options, each, strict=True)) for each in product(*(["", *each] for each in options.values()))
    ]


def line_up(system, rng):
    """Some samples against some stock opponents, a few under a condition, with a few switches thrown."""
    table, rules = Table(system, then_random=True), ruleset(system)
    table.names_differ = False
    stock = next(each.options for each in table.form("add-npcs").form.fields if each.name == "stock")
    for key in rng.sample(list(stock), 3):
        table.act("add-npcs", stock=key)
    runners = rng.sample(party(table.state), 3)
    npcs = [key for key, each in table.world.characters.items() if each.npc]
    for key in rng.sample([*runners[1:], *npcs[1:]], 2):
        condition = rng.choice(list(rules.conditions(table.world)))
        if not table.form("add-effect", key, condition=condition).problem:
            table.act("add-effect", key, condition=condition)
            table.answer_everything()
    switches = [each for each in rules.settings.constants().values() if isinstance(each.default, bool)]
    world = replace(
        table.world, house_rules={each.name: not each.default for each in switches if rng.random() < 0.2}
    )
    usual = next(iter(world.encounters.values())).npcs[0]
    return facing(world, runners, (usual, *(world.characters[key] for key in npcs)))


def test_no_order_is_refused_at_any_range_or_cover(system):
    every_ground, attacks = grounds(system), 0
    for seed, ground in enumerate(islice(cycle(every_ground), max(SCENARIOS, len(every_ground)))):
        rng = Random(seed)
        aims = [Tactics(rng.choice(list(Targeting))) for _side in range(2)]
        scenario = Scenario(system, line_up(system, rng), *aims, ground, rng.randint(1, 4))
        for _ in range(2):
            skirmish = Refereed(scenario, rng, Unattended(rng, reads=False))
            skirmish.play()
            attacks += "attack" in skirmish.actions_taken
    assert attacks > SCENARIOS
