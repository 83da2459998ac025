"""The shipped run, with a player in the room on a bad line, one through the tunnel, and Discord looking on."""

import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.discord import WEBHOOK, Discord
from tests.support.prep import Prep
from tests.support.proxy import Proxy
from tests.support.remote import tunnel_of
from tests.support.screen import LAPTOP, PHONE, Screen
from tests.support.server import Server

TAP_AND_LOOK = "button => (button.click(), button.getAttribute('aria-busy'))"
# From the run's secret passages, and what the GM keeps to themselves on the night.
SECRETS = ("buried three diabetics", "asked too loudly", "zip-tied", "fetch the cat", "Zebracorn", "Sniper")
WHISPER, LEGWORK = "She is lying", "burns what has expired"


@pytest.fixture
def channel():
    with Discord() as discord:
        yield discord


@pytest.fixture
def server(tmp_path, installed, channel):
    with Server(tmp_path, copying=installed, lan=True, discord=channel.url) as running:
        yield running


def test_the_shipped_run_is_played_in_the_room_and_through_the_tunnel(server, channel, browser, screens):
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
        night = SimpleNamespace(server=server, script=script, gm=gm, sue=sue, skye=skye, line=line)
        take_seats(night, link)
        for scene in (the_meet, legwork, the_cold_store, lot_114, the_handover, the_recap):
            scene(night)
        sent_to_sue, sent_to_skye = (each.page.content() + "".join(each.pushes) for each in (sue, skye))
        channel.shows("They chose the newsfeeds.")
        gm.is_live()
        server.stop()
        expect(sue[".offline p:visible"]).to_contain_text("The GM will send a new link.")
        expect(gm[".offline p:visible"]).to_contain_text("This page comes back")
    assert (sue.faults, sue.hosts) == ([], {urlsplit(link).hostname})

    for public in ("Keep cold. Keep level.", "> **7**", "> **11**", "Captain Hask"):
        assert public in channel.text
    assert [each for each in SECRETS if each in channel.text + sent_to_sue + sent_to_skye] == []
    for private, theirs, others in ((WHISPER, sent_to_sue, sent_to_skye), (LEGWORK, sent_to_skye, sent_to_sue)):
        assert (private in theirs, private in others + channel.text) == (True, False)


def take_seats(night, link):
    gm, sue, skye = night.gm, night.sue, night.skye
    sue.visit(link)
    sue.write("Your name", "Alex")
    sue.tap("Ask to join")
    expect(sue["h1"]).to_have_text("Waiting for the GM")
    expect(gm["#door"]).to_contain_text("Alex asks to join")
    gm.sends("Let in", "#door")
    skye.visit(f"http://127.0.0.1:{night.line.port}/seat/{night.script.seat('skye').token}")
    skye.is_live()
    sue.tap(re.compile("Samurai Sue"))
    sue.is_live()
    expect(gm["#roster [aria-label=Connected]"]).to_have_count(2)


def play(night, key, title):
    Prep(night.script).change("play", key)
    expect(night.gm["#scene"]).to_have_text(title)


def both_read(night, words):
    for phone in (night.sue, night.skye):
        expect(phone["#shown .prose"]).to_contain_text(words)
        phone["#shown summary"].click()


def the_meet(night):
    gm = night.gm
    gm.visit(f"{night.server.url}{night.script.base}prep?note=the-meet")
    gm.is_live()
    gm.tap("Play this scene")
    expect(gm["#scene-notes .secret"]).to_contain_text(SECRETS[0])
    gm.is_live()
    gm.opens("The job sheet", "#scene-notes")
    gm.sends("Show it")
    both_read(night, "Keep cold. Keep level.")

    night.script.act("roll", text="6 # Zebracorn", secret="on").raise_for_status()
    night.script.send({"do": "say", "text": WHISPER, "to": "sue"}).raise_for_status()
    expect(night.sue["#log"]).to_contain_text(WHISPER)
    night.server.load_dice([3, 4])
    night.sue[".roll-box > input"].fill("2d6")
    night.sue.sends("Roll")
    expect(night.skye["#latest"]).to_contain_text("Samurai Sue rolls")


