"""Silver Skye talks, sneaks, and fights her way into a host."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_legwork_and_a_matrix_run(server, demo, gm, player):
    skye = player("Silver Skye")
    blend_in(server, demo, gm)
    con_the_receptionist(server, skye)
    slip_past_a_patrol(server, gm, skye)
    deck_the_host(server, gm, skye)
    crash_the_ic(server, gm, skye)
    hand_over_the_file(skye)


def blend_in(server, demo, gm):
    """Gives Skye a social cover of 1, and Computer 5."""
    server.load_dice(successes(1, of=6))
    demo.act("edit", "skye", computer="5").raise_for_status()
    demo.act("ask-test", test="etiquette", who="skye").raise_for_status()
    gm.throws()


def con_the_receptionist(server, skye):
    skye.opens("Talk")
    skye.pick("Con")
    skye.type("name", "Receptionist")
    expect(skye[".forecast"]).to_contain_text("Withheld to stay in character")
    skye.shot("phone-con")
    server.load_dice(successes(3, of=7), successes(1, of=8))
    skye.submits()
    expect(skye["#latest"]).to_contain_text("Receptionist falls for it by 2 hits")


def slip_past_a_patrol(server, gm, skye):
    skye.opens("All actions")
    skye.shot("phone-legwork-menu")
    skye.opens("Hide or sneak")
    server.load_dice(successes(3, of=7))
    skye.submits()
    gm.opens(re.compile("^Sneaking"), "#board")
    gm.pick("On 1–2")
    gm.shot("gm-notice")
    server.load_dice([2], successes(3, of=8))
    gm.sends("Who notices?")
    expect(skye["#latest"]).to_contain_text("Nothing is noticed")
    gm.goes_to("Set-up")
    gm.shot("gm-legwork-menu")
    gm.opens("End social stealth")
    gm.sends("End social stealth")


def deck_the_host(server, gm, skye):
    gm.finds("Set up a node")
    gm.pick("Hardened host")
    gm.pick("2", "ic")
    gm.type("contents", "The vault opens at midnight")
    gm.shot("gm-node")
    gm.sends("Set up a node")
    server.load_dice(successes(5, of=10), successes(1, of=4))
    with skye.within(2):
        skye.moves("Deck")
        expect(skye[".forecast .pool"]).to_have_text("10 dice, limit 4")
        skye.shot("phone-deck")
        skye.submits()
    expect(skye["#latest"]).to_contain_text("locked in combat with IC")
    skye.shot("phone-detected")
    for screen in (gm, skye):
        expect(screen[".network li li .alarmed"]).to_contain_text("Silver Skye")
    gm.shot("gm-matrix")


def crash_the_ic(server, gm, skye):
    gm.opens(re.compile("^Start a fight: Silver Skye"), "#pictures")
    server.load_dice([1])
    gm.sends("Start a fight")
    server.load_dice(successes(2, of=4), successes(1, of=4))
    gm.moves("Matrix attack")
    gm.submits()
    skye.throws()
    expect(gm.boxes("Silver Skye", "stun")).to_have_count(1)
    gm.shot("gm-ic")
    gm.sends("Next turn")
    for resisted in (0, 1):
        server.load_dice(successes(5, of=10), successes(resisted, of=4))
        with skye.within(2):
            skye.moves("Matrix attack")
            skye.submits()
    expect(skye["#latest"]).to_contain_text("IC is crashed")
    gm.sends("End the fight")
    server.load_dice(successes(2, of=10))
    skye.moves("Read or write")
    skye.shot("phone-read")
    skye.submits()
    expect(skye["#latest"]).to_contain_text("The vault opens at midnight")
    skye["#pictures"].scroll_into_view_if_needed()
    skye.shot("phone-matrix-board")


def hand_over_the_file(skye):
    skye.tab("Gear")
    skye.opens(re.compile("^Data from Hardened host"), "#gear")
    expect(skye["dialog"]).to_contain_text("The vault opens at midnight")
    skye.shot("phone-file")
    skye.sends("Hand it over")
    expect(skye["#gear"]).not_to_contain_text("Data from Hardened host")
