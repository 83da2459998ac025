"""A phone says why a token stops short, and the TV has room for everyone whom something befalls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_map_fights import Fight
from tests.support.map_screen import MapScreen, parts_in
from tests.support.prep import Prep
from tests.support.screen import LAPTOP


def until_the_turn_of(fight, name, theirs=True):
    while (next(x for x in fight.settled()["characters"] if x["current"])["name"] == name) != theirs:
        fight.gm.act("next-turn").raise_for_status()


@pytest.mark.parametrize("system", ["sr2"])
def test_a_drag_that_stops_short_says_why_and_run_is_in_view(demo, player):
    Prep(demo).change("play", "lot-114")
    fight, phone = Fight(demo), player("Fenris")
    demo.act("start-fight").raise_for_status()
    until_the_turn_of(fight, "Fenris", theirs=False)
    phone.tab("Map")
    board = MapScreen(phone)

    def drag():
        phone["[aria-label='Show all of it']"].tap()
        x, y = next(
            each["at"]
            for each in parts_in(phone.page.request.get(phone.page.url).text(), "token")
            if each.get("own")
        )
        board.touch("touchStart", (x, y))
        board.touch("touchMove", (x - 20, y))
        board.touch("touchEnd")

    expect(phone[".whose.theirs"]).to_be_visible()
    drag()
    expect(phone["#map-hint"]).to_have_text("It is not your turn.")
    phone.shot("map-out-of-turn")
    until_the_turn_of(fight, "Fenris")
    expect(phone[".hurry"]).to_be_in_viewport(ratio=1)
    drag()
    expect(phone["#map-hint"]).to_have_text("Tap Run to go further.")
    phone.shot("map-too-far")
    phone[".hurry"].tap()
    expect(phone["#panel-title"]).to_contain_text("Run")
    phone.shot("map-run")


def test_a_phone_tells_no_bare_number_and_the_tv_shows_every_result(server, demo, player, screens):
    Prep(demo).change("play", "lot-114")
    phone, tv = player("Hermetic Henry"), screens(LAPTOP)
    tv.visit(server.url + re.search(r'href="(/tv/[^"]+)"', demo.get("tv").text)[1])
    phone.tab("Map")
    demo.act("start-fight").raise_for_status()
    Fight(demo).settled()
    expect(phone["#map-hint"]).to_have_text(re.compile(r"^A fight begins · \d+ results in Now$"))
    phone.shot("map-fight-begins")
    expect(tv[".leads p"].nth(5)).to_be_attached()
    expect(tv[".leads p"].last).to_be_in_viewport(ratio=1)
    footer = tv["footer"].bounding_box()
    demo.act("damage", "sue", boxes="12", kind="physical").raise_for_status()
    expect(tv[".leads p"]).to_have_text([re.compile(r"Takes 12 physical\s+\w")])
    assert tv["footer"].bounding_box() == footer


def test_a_blast_that_waits_for_many_leaves_the_map_in_view_and_takes_one_press(demo, gm, player):
    Prep(demo).change("play", "lot-114")
    phone = player("Rigger Rae")
    everyone = demo.bot().get("view").json()["characters"]
    runners = [each["id"] for each in everyone if each["id"] in ("sue", "skye", "rikki", "henry", "rae")]
    gm.page.locator(".stage-tab", has_text="Map").click()
    demo.act("start-fight").raise_for_status()
    demo.act("blast", caught=",".join(runners), damage="4").raise_for_status()
    expect(gm[".prompt"]).to_have_count(5)
    expect(gm[".prompt"].first).to_contain_text("Rigger Rae")
    expect(gm[".prompt"].first).to_be_in_viewport(ratio=1)
    assert gm["#map"].bounding_box()["height"] > 1.3 * gm["#pending"].bounding_box()["height"]
    gm.shot("waiting-for-many")
    gm.sends("Roll for the absent")
    expect(gm[".prompt"]).to_have_count(1)
    expect(phone[".prompt"]).to_have_count(1)
