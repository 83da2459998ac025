"""Rikki, on a phone, builds and casts a spell, tries to heal a treated wound, and conjures."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_a_shaman_builds_casts_heals_and_conjures(server, gm, player):
    gm.tap(re.compile("X.07 demo"), role="link")
    gm.is_live()
    rikki = player("Rikki")
    face_two_gangers(server, gm)
    build_force(gm, rikki)
    gm.sends("Next turn")
    gm.sends("Next turn")
    cast_and_split(server, gm, rikki)
    gm.sends("End the fight")
    give_sue_first_aid(server, gm)
    heal_draws_a_warning(rikki)
    conjure_and_conceal(server, gm, rikki)


def face_two_gangers(server, gm):
    gm.opens("Add NPCs")
    gm.type("count", 2)
    gm.sends("Add NPCs")
    server.load_dice([6], [3], [2])
    gm.opens("Start a fight")
    for name in ("Samurai Sue", "Silver Skye", "Hermetic Henry", "Rigger Rae", "Ninja Nasuke"):
        gm.pick(name)
    gm.sends("Start a fight")


def build_force(gm, rikki):
    """On Rikki's turn, which this ends."""
    expect(rikki["#turn"]).to_contain_text("Build Force")
    rikki.shot("phone-magician")
    with rikki.within(2):
        rikki.opens("Build Force")
        rikki.shot("phone-build-force")
        rikki.sends("Build Force")
    expect(gm[gm.row("Rikki")]).to_contain_text("Stunbolt at Force 2")
    with rikki.within(1):
        rikki.sends("End my turn")


def cast_and_split(server, gm, rikki, first="Ganger 1", second="Ganger 2"):
    """On unhurt Rikki's next turn. `first` is the foe whom the form ticks, and neither of the two has stun."""
    server.load_dice(successes(5, of=13), successes(1, of=6), successes(2, of=6))
    with rikki.within(5):
        rikki.opens("Cast a spell")
        rikki.pick(second)
        expect(rikki[".forecast"]).to_contain_text("Stunbolt 13 dice")
        expect(rikki["dialog"]).to_contain_text("Drain: 2 stun")
        rikki.shot("phone-cast")
        rikki.sends("Roll and keep")
        expect(rikki[".prompt"]).to_contain_text("4 hits of effect, drain 2 stun")
        rikki.shot("phone-split")
        rikki.sends("3 hits of effect, drain 1 stun")
    expect(gm.boxes(first, "stun")).to_have_count(5)
    expect(gm.boxes(second, "stun")).to_have_count(4)
    expect(gm.boxes("Rikki", "stun")).to_have_count(1)
    gm.shot("gm-spell")


def give_sue_first_aid(server, gm):
    gm[f"{gm.row('Samurai Sue')} [data-track=physical] button"].nth(4).click()
    expect(gm.boxes("Samurai Sue", "physical")).to_have_count(5)
    server.load_dice(successes(2, of=7))
    gm.opens(re.compile("^Hermetic Henry"), gm.row("Hermetic Henry"))
    gm.shot("gm-magician-sheet")
    gm.opens("All actions")
    gm.opens("First aid")
    gm.sends("Roll and keep")
    expect(gm.boxes("Samurai Sue", "physical")).to_have_count(3)


def heal_draws_a_warning(rikki):
    """Sue alone is wounded, and has had first aid."""
    with rikki.within(2):
        rikki.opens("Cast a spell")
        rikki.pick("Heal")
    expect(rikki["dialog .warning"]).to_contain_text("Samurai Sue's wound has been treated already")
    rikki.shot("phone-heal-warning")
    rikki.tap("Close")


def conjure_and_conceal(server, gm, rikki):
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