def legwork(night):
    """Skye's line drops as she rolls, and her tap counts once."""
    gm, skye, line = night.gm, night.skye, night.line
    play(night, "legwork", "Legwork")
    night.server.load_dice([5, 6])
    line.delay = 0.3
    line.break_at(b"POST", arrives=True)
    skye[".roll-box > input"].fill("2d6")
    assert skye.page.get_by_role("button", name="Roll", exact=True).evaluate(TAP_AND_LOOK) == "true"
    expect(skye["[aria-busy]"]).to_have_count(0)
    line.delay = 0
    assert sum(each.carried.count(b"/command ") for each in line.lines) == 2
    expect(night.sue["#latest"]).to_contain_text("Silver Skye rolls")
    expect(gm["#log .entry"].filter(has_text="Silver Skye rolls")).to_have_count(1)

    prep = Prep(night.script)
    prep.change("show", "legwork", prep.passages("legwork")[1], who="skye", hits_skye=1)
    expect(skye["#shown .prose"]).to_contain_text(LEGWORK)
    skye["#shown summary"].click()


def the_cold_store(night):
    play(night, "the-cold-store", "The cold store")
    night.gm.touch(night.gm["#scene-tab"])
    night.gm.opens("Patrol van, 10 minutes", "#scene-notes")
    night.gm.pick("Players see it")
    night.gm.sends("Start a countdown")
    for phone in (night.sue, night.skye):
        expect(phone["#countdowns"]).to_contain_text("10 minutes left")


def lot_114(night):
    """The patrol waits unseen until the fight starts, and a sniper stays hidden all through it."""
    gm, script = night.gm, night.script
    play(night, "lot-114", "Lot 114")
    expect(gm[f"{gm.row('Captain Hask')} .face.unseen"]).to_be_visible()
    assert "Hask" not in "".join(night.sue.pushes + night.skye.pushes)
    script.act("move-token", "sue", x="23.5", y="18", free="on").raise_for_status()
    script.act("move-token", "skye", x="23.5", y="17", free="on").raise_for_status()
    script.act("start-fight", who="sue,skye,captain-hask", reveal="on").raise_for_status()
    script.act("add-npcs", name="Sniper", where="new").raise_for_status()
    script.act("add-npcs", name="Sniper", where="hidden").raise_for_status()
    bot = script.bot()
    for phone, key in ((night.sue, "sue"), (night.skye, "skye")):
        while not next(each for each in bot.get("view").json()["characters"] if each["id"] == key)["current"]:
            script.act("next-turn").raise_for_status()
        expect(phone["#turn"]).to_contain_text("Your turn")
        night.server.load_dice([2] * 60)
        phone.tab("Map")
        phone.touch(phone[".piece button[aria-label*='Captain Hask']"])
        phone.shows_a_panel()
        phone.submits()
        for each in (night.sue, night.skye):
            expect(each["#latest"]).to_contain_text(re.compile(f"{key}.*Captain Hask", re.I | re.S))
    gm.sends("End the fight")


def the_handover(night):
    play(night, "the-handover", "The handover")
    night.gm.opens("Pay the party")
    night.gm.sends("Pay the party")
    for phone in (night.sue, night.skye):
        expect(phone["#latest"]).to_contain_text("¥ each")


def the_recap(night):
    gm = night.gm
    gm.tap("Journal", ".rail", "link")
    expect(gm["#recap .prose"]).to_contain_text("The job sheet")
    gm.tap("Edit", role="link")
    gm.is_live()
    gm["#note-text"].fill(gm["#note-text"].input_value() + "\nThey chose the newsfeeds. %%Zebracorn%%")
    gm.tap("Done", role="link")
    gm.tap("Show to players")
    for phone in (night.sue, night.skye):
        expect(phone["#shown .prose"]).to_contain_text("They chose the newsfeeds.")
