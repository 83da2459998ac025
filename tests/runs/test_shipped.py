"""The run that comes with the demos."""

import re
from functools import cache

import pytest

from shadowtable.campaign.actions.clearing import ask_clearing
from shadowtable.campaign.actions.scenes import ending, playing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.errors import StaleError
from shadowtable.files.shipped.reading import BREAK_IN, FIGHT, with_the_run
from shadowtable.rulesets import SYSTEMS
from shadowtable.runs import doing
from shadowtable.runs.chips import read_chip
from shadowtable.runs.contents import Contents
from shadowtable.runs.links import links_in
from shadowtable.runs.notes import Kind
from shadowtable.simulation.plan import plan
from shadowtable.simulation.skirmish import Ending, numbered
from tests.support.table import Table

FIGHTS = 40


@cache
def shipped(system):
    return with_the_run(demo_campaign(system))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_scene_plays_and_every_link_and_chip_leads_somewhere(system):
    state, notes, pictures = shipped(system)
    table, names = Table(state=state), {*(x.title for x in notes), *(x.name for x in pictures.values())}
    scenes = [each for each in notes if each.kind is Kind.SCENE]
    assert len(scenes) == 5
    assert {link.name for each in notes for link in links_in(each.text)} <= names
    assert all(each.portrait in pictures and each.scenes for each in state.world.cast.values())
    for scene in scenes:
        contents = Contents.of(scene)
        table.send(Prepared(playing(system, scene.key, scene.title, contents.things, contents.haul)))
        for code in re.findall("`([^`]+)`", scene.text):
            assert doing.choices(state, read_chip(code), scene.key)
    assert {each.side for each in table.world.characters.values() if each.hidden} == {"ally", "neutral", "foe"}


def ticked(table, following="", **values):
    form = Form(GM, values, showing=False)
    return ask_clearing(form, table.state.ruleset, table.world, following), form


def play(table, key, **values):
    scene = next(each for each in shipped(table.state.system).notes if each.key == key)
    contents, (clearing, _) = Contents.of(scene), ticked(table, key, **values)
    table.send(
        Prepared(playing(table.state.system, key, scene.title, contents.things, contents.haul, clearing))
    )


def npcs(table):
    return {each.name: each for each in table.world.characters.values() if each.npc and not each.owner}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_scene_is_cleared_away_by_the_next_but_for_what_was_there_before(system):
    table = Table(state=shipped(system).state, then_random=True)
    table.act("start-countdown", name="Rent", amount=9, unit="days")
    nodes = table.state.ruleset.nodes(table.world)
    play(table, BREAK_IN)
    table.act("start-countdown", name="Patrol", amount=10, unit="minutes")
    assert "Carton of good insulin" in ticked(table)[1].warnings[0]
    before = table.state.document
    play(table, FIGHT)
    assert table.state.ruleset.nodes(table.world) == nodes
    assert [each.name for each in table.world.countdowns.values()] == ["Rent"]
    assert {name.rstrip("0123456789 ") for name in npcs(table)} == {
        "Guard",
        "Captain Hask",
        "Doc Aldana",
        "Noor Vance",
    }
    table.undo()
    assert table.state.document == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_fight_is_against_those_on_the_table_and_ends_with_the_scene(system):
    table = Table(state=shipped(system).state, then_random=True)
    play(table, FIGHT)
    there = set(npcs(table))
    with pytest.raises(StaleError):
        table.act("start-fight", encounter=FIGHT)
    table.act("start-fight")
    foes = [each for each in npcs(table).values() if each.side == "foe"]
    assert set(npcs(table)) == there and all(table.world.fighting(x) and not x.hidden for x in foes)
    table.send(Prepared(ending(ticked(table, npcs=",".join(each.id for each in foes))[0])))
    assert (set(npcs(table)), table.world.fight) == ({"Doc Aldana", "Noor Vance"}, None)
    assert "captain-hask" in table.world.removed


def test_the_map_and_the_smoke_go_with_the_scene_unless_unticked():
    table = Table(state=shipped("sr6").state, then_random=True)
    play(table, FIGHT)
    smoke = "smoke-grenade"
    thrower = next(each for each in table.world.characters.values() if each.build.has("explosives", smoke))
    table.act("grenade", thrower.id, what=smoke, x=10, y=18)
    table.answer_everything()
    table.send(Prepared(ending(ticked(table, clouds="", map_off="")[0])))
    assert table.world.map and table.world.clouds
    table.undo()
    table.send(Prepared(ending(ticked(table)[0])))
    assert not (table.world.map or table.world.layout or table.world.clouds)


def test_sr2s_smoke_goes_with_the_scene():
    table = Table(state=shipped("sr2").state, then_random=True)
    play(table, FIGHT)
    table.act("buy", "Fenris", table="grenades", key="smoke")
    table.act("grenade", "Fenris", grenade="smoke", x=10, y=18)
    table.send(Prepared(ending(ticked(table, clouds="")[0])))
    assert table.world.smoke
    table.undo()
    table.send(Prepared(ending(ticked(table)[0])))
    assert not table.world.smoke


def test_a_fight_behind_a_shut_door_reveals_nobody_until_it_opens():
    table = Table(state=shipped("sr6").state, then_random=True)
    play(table, FIGHT)
    for each in [x for x in table.world.characters.values() if not x.npc]:
        table.act("move-token", each.id, x=23.5, y=18, free=True)
    table.act("door", x=18, y=18)
    table.act("start-fight")
    table.answer_everything()
    foes = [each for each in npcs(table).values() if each.side == "foe"]
    assert foes and all(table.world.fighting(each) and each.hidden for each in foes)
    table.act("door", x=18, y=18)
    table.answer_everything()
    assert not table["captain-hask"].hidden


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_legwork_is_a_roll_for_each_and_changes_nothing(system):
    state, notes, _ = shipped(system)
    table = Table(state=state, then_random=True)
    code = re.search("`([^`]+)`", next(each.text for each in notes if each.key == "legwork"))[1]
    (button,) = doing.choices(state, read_chip(code), "legwork")
    who = next(key for key, each in state.world.characters.items() if each.playable)
    table.act(button.action, **button.values, who=who)
    table.answer_everything()
    assert table.entry.cards and table.world == state.world


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_fight_is_likely_to_be_won_but_not_sure(system):
    scenario = plan(Form(GM, {"encounter": FIGHT}, showing=False), shipped(system).state).scenario
    fights = [numbered(scenario, 1, number) for number in range(FIGHTS)]
    wins = sum(each.play() is Ending.WIN for each in fights)
    assert 0.5 <= wins / FIGHTS <= 0.95
    assert sum(each.rounds for each in fights) / FIGHTS <= (6 if system in ("d20", "minced") else 8)


@pytest.mark.parametrize("system", ["x07", "minced", "sr2", "sr6"])
def test_the_only_system_is_the_runs_own_and_it_holds_the_order(system):
    table = Table(state=shipped(system).state)
    assert not table.state.ruleset.nodes(table.world)
    play(table, BREAK_IN)
    world = table.world
    assert "The disposal order" in repr(world.nodes if system.startswith("sr") else world.matrix.nodes)
