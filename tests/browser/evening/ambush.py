"""The fight, which takes five rounds. Whoever is not named in a step lets their turn go by."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes

SUE, SKYE, RAE = "Samurai Sue", "Silver Skye", "Rigger Rae"
ORDER = ["Lieutenant", SUE, "Ganger 2", "Rikki", RAE, SKYE, "Ganger 1", "Ganger 3", "Ganger 4"]


def spring_it(night):
    # Sue 10, Skye 6, Rae 7, Rikki 8, one ganger 9 and the lieutenant 8 + 7. The other three tie at 5.
    night.dice([6, 2, 3, 4], [1, 5, 1, 1], [3, 4], [4, 3, 2])
    with night.gm.within(3):
        night.gm.opens("Fight")
        night.gm.sends("Start a fight")
    for screen in (night.gm, *night.phones.values()):
        expect(screen[".figure strong"]).to_have_text(ORDER)


def sue_drops_a_ganger(night):
    gm, sue = night.gm, night.sue
    night.turns_go_to(SUE)
    expect(sue["#turn"]).to_contain_text("Your turn")
    sue.shot("phone-turn")
    sue.tab("Sheet")
    sue.shot("phone-sheet")
    sue.tab("Now")
    _tick_short_range_and_think_again(sue)
    night.dice(successes(6, of=11), successes(1, of=6), successes(2, of=6))
    with sue.within(4):
        sue.opens("Attack Ganger 1")
        sue.pick(re.compile("Short"))
        expect(sue[".chances"]).to_have_text("At least 1 hit 99%")
        sue.shot("phone-attack")
        sue.sends("Roll, maybe use Edge")
        sue.shot("phone-keep")
        sue.sends("Keep")
    expect(sue["#latest"]).to_contain_text("Ganger 1 takes 10 physical")
    night.has_boxes("Ganger 1", "physical", 10)
    sue.shot("phone-result")
    with gm.within(1):
        night.turns_go_to("Ganger 2")
    night.turns_go_to("Rikki", RAE, SKYE, "Ganger 3", "Ganger 4", "Lieutenant")


def the_lieutenant_repeats_his_shot(night):
    gm, sue = night.gm, night.sue
    night.dice(successes(0, of=10), successes(0, of=10))
    gm.opens("Attack Samurai Sue")
    gm.submits()
    with gm.within(1):
        gm.sends(re.compile("^Repeat on Samurai Sue"))
    expect(sue["#log .said:text('Lieutenant misses')"]).to_have_count(2)
    expect(sue["#log .entry"].first.locator(".dice")).to_have_count(0)
    expect(gm["#turn"]).to_contain_text("0 actions left")


def a_dart_slows_skye(night):
    gm, skye = night.gm, night.skye
    night.turns_go_to(SUE, "Ganger 2")
    night.dice(successes(3, of=6), successes(1, of=8), successes(3, of=9))
    with gm.within(3):
        gm.opens("Attack Silver Skye")
        gm.pick("Narcoject dart 8S")
        gm.shot("gm-attack")
        gm.submits()
    expect(skye[".prompt"]).to_contain_text("Dodge")
    skye.shot("phone-dodge")
    gm.shot("gm-waiting")
    with skye.within(2):
        skye.throws("Dodge with 8 dice")
        expect(skye[".prompt"]).to_contain_text("Soak")
        skye.throws("Soak")
    night.has_boxes(SKYE, "stun", 5)
    with gm.within(5):
        _slow_down(gm, SKYE, rounds=2)
    expect(skye["#roster .effect"]).to_have_text("−2 Initiative 2 rounds left")
    night.turns_go_to("Rikki", RAE, "Ganger 3", "Ganger 4", SKYE, "Lieutenant")
    expect(skye["#latest"]).to_contain_text("−2 Initiative has 1 round left")


def three_gang_up_on_sue(night):
    gm = night.gm
    night.turns_go_to(SUE, "Ganger 2")
    night.dice(successes(0, of=6), successes(0, of=8), successes(0, of=10))
    with gm.within(4):
        gm.opens("Attack Samurai Sue")
        gm.pick("Ganger 3", "with")
        gm.pick("Ganger 4", "with")
        expect(gm[".forecast .pool"]).to_have_text(["6 dice", "8 dice", "10 dice"])
        gm.submits()
    expect(gm["#log .entry"].first.locator(".dice i")).to_have_count(24)
    gm.shot("gm-fight")


def rikki_builds_force(night):
    rikki = night.rikki
    night.turns_go_to("Rikki")
    expect(rikki["#turn"]).to_contain_text("Build Force")
    rikki.shot("phone-magician")
    with rikki.within(2):
        rikki.opens("Build Force")
        rikki.shot("phone-build-force")
        rikki.sends("Build Force")
    expect(night.gm[night.gm.token("Rikki")]).to_contain_text("Stunbolt at Force 2")
    with rikki.within(1):
        rikki.sends("End turn")


def rae_rolls_real_dice(night):
    gm, rae = night.gm, night.rae
    rae.opens("Attack Ganger 2")
    rae.sends("Real dice")
    night.dice(successes(1, of=6), successes(5, of=6))
    with rae.within(2):
        rae.write("Real dice: successes", 3)
        # What she has typed outlasts a change to her page.
        gm.marks(SUE, "stun", 1)
        expect(rae["#log"]).to_contain_text("Stun 0 → 1")
        rae.sends("Enter")
    expect(gm["#log .entry"].first).to_contain_text("Rolled by hand")
    night.has_boxes("Ganger 2", "physical", 4)


def rikki_casts_and_splits_his_hits(night):
    rikki = night.rikki
    night.turns_go_to("Rikki")
    night.dice(successes(5, of=13), successes(1, of=6), successes(2, of=6))
    with rikki.within(5):
        rikki.moves("Stunbolt")
        rikki.pick("Ganger 3")
        expect(rikki[".forecast"]).to_contain_text("13 dice Stunbolt")
        expect(rikki["dialog"]).to_contain_text("Drain: 2 stun")
        rikki.shot("phone-cast")
        rikki.submits()
        expect(rikki[".prompt"]).to_contain_text("4 hits of effect, drain 2 stun")
        rikki.shot("phone-split")
        rikki.sends("3 hits of effect, drain 1 stun")
    for name, stun in {"Ganger 2": 5, "Ganger 3": 4, "Rikki": 1}.items():
        night.has_boxes(name, "stun", stun)
    night.gm.shot("gm-spell")


def end_the_round(night):
    _slow_down(night.gm, SUE, rounds=1)
    _slow_down(night.gm, "Lieutenant", rounds=3)
    night.turns_go_to(RAE, SKYE, "Ganger 3", "Ganger 4")
    with night.gm.within(1):
        night.turns_go_to("Lieutenant")
    summary = ["Samurai Sue: −2 Initiative ends.", "Lieutenant: Affected has 2 rounds left.", "Round 5 begins."]
    expect(night.gm["#log .entry"].first.locator(".said")).to_have_text(summary)
    expect(night.sue["#latest .said"]).to_have_text([summary[0], summary[2]])


def two_more_gangers_arrive(night):
    gm = night.gm
    night.dice([1, 1], [6, 5])
    with gm.within(4):
        gm.opens("Add NPCs")
        gm.type("count", 2)
        gm.sends("Add NPCs")
    expect(gm[".figure strong"]).to_have_text([*ORDER[:6], "Ganger 5", "Ganger 6", *ORDER[7:], "Ganger 1"])
    night.it_is_the_turn_of("Lieutenant")
    expect(gm[".figure.done"]).to_have_count(0)


def _tick_short_range_and_think_again(sue):
    sue.opens("Attack Ganger 1")
    for band, pool in (("Short", "11 dice"), ("Medium", "9 dice")):
        sue.pick(re.compile(band))
        expect(sue[".forecast .pool"]).to_have_text(pool)
    sue.sends("Real dice")
    expect(sue[".prompt"]).to_contain_text("Firearms: 9 dice")
    sue.sends(re.compile("^Undo: Samurai Sue shoots"))
    expect(sue[".prompt"]).to_have_count(0)


def _slow_down(gm, name, rounds):
    gm.opens(f"Add an effect to {name}")
    gm.pick("Initiative", "on")
    gm.type("amount", -2)
    gm.type("lasts", rounds)
    gm.shot("gm-effect")
    gm.sends("Add an effect")
