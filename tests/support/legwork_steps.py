"""Two moments of a game night in the browser, each within its budget of taps. Both leave the panels closed."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def ask_for_etiquette(server, gm, *phones):
    """The GM asks the whole party, and rolls for those who have no phone. Each has 1 success."""
    with gm.within(3):
        gm.opens("Ask for a test")
        gm.pick("Etiquette", "test")
        gm.shot("gm-etiquette")
        gm.sends("Ask for a test")
    prompts = gm["#pending .prompt"]
    expect(prompts.first).to_be_visible()
    waiting = prompts.count()
    for answered, screen in enumerate([*phones, *[gm] * (waiting - len(phones))], 1):
        server.load_dice(successes(1, of=20))
        with screen.within(1):
            screen.sends("Roll and keep", "#pending")
        expect(prompts).to_have_count(waiting - answered)
    server.load_dice()
    for screen in (gm, *phones):
        expect(screen["#board .item:has-text('Team Etiquette') b"]).to_have_text("1")
    phones[0].shot("phone-etiquette")


def search_the_matrix(server, gm, skye):
    """The GM first raises Silver Skye's Computer to 5, for 10 dice."""
    gm.opens(re.compile("^Silver Skye"), gm.row("Silver Skye"))
    gm.opens("All actions")
    gm.opens("Edit numbers")
    gm.unfold("Skills")
    gm.type("computer", 5)
    gm.sends("Edit numbers")
    server.load_dice(successes(4, of=10))
    with skye.within(3):
        skye.opens("Search")
        skye.pick("Semi-public (+2)")
        expect(skye[".forecast .pool"]).to_have_text("10 dice, limit 2")
        for part in ("70%", "Intelligence", "Computer", "Semi-public"):
            expect(skye[".forecast"]).to_contain_text(part)
        skye.shot("phone-search")
        skye.sends("Roll and keep")
    expect(skye["#latest"]).to_contain_text("2 hits: finer details too")
