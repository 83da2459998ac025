"""Before the shooting starts."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def ask_for_etiquette(night):
    gm = night.gm
    with gm.within(3):
        gm.opens("Ask for a test")
        gm.pick("Etiquette", "test")
        gm.shot("gm-etiquette")
        gm.sends("Ask for a test")
    # Six successes among four round down to 1.
    for phone, rolled, dice in zip(night.phones.values(), (0, 3, 1, 2), (2, 6, 4, 5), strict=True):
        night.dice(successes(rolled, of=dice))
        with phone.within(1):
            phone.throws()
    for screen in (gm, *night.phones.values()):
        expect(screen["#board .item:has-text('Team Etiquette') b"]).to_have_text("1")
    night.sue.shot("phone-etiquette")


def search_the_matrix(night):
    """The GM first raises Skye's Computer to 5, for 10 dice."""
    gm, skye = night.gm, night.skye
    gm.opens(re.compile("^Silver Skye"), gm.row("Silver Skye"))
    gm.opens("All actions")
    gm.opens("Edit numbers")
    gm.unfold("Skills")
    gm.type("computer", 5)
    gm.sends("Edit numbers")
    night.dice(successes(4, of=10))
    with skye.within(3):
        skye.moves("Search")
        skye.pick("Semi-public (harder by 2)")
        expect(skye[".forecast .pool"]).to_have_text("10 dice, limit 2")
        for part in ("70%", "Intelligence", "Computer", "Semi-public"):
            expect(skye[".forecast"]).to_contain_text(part)
        skye.shot("phone-search")
        skye.submits()
    expect(skye["#latest"]).to_contain_text("2 hits: finer details too")


def type_a_roll_from_habit(night):
    with night.sue.within(1):
        night.sue.write("Dice to roll", "sr8")
        night.sue.page.keyboard.press("Enter")
    expect(night.gm["#log .entry"].first).to_contain_text("8 dice, counting 5s and 6s")
    for phone in night.phones.values():
        expect(phone["#latest .dice i"]).to_have_count(8)


def roll_perception_in_secret(night):
    gm, heard = night.gm, {phone: len(phone.pushes) for phone in night.phones.values()}
    with gm.within(3):
        gm.opens("Ask for a test")
        gm.pick("Roll it for them in secret")
        gm.sends("Ask for a test")
    secret = gm["#log .entry.secret"].first
    expect(secret).to_contain_text("The GM rolls Perception")
    expect(secret.locator(".roll")).to_have_count(4)
    for phone, before in heard.items():
        assert "Ganger" not in phone.page.content()
        assert set(phone.pushes[before:]) <= {"{}"}
