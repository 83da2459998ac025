"""Silver Skye talks, sneaks, and fights her way into a host."""

import re

from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.dice import successes


def test_legwork_and_a_matrix_run(server, gm, player):
    gm.tap(re.compile("X.07 demo"), role="link")
    gm.is_live()
    skye = player("Silver Skye")
    blend_in(server, gm)
    con_the_receptionist(server, skye)
    slip_past_a_patrol(server, gm, skye)
    deck_the_host(server, gm, skye)
    crash_the_ic(server, gm, skye)
    hand_over_the_file(skye)


def blend_in(server, gm):
    """Gives Skye a social cover of 1, and Computer 5."""
    hand = Client.gm(server.gm_link)
    server.load_dice(successes(1, of=6))
    hand.act("edit", "skye", computer="5").raise_for_status()
    hand.act("ask-test", test="etiquette", who="skye").raise_for_status()
    gm.sends("Roll and keep", "#pending")


def con_the_receptionist(server, skye):
    skye.opens("Talk")
    skye.pick("Con")
    skye.type("name", "Receptionist")
    expect(skye[".forecast"]).to_contain_text("Withheld to stay in character")
    skye.shot("phone-con")
    server.load_dice(successes(3, of=7), successes(1, of=8))
    skye.sends("Roll and keep")
    expect(skye["#latest"]).to_contain_text("Receptionist falls for it by 2 hits")


def slip_past_a_patrol(server, gm, skye):
    skye.opens("Other…")
    skye.shot("phone-legwork-menu")
    skye.opens("Hide or sneak")
    server.load_dice(successes(3, of=7))
    skye.sends("Roll and keep")
    gm.opens(re.compile("^Sneaking"), "#board")
    gm.pick("On 1–2")
    gm.shot("gm-notice")
    server.load_dice([2], successes(3, of=8))
    gm.sends("Who notices?")
    expect(skye["#latest"]).to_contain_text("Nothing is noticed")
    gm.opens("More")
    gm.shot("gm-legwork-menu")
    gm.opens("End social stealth")
    gm.sends("End social stealth")


def deck_the_host(server, gm, skye):
    gm.opens("More")
    gm.opens("Set up a node")
    gm.pick("Hardened host")
    gm.pick("2", "ic")
    gm.type("contents", "The vault opens at midnight")
    gm.shot("gm-node")
    gm.sends("Set up a node")
    server.load_dice(successes(5, of=10), successes(1, of=4))
    with skye.within(2):
        skye.opens("Deck")
        expect(skye[".forecast .pool"]).to_have_text("10 dice, limit 4")
        skye.shot("phone-deck")
        skye.sends("Roll and keep")
    expect(skye["#latest"]).to_contain_text("locked in combat with IC")
    skye.shot("phone-detected")


def crash_the_ic(server, gm, skye):
    gm.opens(re.compile("^Silver Skye in Hardened host"), "#board")
    server.load_dice([1])
    gm.sends("Start a fight")
    server.load_dice(successes(2, of=4), successes(1, of=4))
    gm.opens("Matrix attack")
    gm.sends("Roll")
    skye.sends("Roll and keep")
    expect(gm.boxes("Silver Skye", "stun")).to_have_count(1)
    gm.shot("gm-ic")
    gm.sends("Next turn")
    for resisted in (0, 1):
        server.load_dice(successes(5, of=10), successes(resisted, of=4))
        with skye.within(2):
            skye.opens("Matrix attack")
            skye.sends("Roll and keep")
    expect(skye["#latest"]).to_contain_text("IC is crashed")
    gm.sends("End the fight")
    server.load_dice(successes(2, of=10))
    skye.opens("Read or write")
    skye.shot("phone-read")
    skye.sends("Roll and keep")
    expect(skye["#latest"]).to_contain_text("The vault opens at midnight")
    skye["#board"].scroll_into_view_if_needed()
    skye.shot("phone-matrix-board")


def hand_over_the_file(skye):
    skye.tap("Sheet", role="radio")
    skye.opens(re.compile("^Data from Hardened host"), "#sheet")
    expect(skye["dialog"]).to_contain_text("The vault opens at midnight")
    skye.shot("phone-file")
    skye.sends("Hand over or discard a file")
    expect(skye["#sheet"]).not_to_contain_text("Data from Hardened host")
