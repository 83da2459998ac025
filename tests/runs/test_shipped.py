"""The run that comes with the demos."""

import re
from functools import cache

import pytest

from shadowtable.campaign.actions.scenes import playing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.files.shipped.reading import FIGHT, with_the_run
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


@pytest.mark.parametrize("system", SYSTEMS)
def test_its_fight_is_likely_to_be_won_but_not_sure(system):
    scenario = plan(Form(GM, {"encounter": FIGHT}, showing=False), shipped(system).state).scenario
    wins = sum(numbered(scenario, 1, number).play() is Ending.WIN for number in range(FIGHTS))
    assert 0.5 <= wins / FIGHTS <= 0.95
