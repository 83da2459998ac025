from dataclasses import replace
from random import Random

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6.system import SYSTEM
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Skirmish, numbered
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table


def armed(*weapons):
    return {"picks": tuple(Pick("weapons", key) for key in weapons)}


def move(table, **ground):
    return SYSTEM.tactic(table.world, table["Ann"], [table["Bob"], table["Cal"]], Ground(**ground))


def test_it_finds_the_range_with_a_burst_and_then_sprays_as_many_as_a_blast_holds():
    table = Sr6Table(ann=armed("ak-97")).fight()

    def volley(**ground):
        found = move(table, **ground).order.volley
        return found.mode.key, [each.name for each in found.targets]

    assert volley() == ("bf", ["Bob"])
    table.act("attack", "Ann", target="Bob", mode="bf", dice=[successes(0, 8)])
    table.end_round()
    assert volley() == ("fa", ["Bob", "Cal"])
    assert volley(per_blast=1) == volley(range="extreme") == ("bf", ["Bob"])


@pytest.mark.parametrize(
    ("band", "weapon"), [("close", "katana"), ("near", "ares-predator-vi"), ("medium", "ares-predator-vi")]
)
def test_it_picks_a_weapon_that_reaches(band, weapon):
    volley = move(Sr6Table(ann=armed("katana", "ares-predator-vi")).fight(), range=band).order.volley
    assert (volley.weapon.key, volley.band) == (weapon, band)


def test_a_spell_reaches_where_the_gun_does_not():
    table = Sr6Table(ann={"picks": (Pick("weapons", "ares-predator-vi"), Pick("spells", "ice-spear"))}).fight()
    assert move(table, range="medium").action == "attack"
    casting = move(table, range="far", cover="3").order
    assert (casting.spell.key, casting.band, casting.target.effect("cover").level) == ("ice-spear", "far", 3)


@pytest.mark.parametrize(("band", "sprints"), [("", 0), ("close", 0), ("near", 1), ("medium", 10)])
def test_a_blade_must_first_cross_the_ground(band, sprints):
    """With no Athletics dice, a Sprint is 15 m. Bob is stone, and stays where he is."""
    clumsy = {"skills": {"close_combat": 4}, "attributes": {"agility": 1}}
    table = Sr6Table(ann=armed("katana") | clumsy)
    table.give("Bob", "petrified")
    table.act("start-fight", who=["ann", "bob"], dice=[[6], [1]])
    fight = Skirmish(Scenario("sr6", table.world, ground={"range": band}), Random(1))
    fight.play()
    before = [each for each in fight.story if each.action in ("move", "attack")]
    before = before[: [each.action for each in before].index("attack")]
    assert [each.title for each in before] == ["Ann: Sprint"] * sprints + ["Ann: Move"] * (band == "near")


@pytest.mark.parametrize("band", ["close", "near", "medium", "far", "extreme"])
def test_no_order_of_the_demo_is_refused(band):
    scenario = replace(demo_scenario("sr6"), ground={"range": band, "cover": "2"})
    for number in range(5):
        fight = numbered(scenario, 1, number)
        fight.play()
        assert {"attack", "cast"} & set(fight.actions_taken)


def test_simulated_foes_fire_at_a_drone_that_is_sent_out_during_the_fight():
    scenario = demo_scenario("sr6")
    fights = [numbered(scenario, 1, number, told=True) for number in range(4)]
    for fight in fights:
        fight.play()
    drones = {each.name for fight in fights for each in fight.world.characters.values() if each.machine}
    shots = [each.title for fight in fights for each in fight.story if each.action == "attack"]
    assert any(f"shoots {name}" in title for title in shots for name in drones)
