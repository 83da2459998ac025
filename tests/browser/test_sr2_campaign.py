"""A mage and a decker play the shipped run, and then two months pass."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.sr2 import hits, misses

pytestmark = pytest.mark.parametrize("system", ["sr2"])
HASK = "Captain Hask"


def test_a_team_plays_a_run_and_passes_two_months(server, demo, gm, player):
    mage, decker = player("Obsidian"), player("Scarecrow")
    gm.shot("sr2-run-party")
    play(gm, "The cold store")
    cast_invisibility(server, gm, mage)
    break_into_the_system(server, gm, decker)
    play(gm, "Lot 114", clearing=True)
    fight_the_patrol(server, gm, mage, decker)
    play(gm, "The handover", clearing=True)
    gm.opens("Pay the party")
    gm.type("note", "Lot 114")
    gm.sends("Pay the party")
    pass_two_months(server, gm, decker)
    read_the_ledger(decker)


def play(gm, scene, clearing=False):
    gm.tap("Prep", ".rail", "link")
    gm.tap(re.compile(rf"^\d\. {scene}"), role="link")
    expect(gm["#note h2"].first).to_have_text(scene)
    if clearing:
        gm.opens("Play this scene")
    gm.tap("Play this scene")
    expect(gm["#scene"]).to_have_text(scene)
    gm.is_live()


def cast_invisibility(server, gm, mage):
    mage.moves("Cast a spell")
    mage.pick("Fenris", "target")
    expect(mage["form.action"]).to_have_attribute("data-pins", re.compile(r'helped.target": ?"fenris'))
    mage.pick("Mana Bolt", "spell")
    expect(mage["form.action .callout"]).to_contain_text("no foe is in sight")
    expect(mage["[name=target]:checked"]).to_have_count(0)
    mage.shot("sr2-run-cast-at-nobody")
    mage.pick("Invisibility", "spell")
    mage.shot("sr2-run-cast")
    server.load_dice(hits(4, 5), hits(9, 9))
    mage.submits()
    expect(mage["#latest"]).to_contain_text("TN 8 to notice")
    expect(gm[gm.row("Fenris")].get_by_role("img", name="Invisibility")).to_be_visible()
    mage.tab("Now")
    mage.sends("Drop a spell")


def break_into_the_system(server, gm, decker):
    decker.moves("Jack in")
    decker.submits()
    decker.moves("Enter a node")
    decker.submits()
    expect(decker["#latest"]).to_contain_text("In, facing IC")
    server.load_dice(hits(5, 8), misses(3))
    decker.moves("Deception")
    decker.submits()
    expect(decker["#latest"]).to_contain_text("IC fooled")
    decker.moves("Enter a node")
    decker.submits()
    expect(decker["#latest"]).to_contain_text("Tidewater switchboard")
    decker.shot("sr2-run-inside")
    decker.sends("Jack out")


def fight_the_patrol(server, gm, mage, decker):
    server.load_dice([1] * 60)
    gm.opens("Start a fight")
    gm.sends("Start a fight")
    expect(gm["#turn .whose strong"]).to_have_text(HASK)
    gm.moves("Assault rifle")
    gm.pick("Scarecrow", "target")
    server.load_dice([6, 3, 6, 3, 1, 1, 1, 1], misses(3), hits(3, 3))
    gm.submits()
    decker.sends("None", "#pending")
    decker.throws("Body")
    decker.throws("Knockdown")
    expect(gm.boxes("Scarecrow", "physical")).to_have_count(6)
    for name in ("Fenris", "GoldenEyes", "Obsidian"):
        gm.sends("Next turn")
        expect(gm["#turn .whose strong"]).to_have_text(name)
    mage.moves("Mana Bolt")
    mage.pick(HASK, "target")
    server.load_dice([6, 6, 3] * 8, misses(5), hits(9, 9))
    mage.submits()
    expect(gm.boxes(HASK, "physical")).to_have_count(10)
    gm.shot("sr2-run-gm-fight")
    gm.sends("End the fight")


def pass_two_months(server, gm, decker):
    decker.moves("Medical care")
    decker.pick("Hospital, 500¥ a day", "care")
    decker.shot("sr2-run-care")
    decker.submits()
    decker.tab("Sheet")
    decker.opens(re.compile("^Lifestyle"))
    decker.pick("Squatter, 100¥", "lifestyle")
    decker.submits()
    gm.opens("Pass time")
    gm.type("amount", 60)
    gm.shot("sr2-run-gm-pass-time")
    # Two successes at each stage: 10 days, 5 days and 12 hours.
    server.load_dice([6, 3, 6, 3, 1], [5, 5, 1], [5, 5, 1])
    gm.sends("Pass time")
    expect(gm["#clock"]).to_contain_text("Day 61")
    expect(gm.boxes("Scarecrow", "physical")).to_have_count(0)


def read_the_ledger(decker):
    decker.tab("Gear")
    decker.opens(re.compile("^Ledger"))
    decker.shot("sr2-run-ledger")
    notes = decker["dialog .ledger .name"].all_inner_texts()
    amounts = [nuyen(each) for each in decker["dialog .ledger b"].all_inner_texts()]
    assert list(zip(notes, amounts, strict=True))[7::-1] == [
        ("Lot 114", 5000),
        ("Hospital, 10 days", -5000),
        ("Hospital, 5 days", -2500),
        ("Hospital, 1 day", -500),
        *[("Squatter lifestyle", -100), ("Cyberware upkeep", -1)] * 2,
    ]
    assert sum(amounts) == nuyen(decker["dialog .balance"].inner_text())


def nuyen(text):
    return int(re.search(r"[-+]?\d+(?=¥)", text.replace(",", "").replace("−", "-"))[0])
