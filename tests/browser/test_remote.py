"""One player in the room, on a bad line, and one through the tunnel, with Discord looking on."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.discord import WEBHOOK, Discord
from tests.support.proxy import Proxy
from tests.support.remote import tunnel_of
from tests.support.screen import LAPTOP, PHONE, Screen
from tests.support.server import Server

TAP_AND_LOOK = "button => (button.click(), button.getAttribute('aria-busy'))"


@pytest.fixture
def channel():
    with Discord() as discord:
        yield discord


@pytest.fixture
def server(tmp_path, installed, channel):
    with Server(tmp_path, copying=installed, lan=True, discord=channel.url) as running:
        yield running


def test_a_stranger_is_let_in_and_rolls_beside_a_phone_in_the_room(server, channel, browser, screens):
    script, gm, skye = Client.gm(server.gm_link), screens(LAPTOP), screens(PHONE)
    script.post(script.base + "discord", address=WEBHOOK).raise_for_status()
    gm.visit(server.gm_link)
    gm.visit(f"{server.url}{script.base}#players")
    gm.is_live()
    gm.sends("Invite remote players")
    link = gm["#remote-link"].get_attribute("href")
    expect(gm["#shared"]).to_have_text("On the internet")

    through_the_tunnel = {"proxy": {"server": tunnel_of(server)["proxy"]}, "ignore_https_errors": True}
    sue = Screen(browser, PHONE | through_the_tunnel)
    with Proxy(server.port) as line, sue.page.context:
        sue.visit(link)
        sue.write("Your name", "Alex")
        sue.tap("Ask to join")
        expect(sue["h1"]).to_have_text("Waiting for the GM")
        expect(gm["#door"]).to_contain_text("Alex asks to join")
        gm.sends("Let in", "#door")
        skye.visit(f"http://127.0.0.1:{line.port}/seat/{script.seat('skye').token}")
        skye.is_live()
        sue.tap(re.compile("Samurai Sue"))
        sue.is_live()
        expect(gm["#roster [aria-label=Connected]"]).to_have_count(2)

        script.act("roll", text="6 # Zebracorn", secret="on").raise_for_status()
        server.load_dice([3, 4], [5, 6])
        sue[".roll-box > input"].fill("2d6")
        sue.sends("Roll")
        expect(skye["#latest"]).to_contain_text("Samurai Sue rolls")

        line.delay = 0.3
        line.break_at(b"POST", arrives=True)
        skye[".roll-box > input"].fill("2d6")
        assert skye.page.get_by_role("button", name="Roll", exact=True).evaluate(TAP_AND_LOOK) == "true"
        expect(skye["[aria-busy]"]).to_have_count(0)
        assert sum(each.carried.count(b"/command ") for each in line.lines) == 2
        expect(sue["#latest"]).to_contain_text("Silver Skye rolls")
        expect(gm["#log .entry"].filter(has_text="Silver Skye rolls")).to_have_count(1)
    assert (sue.faults, sue.hosts) == ([], {urlsplit(link).hostname})
    channel.shows("Silver Skye **11**")
    assert ("Samurai Sue **7**" in channel.text, "Zebracorn" in channel.text) == (True, False)
