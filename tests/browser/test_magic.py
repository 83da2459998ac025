"""Rikki, on a phone, conjures a spirit and plays it."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_a_shaman_conjures_is_concealed_and_goes_astral(server, demo, gm, player):
    rikki = player("Rikki")
    server.load_dice(successes(5, of=13))
    with rikki.within(2):
        rikki.opens("Conjure")
        rikki.shot("phone-conjure")
        rikki.submits()
    spirit = "Spirit of the place"
    rikki.opens(re.compile(f"^{spirit}"), rikki.row(spirit))
    rikki.shot("phone-spirit-sheet")
    rikki.opens(re.compile("^Concealment"))
    rikki.sends("Concealment")
    expect(gm[gm.token("Samurai Sue")]).to_contain_text("+2 Harder to detect")
    gm.shot("gm-spirit")
    rikki.tab("Sheet")
    rikki["#sheet h3:text('Spells')"].first.scroll_into_view_if_needed()
    rikki.shot("phone-spells")
    rikki.tab("Now")
    rikki.finds("Project astrally")
    rikki.submits()
    for screen in (gm, rikki):
        expect(screen[".planes .spot"].first).to_contain_text("Rikki")
        expect(screen[".planes .spot"].last).to_contain_text("Samurai Sue")
    gm.shot("gm-astral")
    rikki[".planes"].scroll_into_view_if_needed()
    rikki.shot("phone-astral")


def test_the_gm_alone_is_asked_who_unseen_is_caught_in_a_fireball(server, demo, gm, player):
    henry = player("Hermetic Henry")
    for name, hidden in (("Thug", False), ("Lurker", True)):
        gm.opens("Add NPCs")
        gm.unfold("Name and kit")
        gm.type("name", name)
        if hidden:
            gm.pick("On the table, hidden", "where")
        gm.sends("Add NPCs")
    henry.opens("Cast a spell")
    henry.pick("Fireball", "spell")
    henry.pick("2", "force")
    henry.shot("phone-fireball")
    server.load_dice(successes(9, of=12), [2] * 40)
    henry.submits()
    expect(gm["#pending"]).to_contain_text("Which hidden NPC is caught in the Fireball?")
    expect(henry["#pending article"]).to_have_count(0)
    gm.shot("gm-caught-unseen")
    gm.sends("Lurker", "#pending")
    expect(gm.boxes("Lurker", "physical")).to_have_count(4)
    assert "Lurker" not in henry.page.content() + "".join(henry.pushes)
