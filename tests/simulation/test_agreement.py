"""The simulator, the exact odds and the table play one game."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Act
from shadowtable.campaign.forecasts import aim_at
from shadowtable.campaign.founding import beginning_with, demo_campaign
from shadowtable.engine.actions.action import Move
from shadowtable.engine.actions.forms import Form, Stake
from shadowtable.engine.actions.requests import Answerer
from shadowtable.engine.model.seats import GM
from shadowtable.engine.rules.sampling import Sampling
from shadowtable.rulesets import ruleset
from shadowtable.simulation.comparison import compare
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.skirmish import Skirmish, numbered
from tests.support.improvising import is_over, plain_move
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


class Recorder(Answerer):
    def __init__(self, rng):
        self.rng, self.faces = rng, []

    def roll(self, roller, dice):
        return dice.read(dice.throw(self))

    def choose(self, question):
        return question.default

    def randint(self, low, high):
        self.faces.append(self.rng.randint(low, high))
        return self.faces[-1]


def without_ids(system, world):
    """The two name the same new things differently."""
    document = beginning_with(
        system, replace(world, asks_gm=False, fight=replace(world.fight, beat=""))
    ).document
    return json.loads(re.sub(r'(?<!: )(s\d+x|[0-9a-f]{10})(?=[^",]*")', "", json.dumps(document)))


class Onlooker(Answerer):
    """Draws the simulator's readings, but has every roller, question and line made as the table does."""

    def __init__(self, rng):
        self.sampling = Sampling(None, rng)

    def roll(self, roller, dice):
        return self.sampling.roll(roller.title, dice)

    def choose(self, question):
        return question.default


def through_its_form(system, act):
    def fill_in(scene, values):
        scene.ask = Form(GM, values, showing=False)
        actions_of(system)[act.action].perform(scene)

    return Move(act.action, act.actor, fill_in, act.values)


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_ends_the_same_whether_or_not_anyone_watches(system, seed):
    scenario, rng = demo_scenario(system), Random(f"{seed} 0")
    watched, unwatched = Skirmish(scenario, rng, Onlooker(rng)), numbered(scenario, seed, 0)
    assert watched.play() == unwatched.play()
    assert watched.actions_taken == unwatched.actions_taken
    assert without_ids(system, watched.world) == without_ids(system, unwatched.world)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_same_moves_and_dice_end_the_same_at_the_table(system, seed):
    scenario, recorder = demo_scenario(system), Recorder(Random(seed))
    skirmish = Skirmish(scenario, Random(seed), recorder)
    acts = [Act(action="start-fight", throw="hand")]
    while len(acts) < 80:
        skirmish.do(through_its_form(system, acts[-1]))
        acts.append(plain_move(skirmish.ruleset, skirmish.world))
        if is_over(skirmish.ruleset, skirmish.world):
            break

    # With every roll prompted and answered from the top, the table throws in the simulator's order.
    table = Table(state=beginning_with(system, replace(scenario.world, asks_gm=True)))
    table.dice.ahead = recorder.faces
    for act in acts[:-1]:
        table.send(act)
        table.answer_everything()
    assert without_ids(system, table.world) == without_ids(system, skirmish.world)
    assert table.dice.ahead == []


def shots(system):
    """The attacks that the GM is offered, turn by turn through the demo fight, with their exact odds."""
    rules, skirmish = ruleset(system), numbered(demo_scenario(system), 1, 1)
    for _ in skirmish.turns():
        world = skirmish.world
        actor = world.characters.get(world.fight.current)
        for target in world.characters.values() if actor else ():
            if target is not actor and (attack := rules.against(world, actor, target)):
                yield world, attack, target.id, aim_at(world, system, GM, actor.id, target.id).chances


def test_one_shot_drops_its_target_as_often_as_the_exact_odds_say(system):
    offered = [each for each in shots(system) if each[3]]
    world, attack, target, chances = min(offered, key=lambda each: abs(each[3][Stake.DROPS] - 0.5))
    scenario, rng, dropped = replace(demo_scenario(system), world=world), Random(1), 0
    for _ in range(1000):
        duel = Skirmish(scenario, rng)
        duel.do(through_its_form(system, attack))
        dropped += duel.ruleset.glance(duel.world, duel.world.characters[target]).out
    assert 0.15 < chances[Stake.DROPS] <= chances[Stake.HITS]
    assert dropped / 1000 == pytest.approx(chances[Stake.DROPS], abs=0.05)


def test_the_odds_page_fills_itself_from_the_sheets(system):
    world = demo_campaign(system).world
    ask = Form(GM, {"rule": "sheets", "mode": "compare"}, showing=True)
    compare(ask, system, world)
    first, second, *_ = next(each.options for each in ask.fields if each.name == "a_attacker")
    ask = Form(
        GM, {"rule": "sheets", "mode": "compare", "a_attacker": first, "b_attacker": second}, showing=True
    )
    one, other = compare(ask, system, world).series
    assert {"a_target", "a_weapon", "b_target", "b_weapon"} <= ask.values.keys()
    assert (sum(one.odds.values()), sum(other.odds.values()), one.odds != other.odds) == (1, 1, True)
