"""Rikki, on a phone, conjures a spirit and plays it."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_a_shaman_conjures_and_is_concealed(server, gm, player):
    gm.tap(re.compile("X.07 demo"), role="link")
    gm.is_live()
    rikki = player("Rikki")
    server.load_dice(successes(5, of=13))
    with rikki.within(2):
        rikki.opens("Conjure")
        rikki.shot("phone-conjure")
        rikki.sends("Roll and keep")
    spirit = "Spirit of the place"
    rikki.opens(re.compile(f"^{spirit}"), rikki.row(spirit))
    rikki.shot("phone-spirit-sheet")
    rikki.opens(re.compile("^Concealment"))
    rikki.sends("Concealment")
    expect(gm[gm.row("Samurai Sue")]).to_contain_text("+2 Harder to detect")
    gm.shot("gm-spirit")
    rikki.tap("Sheet", role="radio")
    rikki["#sheet h3:text('Spells')"].first.scroll_into_view_if_needed()
    rikki.shot("phone-spells")
