"""A simulation's report says when the game has moved on."""

import re

import pytest

from tests.support.client import Client


@pytest.fixture
def gm(server):
    return Client.gm(server.gm_link)


def run(gm, **values):
    gm.post(gm.base + "simulation", fights="2", **values).raise_for_status()


def outdated(gm):
    """What the page says has changed. Its progress, which an open page polls, must agree."""
    page, progress = (
        re.findall(r'id="outdated".*?: (.+) changed', gm.get(each).text)
        for each in ("simulation", "simulation/progress")
    )
    assert page == progress
    return "".join(page)


def test_a_report_names_what_has_changed_since_it_was_run(gm):
    run(gm, count_0="4", count_1="1", party="sue,rae")
    gm.act("roll", text="6").raise_for_status()
    assert outdated(gm) == ""
    gm.act("mark", "sue", track="physical", marked="3").raise_for_status()
    assert outdated(gm) == "the party"
    gm.act("mark", "sue", track="physical", marked="0").raise_for_status()
    assert outdated(gm) == ""
    gm.act("settings", only="level", level="syndicate").raise_for_status()
    assert outdated(gm) == "the house rules"
    gm.act("edit-encounter", encounter="ambush", keep="0,1,4").raise_for_status()
    assert outdated(gm) == "the encounter and the house rules"
    # The old count of four gangers would undo the edit in the next run.
    assert 'name="count_0" value="2"' in gm.get("simulation").text
    run(gm)
    assert outdated(gm) == ""


def test_keeping_the_ground_does_not_outdate_its_own_run(gm):
    run(gm, do="keep", range="long")
    assert outdated(gm) == ""


def test_a_report_on_the_fight_as_it_stands_is_outdated_by_the_fight(gm):
    gm.act("start-fight", encounter="ambush").raise_for_status()
    run(gm, encounter="now")
    assert outdated(gm) == ""
    gm.act("end-fight").raise_for_status()
    assert "the fight" in outdated(gm)
