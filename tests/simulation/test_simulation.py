import json
from dataclasses import replace
from functools import cache

import pytest

from shadowtable import InputError
from shadowtable.campaign.actions.encounters import setting_ground
from shadowtable.campaign.commands import Prepared
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation import encounter_file
from shadowtable.simulation.plan import demo_scenario, plan
from shadowtable.simulation.report import Tally, report
from shadowtable.simulation.skirmish import ROUND_LIMIT, Ending, numbered
from shadowtable.simulation.workers import Workers, balance
from tests.support.fights import fight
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
        ({"format": 2}, "newer Shadowtable"),
        ({"kind": "shopping list"}, "not a Shadowtable encounter file"),
        ({"system": "sr9"}, "Unknown system"),
        ({"per_blast": "many"}, "damaged at per_blast"),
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


def test_the_ground_and_the_size_of_a_blast_reach_the_attacks():
    skirmish = numbered(replace(demo("x07"), ground={"range": "long"}, per_blast=3), 1, 0)
    skirmish.play()
    forms = [happening.form.values for happening in skirmish.story]
    assert {form["range"] for form in forms if "range" in form} == {"long"}
    assert [form["caught"].count(",") + 1 for form in forms if "caught" in form] == [3]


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
