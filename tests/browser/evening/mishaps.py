"""What goes wrong in the middle of the fight."""

from playwright.sync_api import expect

from tests.browser.evening.ambush import RAE, SKYE, SUE
from tests.support.dice import successes


def undo_a_slip(night):
    gm = night.gm
    with gm.within(3):
        gm.marks("Ganger 4", "physical", 6)
        night.has_boxes("Ganger 4", "physical", 6)
        night.turns_go_to(SKYE)
    for deed in ("Rigger Rae's turn ends", "Ganger 4: Physical 0 → 6"):
        with gm.within(1):
            gm.sends(f"Undo: {deed}")
    night.has_boxes("Ganger 4", "physical", 0)
    night.it_is_the_turn_of(RAE)


def cut_a_hit_before_the_soak(night):
    gm, sue = night.gm, night.sue
    night.turns_go_to(SKYE, "Lieutenant")
    expect(night.skye["#latest"]).to_contain_text("−2 Initiative ends")
    night.dice(successes(5, of=10), successes(1, of=7))
    gm.opens("Attack Samurai Sue")
    gm.submits()
    sue.throws()
    expect(gm[".prompt"]).to_contain_text("Soak")
    rolled = _dice_shown(gm, "#pending")
    with gm.within(3):
        gm.sends("Lieutenant, Firearms: one less")
    expect(gm["#pending"]).to_contain_text("The GM changed 5 to 4")
    night.dice(successes(7, of=18))
    sue.throws()
    night.has_boxes(SUE, "physical", 3)
    expect(gm["#log .entry"].first).to_contain_text("The GM changed 5 to 4")
    assert (len(rolled), _dice_shown(gm, "#log .entry:first-child")[:2]) == (2, rolled)


def a_phone_wakes_and_taps_twice(night):
    sue = night.sue
    sue.write("Dice to roll", "half typed")
    sue.page.context.set_offline(True)
    expect(sue[".offline"]).to_be_visible()
    sue.tap("Roll")
    expect(sue["#toast"]).to_have_text("You are offline, so nothing was sent.")
    # Counted twice, the GM's tap would end Sue's turn too.
    night.gm.is_ready()
    night.gm.page.get_by_role("button", name="Next turn").dblclick(delay=40)
    night.it_is_the_turn_of(SUE)
    with sue.within(0):
        sue.page.context.set_offline(False)
        sue.is_live()
        expect(sue["#turn"]).to_contain_text("Your turn")
    expect(sue.page.get_by_label("Dice to roll")).to_have_value("half typed")
    sue.page.get_by_role("button", name="End turn").dblclick(delay=40)
    night.it_is_the_turn_of("Ganger 2")


def a_battery_dies(night):
    gm = night.gm
    night.dice(successes(1, of=10), successes(2, of=8))
    gm.opens("Attack Rigger Rae")
    gm.submits()
    expect(night.rae[".prompt"]).to_contain_text("Dodge")
    night.rae.page.close()
    with gm.within(1):
        gm.throws()
    expect(gm["#log .entry"].first).to_contain_text("Lieutenant misses")


def the_laptop_crashes(night):
    gm, sue = night.gm, night.sue
    night.dice(successes(3, of=10), successes(1, of=7))
    gm.opens("Attack Samurai Sue")
    gm.submits()
    sue.throws()
    expect(sue[".prompt"]).to_contain_text("Soak")
    night.server.kill()
    expect(sue[".offline"]).to_be_visible()
    night.server.start()
    for screen in (gm, sue, night.skye, night.rikki):
        with screen.within(0):
            screen.is_live()
            expect(screen["#turn .whose"]).to_contain_text("Lieutenant’s turn")
            expect(screen["#roster" if screen is gm else "#turn"]).to_contain_text("Round 5")
    night.dice(successes(7, of=18))
    expect(sue[".prompt"]).to_contain_text("Soak")
    sue.throws()
    night.has_boxes(SUE, "physical", 5)
    gm.shot("gm-late")


def _dice_shown(screen, where):
    return screen[f"{where} .dice"].evaluate_all("rolls => rolls.map((roll) => roll.ariaLabel)")
