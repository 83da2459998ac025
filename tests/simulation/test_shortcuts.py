"""A quick fight ends just as the one that goes through every form, however odd its fighters and house rules."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from shadowtable import InputError
from shadowtable.campaign.commands import Act
from shadowtable.campaign.founding import beginning_with, demo_campaign
from shadowtable.campaign.preview import preview
from shadowtable.engine import familiar
from shadowtable.engine.content import Pick
from shadowtable.engine.effects import Effect, Modifier
from shadowtable.engine.forms import Form
from shadowtable.engine.seats import GM
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.rulesets.sr6 import statuses
from shadowtable.rulesets.x07.legwork.cover import Realm, stealth_effect
from shadowtable.rulesets.x07.magic.targeting import CONCEALED
from shadowtable.simulation.plan import demo_scenario, plan
from shadowtable.simulation.quick import QuickSkirmish
from shadowtable.simulation.report import Tally
from shadowtable.simulation.scenario import Scenario, Tactics, Targeting, facing
from shadowtable.simulation.skirmish import Skirmish, numbered

WITH_SHORTCUTS = [system for system in SYSTEMS if ruleset(system).shortcuts]

demo = cache(demo_campaign)


@cache
def grounds(system):
    ask = Form(GM, {}, showing=True)
    plan(ask, demo(system))
    return {each.name: list(each.options) for each in ask.fields if each.name in ("range", "cover")}


def house_rules(system, rng):
    constants = ruleset(system).rules.constants().items()
    return {
        name: rng.choice(list(each.options) or [not each.default])
        for name, each in constants
        if isinstance(each.default, bool | str) and rng.random() < 0.15
    }


def with_extras(rules, who, rng):
    tables = [name for name in ("weapons", "qualities", "spells", "powers", "ware") if name in rules.tables()]
    extras = (Pick(name, rng.choice(list(getattr(rules, name)))) for name in rng.choices(tables, k=3))
    return who.rebuilt(
        picks=(*who.build.picks, *(each for each in extras if not who.build.has(each.table, each.key)))
    )


def odd_scenario(system, rng):
    """Three against three, with random gear and conditions, and half the time in the middle of their fight."""
    rules, world = ruleset(system), replace(demo(system).world, settings=house_rules(system, rng))
    samples = rng.sample([each for each in world.characters.values() if each.playable], 3)
    stock = [
        rules.character(name=row.name, npc=True, build=row.build) for row in world.rules.opponents.values()
    ]
    foes = rng.sample([*stock, *(replace(each, npc=True) for each in samples)], 3)
    world = facing(world, [each.id for each in samples], tuple(foes))
    everyone = {key: with_extras(world.rules, each, rng) for key, each in world.characters.items()}
    scenario = Scenario(
        system,
        replace(world, characters=everyone),
        party=Tactics(rng.choice(list(Targeting))),
        ground={
            name: key for name, keys in grounds(system).items() if (key := rng.choice(["", rng.choice(keys)]))
        },
        per_blast=rng.randint(1, 3),
    )
    table = Skirmish(scenario, rng)
    if rng.random() < 0.5:
        for _ in zip(range(rng.randint(1, 4)), table.turns(), strict=False):
            pass
    for key in rng.choices(list(everyone), k=3):
        with suppress(InputError):
            table.do("add-effect", key, {"condition": rng.choice(list(rules.conditions(world)))})
    with suppress(InputError):
        return replace(scenario, world=table.world)
    return scenario  # One side has fallen already.


def outcome(skirmish):
    tally = Tally()
    tally.play(skirmish)
    world = replace(skirmish.world, fight=replace(skirmish.world.fight, beat=""))
    return tally, beginning_with(skirmish.scenario.system, world).document


def agrees(scenario, fights=1):
    """The quick one goes first, so that any harm that it did to the scenario would show."""
    return all(
        outcome(numbered(scenario, 1, number, QuickSkirmish)) == outcome(numbered(scenario, 1, number))
        for number in range(fights)
    )


def changed(scenario, change, *, npc):
    """With one side changed."""
    everyone = {key: change(who) if who.npc == npc else who for key, who in scenario.world.characters.items()}
    return replace(scenario, world=replace(scenario.world, characters=everyone))


def after(scenario, *actions):
    skirmish = Skirmish(scenario, Random(0))
    for action in actions:
        skirmish.do(*action)
    return replace(scenario, world=skirmish.world)


@cache
def small(system):
    """The demo's party against three of its opponents."""
    world = demo(system).world
    party = [each.id for each in world.characters.values() if each.playable][:4]
    return Scenario(system, facing(world, party, next(iter(world.encounters.values())).npcs[:3]))


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_the_demo(system):
    assert agrees(demo_scenario(system), 8)


