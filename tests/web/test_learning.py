"""The pages that a newcomer learns from."""

import re

import pytest

from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture(scope="module")
def gm(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("learning"), copying=installed, lan=True) as server:
        yield Client.gm(server.gm_link)


def test_a_player_is_led_from_the_rules_to_the_primer_a_term_and_a_row(gm):
    sue = gm.seat("sue")
    assert re.search(r'href="rules\?([^"]+)"', sue.get("rules").text)[1] == "page=primer"
    assert "Dice: 6 6 5 5 5 4 3 2 1" in sue.get("rules", page="primer").text
    assert "|limit|" in re.search(r'data-terms="([^"]+)"', sue.get().text)[1]
    assert "successes that you must beat" in sue.get("term", name="Limit").text
    assert "Sport rifle" not in sue.get("rules", topic="attacks").text
    rifles = sue.get("rules", table="weapons", search="rifles").text
    assert ("Sport rifle" in rifles, "Light pistol" in rifles) == (True, False)


def test_a_constants_form_shows_the_odds_before_and_after(gm):
    form = {"action": "settings", "v.only": "dice_per_step"}
    assert "→" not in gm.get("form", **form).text
    assert "4 → <span>4.67" in gm.get("form", **form, **{"v.dice_per_step": 3}).text


def test_a_player_who_prints_the_party_gets_only_their_own_sheet(gm):
    printed = [re.findall("<h1>(.*)</h1>", seat.get("print", party="").text) for seat in (gm, gm.seat("rikki"))]
    assert (len(printed[0]), printed[1]) == (6, ["Rikki"])


def test_the_lobby_makes_a_deleted_demo_anew_in_one_tap(gm):
    assert 'action="/new/d20"' not in gm.http.get("/").text
    gm.post(re.search(r'href="(/gm/\w+/)"><strong>d20', gm.http.get("/").text)[1] + "delete")
    form = re.search(r'(?s)action="/new/d20">(.*?)</form>', gm.http.get("/").text)[1]
    assert "Bulwark" in gm.post("/new/d20", **dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))).text


def test_a_sheet_that_the_gm_prints_for_a_player_has_no_secret_effect(gm):
    for name, secret in (("Zebra", "on"), ("Okapi", "")):
        gm.act("add-effect", "rikki", name=name, secret=secret).raise_for_status()
    assert "Zebra" in gm.get("sheet", character="rikki").text
    for page in (gm.get("print", party="").text, gm.get("print", character="rikki").text):
        assert ("Zebra" in page, "Okapi" in page) == (False, True)
