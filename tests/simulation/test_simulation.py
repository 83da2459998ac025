import json
from dataclasses import replace
from functools import cache

import pytest

from shadowtable import InputError
from shadowtable.campaign.actions.encounters import setting_ground
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.actions.action import Move
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Due, Ground
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation import encounter_file
from shadowtable.simulation.jobs import Job
from shadowtable.simulation.plan import demo_scenario, plan
from shadowtable.simulation.report import Tally, report
from shadowtable.simulation.scenario import Scenario, terrain
from shadowtable.simulation.skirmish import ROUND_LIMIT, Ending, numbered
from shadowtable.simulation.workers import Workers, balance
from tests.brawl.combat.attacks import Swing, swing
from tests.support.fights import demo_fight, fight
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

demo = cache(demo_scenario)


def planned(table, **values):
    return plan(Form(GM, values, showing=False), table.state).scenario


def tally(scenario, fights):
    total = Tally()
    for number in range(fights):
        total.play(numbered(scenario, 1, number))
    return total


def test_a_seed_gives_the_same_report_with_any_number_of_workers():
    scenario = planned(Table(), party="sue,rae", count_0="2", count_1="0")
    with Workers(2) as workers:
        *_, total = workers.tallies(scenario, 50, seed=1)
    assert report(scenario, total) == report(scenario, tally(scenario, 50))


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_exported_encounter_plays_the_same(system):
    exported = encounter_file.read(encounter_file.write(demo(system)))
    assert tally(exported, 3) == tally(demo(system), 3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_demo_encounter_is_neither_hopeless_nor_a_walkover(system):
    assert 0.2 <= tally(demo(system), 60).endings[Ending.WIN] / 60 <= 0.95


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 99}, "newer Shadowtable"),
        ({"kind": "shopping list"}, "not a Shadowtable encounter file"),
        ({"system": "sr9"}, "Unknown system"),
        ({"per_blast": "many"}, "damaged at per_blast"),
        ({"ground": {"range": "lnog"}}, "Unknown range 'lnog'. Did you mean 'long'"),
        ({"world": {}}, "nobody who can fight"),
    ],
)
def test_a_bad_file_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        encounter_file.read(json.dumps(json.loads(encounter_file.write(demo("x07"))) | change))


def test_an_encounter_keeps_its_ground():
    table = Table()
    table.send(Prepared(setting_ground("ambush", {"range": "long"}, 4)))
    table.act("edit-encounter", encounter="ambush", name="On the roof")
    assert (planned(table).ground, planned(table).per_blast) == ({"range": "long"}, 4)


def test_a_fight_in_which_nobody_can_be_hurt_is_a_draw():
    table = fight("sue")
    for who in ("sue", "Ganger"):
        table.act("add-effect", who, on="skill_tests", amount=99, channel="harder")
    total = tally(planned(table, encounter="now"), 1)
    assert (total.endings, total.rounds) == ({Ending.DRAW: 1}, {ROUND_LIMIT: 1})


def test_a_side_breaks_off_at_half_losses():
    hopeless = planned(Table(), party="rikki,skye", count_0="12", party_breaks_off="on", per_blast="1")
    assert set(tally(hopeless, 10).endings) == {Ending.RETREAT}


def test_the_ground_and_the_size_of_a_blast_reach_the_tactics():
    scenario = planned(Table(), range="long", per_blast="3")
    assert numbered(scenario, 1, 0).ground == Ground("long", "", 3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_range_and_cover_each_change_how_the_same_dice_fall_out(system):
    usual = tally(demo(system), 5)
    for name, options in terrain(system, demo(system).world).items():
        assert tally(replace(demo(system), ground={name: list(options)[-1]}), 5) != usual, name


def test_a_kept_range_that_is_gone_gives_way_to_the_usual_one_and_the_form_says_so():
    table, ask = Table(), Form(GM, {}, showing=True)
    table.send(Prepared(setting_ground("ambush", {"range": "orbit"}, 2)))
    assert plan(ask, table.state).scenario.ground == {}
    assert ask.notes == ["The rules no longer have this encounter's range, “orbit”, so the usual one holds."]


def test_the_fight_as_it_stands_is_on_the_ground_of_its_npcs():
    table = Table(then_random=True)
    table.send(Prepared(setting_ground("ambush", {"range": "long"}, 2)))
    table.act("start-fight", encounter="ambush")
    table.answer_everything()
    assert planned(table, encounter="now").ground == {"range": "long"}


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_hidden_npc_first_takes_the_turn_that_it_is_owed(system):
    table = demo_fight(system)
    table.act("add-npcs", where="hidden", name="Lurker")
    table.answer_everything()
    while not table.world.fight.owed:
        table.act("next-turn")
        table.answer_everything()
    skirmish = numbered(planned(table, encounter="now"), 1, 0, told=True)
    next(skirmish.turns())
    assert skirmish.story[0].move.actor == table.id("Lurker")
    after = skirmish.world.fight
    assert (after.owed, after.aside, after.current) == ((), False, table.world.fight.current)
    assert skirmish.play() is not Ending.DRAW


def test_a_hidden_npc_who_is_not_in_the_fight_stays_out_of_it():
    table = Table(then_random=True)
    table.act("add-npcs", where="hidden", name="Lookout")
    table.act("start-fight", encounter="ambush", who=["sue", "rae"])
    table.answer_everything()
    skirmish = numbered(planned(table, encounter="now"), 1, 0)
    skirmish.play()
    assert skirmish.world.characters[table.id("Lookout")] == table["Lookout"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_damage_is_what_was_taken_in_the_fight_and_healing_is_none(system):
    skirmish = numbered(demo(system), 1, 0)
    skirmish.play()
    start, taken = demo(system).world.characters, dict(skirmish.damage)
    assert skirmish.fallen
    assert all(taken[key] > 0 for key in skirmish.fallen)

    def heal(scene, _order):
        scene.edit_world().characters = {**scene.now.characters, **start}

    skirmish.do(Move("mark", "", heal, None))
    assert (skirmish.damage, skirmish.fallen) == (taken, [])


def test_a_refused_move_stops_the_fight_and_names_its_cause():
    skirmish = numbered(demo("brawl"), 1, 0)
    next(skirmish.turns())
    late = next(who for who, _turn in skirmish.world.fighters() if not skirmish.world.is_current(who))
    with pytest.raises(InputError, match=f"refused “Attack” for {late.name} .* {late.name} cannot swing now"):
        skirmish.do(swing.by(late, Swing(skirmish.world.fight.current, "fist")))


def test_a_run_that_cannot_be_played_gives_its_cause_and_no_report():
    table = fight("sue")
    world = table.world.with_due(Due(table.world.clock, "attack", "sue", {"target": "nobody"}))
    job = Job(replace(plan(Form(GM, {}, showing=False), table.state), scenario=Scenario("x07", world)))
    job.wait()
    assert job.report is None
    assert "The rules refused “Attack” for" in job.problem


def test_a_house_rule_reaches_the_simulation():
    table = Table()
    table.act("settings", boxes=30)
    assert (
        report(planned(table), tally(planned(table), 5)).rounds.value
        > report(demo("x07"), tally(demo("x07"), 5)).rounds.value
    )


@pytest.mark.parametrize("most_that_is_safe", [0, 1, 7, 30])
def test_balance_finds_the_most_enemies_within_the_risk(most_that_is_safe):
    assert (
        balance(lambda count: 0.1 if count <= most_that_is_safe else 0.11, risk=0.1, most=30)
        == most_that_is_safe
    )