@pytest.mark.parametrize("system", SYSTEMS)
def test_among_odd_fighters(system):
    assert [seed for seed in range(15) if not agrees(odd_scenario(system, Random(seed)))] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_under_each_condition(system):
    scenario, failed = small(system), []
    ask = preview(demo(system), GM, Act(action="add-effect", actor=scenario.sides[False][0])).form
    name, options = ask.fields[0].name, ask.fields[0].options
    victims = (*scenario.sides[False][::2], scenario.sides[True][0])
    for condition in sorted(options.keys() - {"", "cybervirus"}):  # That one needs a device.
        if not agrees(after(scenario, *(("add-effect", key, {name: condition}) for key in victims))):
            failed.append(condition)
    assert failed == []


@pytest.mark.parametrize("system", WITH_SHORTCUTS)
def test_under_each_house_rule(system):
    scenario = replace(small(system), ground={"cover": grounds(system)["cover"][-2]})
    switches = {
        name: not each.default
        for name, each in ruleset(system).rules.constants().items()
        if type(each.default) is bool
    }
    worlds = {name: replace(scenario.world, settings={name: value}) for name, value in switches.items()}
    assert [name for name, world in worlds.items() if not agrees(replace(scenario, world=world), 2)] == []


def test_with_each_of_minceds_qualities():
    scenario = small("minced")

    def gifted(key):
        return lambda who: who.rebuilt(picks=(*who.build.picks, Pick("qualities", key)))

    def everyone_with(key):
        return changed(changed(scenario, gifted(key), npc=True), gifted(key), npc=False)

    assert [key for key in scenario.world.rules.qualities if not agrees(everyone_with(key))] == []


FROM_PLAY = {
    "x07": [
        Effect("spell-invisibility", "Invisibility", (Modifier("invisibility", 2),)),
        Effect(CONCEALED, "Concealment", level=2),
        stealth_effect(Realm.PHYSICAL, 3, 3),
    ],
    "minced": [Effect(key, key) for key in ("invisible", "too-pretty", "aiming")]
    + [Effect("blur", "Blur", (Modifier("any", -3, "theirs"),))],
    "sr6": [
        statuses.make(demo("sr6").world.rules.statuses["disabled"], 2, "right arm"),
        statuses.make(demo("sr6").world.rules.statuses["cover"], 4),
    ],
}


@pytest.mark.parametrize(
    ("system", "effect"), [(system, each) for system in FROM_PLAY for each in FROM_PLAY[system]]
)
@pytest.mark.parametrize("npc", [False, True])
def test_under_effects_that_only_play_brings(system, effect, npc):
    assert agrees(changed(small(system), lambda who: who.under(effect), npc=npc), 3)


def test_with_a_hidden_runner_or_a_held_action():
    started = after(small("x07"), ("start-fight", "", {}))
    fight = started.world.fight
    turns = {key: replace(turn, held=1, used=1, trigger="now") for key, turn in fight.turns.items()}
    holding = replace(started, world=replace(started.world, fight=replace(fight, turns=turns, current="sue")))
    assert agrees(changed(started, lambda who: replace(who, hidden=True), npc=False), 3)
    assert agrees(holding, 3)


def test_against_each_of_x07s_opponents():
    world = demo("x07").world
    foes = (
        ruleset("x07").character(name=row.name, npc=True, build=row.build)
        for row in world.rules.opponents.values()
    )
    scenarios = {foe.name: Scenario("x07", facing(world, ["sue", "henry"], (foe, foe))) for foe in foes}
    assert [name for name, scenario in scenarios.items() if not agrees(scenario, 4)] == []


def test_sr6_melee_through_cover():
    scenario = changed(small("sr6"), lambda who: who.rebuilt(picks=(Pick("weapons", "katana"),)), npc=False)
    world = replace(scenario.world, settings={"no_cover_in_melee": True})
    assert agrees(replace(scenario, world=world, ground={"cover": "4"}), 3)


def test_equal_states_of_a_character_are_one_object_but_not_for_ever():
    sue = demo("x07").world.characters["sue"]
    met = [familiar.familiar(replace(sue, name="Twin")) for _ in range(2 * familiar.FORGET_EVERY)]
    assert len(set(map(id, met))) in (2, 3)
