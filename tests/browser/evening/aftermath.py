"""After the last shot: a question, bandages, pay and a week's rest."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.evening.ambush import SKYE, SUE
from tests.support.dice import successes


def look_up_the_soak_and_end_the_fight(night):
    gm, sue = night.gm, night.sue
    with sue.within(1):
        sue.opens("Soak", "#latest", role="link")
    expect(sue["dialog"]).to_contain_text("Roll Strength + armor")
    expect(sue["dialog h3:text('Our rulings') + p"]).to_contain_text("Wounds do not count on a soak")
    sue.shot("phone-ruling")
    sue.tap("Close")
    with gm.within(1):
        gm.sends("End the fight")
    expect(gm["#turn"]).to_contain_text("Between fights")
    for name, track, marked in ((SUE, "physical", 5), (SKYE, "stun", 5), ("Ganger 1", "physical", 10)):
        night.has_boxes(name, track, marked)


def treat_sues_wound_once(night):
    rikki = night.rikki
    night.dice(successes(2, of=3))
    with rikki.within(4):
        rikki.moves("First aid")
        expect(rikki[".forecast .pool"]).to_have_text("3 dice")
        rikki.shot("phone-first-aid")
        rikki.submits()
        night.has_boxes(SUE, "physical", 3)
        rikki.opens("Cast a spell")
        rikki.pick("Heal")
    expect(rikki["dialog .warning"]).to_contain_text("Samurai Sue's wound has been treated already")
    rikki.shot("phone-heal-warning")
    rikki.tap("Close")


def pay_and_raise_a_skill(night):
    gm, sue = night.gm, night.sue
    with gm.within(4):
        gm.opens("Pay the party")
        gm.type("note", "The warehouse job")
        gm.sends("Pay the party")
    expect(sue["#latest"]).to_contain_text("2 karma and 4,000¥ each")
    with sue.within(3):
        sue.moves("Spend karma")
        sue.pick("Driving to 1: 1 karma", "what")
        sue.shot("phone-raise")
        sue.sends("Raise a rating")
    expect(sue["#latest"]).to_contain_text("Samurai Sue raises Driving to 1")


def pass_a_week_and_save_a_backup(night):
    gm = night.gm
    gm.shot("gm-after")
    with gm.within(4):
        gm.opens("Pass time")
        gm.type("amount", 7)
        for consequences in (
            "Samurai Sue heals 1 physical",
            "Silver Skye heals 5 stun",
            "1,000¥, shared among 4",
        ):
            expect(gm["dialog"]).to_contain_text(consequences)
        night.has_boxes(SUE, "physical", 3)
        gm.shot("gm-pass-time")
        gm.sends("Pass time")
        with gm.page.expect_download() as download:
            gm.tap("Save a backup", role="link")
    night.has_boxes(SUE, "physical", 2)
    night.has_boxes(SKYE, "stun", 0)
    expect(gm["#clock"]).to_contain_text("Day 8")
    expect(gm["#log"]).to_contain_text("Squatter rent, due on Day 8")
    assert download.value.suggested_filename.endswith(".shadowtable")
    assert Path(download.value.path()).stat().st_size > 1000
