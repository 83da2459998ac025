"""A GM and two players play an X.07 fight, within the taps that each step may take."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_a_firefight_from_initiative_to_the_last_wound(server, gm, player):
    open_the_demo(gm)
    create_a_campaign(gm)
    save_an_ambush(gm)
    sue, skye = player("Samurai Sue"), player("Silver Skye")
    assert sue.taps <= 3
    type_a_roll_from_habit(sue, gm)
    roll_perception_in_secret(gm, sue, skye)
    spring_the_ambush(server, gm, sue)
    repeat_the_lieutenants_shot(server, gm, sue)
    sue_drops_a_ganger(server, gm, sue)
    dart_skye(server, gm, skye)
    undo_a_slip(gm)
    gang_up_on_sue(server, gm, sue)
    wake_a_phone(gm, skye)
    roll_real_dice(server, gm, skye)
    end_the_round(gm, skye)
    bring_reinforcements(server, gm)
    cut_a_hit_and_survive_a_crash(server, gm, sue)
    gm.sends("End the fight")
    expect(gm["#turn"]).to_contain_text("No fight")
    expect(gm.boxes("Ganger 1", "physical")).to_have_count(10)
    expect(gm.boxes("Silver Skye", "stun")).to_have_count(5)


def open_the_demo(gm):
    gm.shot("campaigns")
    with gm.within(1):
        gm.tap(re.compile("X.07 demo"), role="link")
    gm.is_live()
    expect(gm[".figure"]).to_have_count(6)
    expect(gm[".encounter"]).to_contain_text("Ganger 4, Lieutenant")
    gm.shot("gm-demo")
    gm.tap("All campaigns", role="link")


def create_a_campaign(gm):
    with gm.within(4):
        gm.tap("New X.07 campaign", role="link")
        gm.taps += 1
        gm.page.get_by_label("Name", exact=True).fill("Tuesday <b>nights</b>")
        expect(gm.page.get_by_label("Street")).to_be_checked()
        gm.tap("Create")
    gm.is_live()
    expect(gm["h1"]).to_have_text("Tuesday <b>nights</b>")
    gm.opens("Add sample characters")
    gm.pick("Samurai Sue")
    gm.pick("Silver Skye")
    gm.sends("Add sample characters")


def save_an_ambush(gm):
    with gm.within(8):
        gm.opens("Add NPCs")
        gm.type("count", 4)
        gm.pick("Save as a new encounter")
        gm.shot("gm-add-npcs")
        gm.sends("Add NPCs")
        gm.opens("Add to it")
        gm.pick("Lieutenant", "stock")
        expect(gm["#field-level :checked"]).to_have_value("5")
        gm.sends("Add NPCs")
    expect(gm[".encounter"]).to_contain_text("Ganger 1, Ganger 2, Ganger 3, Ganger 4, Lieutenant")


def type_a_roll_from_habit(sue, gm):
    sue.page.get_by_label("Dice to roll").fill("sr8")
    sue.page.keyboard.press("Enter")
    expect(gm["#log .entry"].first).to_contain_text("8 dice, counting 5s and 6s")
    expect(sue["#latest .dice i"]).to_have_count(8)


def roll_perception_in_secret(gm, sue, skye):
    expect(skye["#latest"]).to_contain_text("8 dice")
    heard = [len(phone.pushes) for phone in (sue, skye)]
    with gm.within(3):
        gm.opens("Ask for a test")
        gm.pick("Roll it for them in secret")
        gm.sends("Ask for a test")
    expect(gm["#log .entry.secret"].first.locator(".roll")).to_have_count(2)
    for phone, before in zip((sue, skye), heard, strict=True):
        assert set(phone.pushes[before:]) <= {"{}"}
        assert "Ganger" not in phone.page.content()


def spring_the_ambush(server, gm, sue):
    # Sue 10, Skye 6, the gangers 5, 9, 8 and 7, and the lieutenant 8 + 7.
    server.load_dice([6], [2], [1], [5], [4], [3], [3, 4])
    with gm.within(3):
        gm.opens("Fight")
        gm.sends("Start a fight")
    order = ["Lieutenant", "Samurai Sue", "Ganger 2", "Ganger 3", "Ganger 4", "Silver Skye", "Ganger 1"]
    expect(gm[".figure strong"]).to_have_text(order)
    expect(sue[".figure strong"]).to_have_text(order)


def repeat_the_lieutenants_shot(server, gm, sue):
    server.load_dice(successes(0, of=10), successes(0, of=10))
    gm.opens("Attack Samurai Sue")
    gm.sends("Roll")
    with gm.within(1):
        gm.sends("Repeat on Samurai Sue")
    expect(sue["#log .said:text('Lieutenant misses')"]).to_have_count(2)
    expect(sue["#log .entry"].first.locator(".dice")).to_have_count(0)
    expect(gm["#turn"]).to_contain_text("0 actions left")
    gm.sends("Next turn")


def sue_drops_a_ganger(server, gm, sue):
    expect(sue["#turn"]).to_contain_text("Your turn")
    sue.shot("phone-turn")
    sue.tap("Sheet", role="radio")
    sue.shot("phone-sheet")
    sue.tap("Table", role="radio")
    server.load_dice(successes(6, of=11), successes(1, of=6), successes(2, of=6))
    with sue.within(4):
        sue.opens("Attack Ganger 1")
        expect(sue[".forecast .pool"]).to_have_text("9 dice")
        sue.pick(re.compile("Short"))
        expect(sue[".forecast .pool"]).to_have_text("11 dice")
        expect(sue[".chances"]).to_have_text("At least 1 hit 99%")
        sue.shot("phone-attack")
        sue.sends("Roll")
        sue.shot("phone-keep")
        sue.sends("Keep")
    expect(sue["#latest"]).to_contain_text("Ganger 1 takes 10 physical")
    expect(gm.boxes("Ganger 1", "physical")).to_have_count(10)
    sue.shot("phone-result")
    with gm.within(1):
        gm.sends("Next turn")


def dart_skye(server, gm, skye):
    server.load_dice(successes(3, of=6), successes(1, of=8), successes(3, of=9))
    with gm.within(3):
        gm.opens("Attack Silver Skye")
        gm.pick("Narcoject dart 8S")
        gm.shot("gm-attack")
        gm.sends("Roll")
    expect(skye[".prompt"]).to_contain_text("Dodge")
    skye.shot("phone-dodge")
    gm.shot("gm-waiting")
    with skye.within(2):
        skye.sends("Roll and keep")
        expect(skye[".prompt"]).to_contain_text("Soak")
        skye.sends("Roll and keep")
    expect(gm.boxes("Silver Skye", "stun")).to_have_count(5)
    with gm.within(5):
        gm.opens("Add an effect to Silver Skye")
        gm.pick("Initiative", "on")
        gm.type("amount", -2)
        gm.type("lasts", 2)
        gm.shot("gm-effect")
        gm.sends("Add an effect")
    expect(gm[f"{gm.row('Silver Skye')} .score"]).to_have_text("4")
    expect(skye["#roster .effect"]).to_have_text("−2 Initiative 2 rounds left")


def undo_a_slip(gm):
    with gm.within(3):
        gm.sends("6", f"{gm.row('Ganger 4')} [data-track=physical]")
        gm.sends("Next turn")
    with gm.within(2):
        gm.sends("Undo: Ganger 2's turn ends")
        gm.sends("Undo: Ganger 4: Physical 0 → 6")
    expect(gm.boxes("Ganger 4", "physical")).to_have_count(0)
    expect(gm["#turn"]).to_contain_text("Ganger 2")


def gang_up_on_sue(server, gm, sue):
    gm.opens("Add NPCs")
    server.load_dice([3], [1], [2])
    gm.sends("Add NPCs")
    gm.sends("Next turn")
    expect(gm["#turn"]).to_contain_text("Ganger 3")
    # The lieutenant has shot at her already, so these three are 1, 2 and 3 steps easier.
    server.load_dice(successes(0, of=8), successes(0, of=10), successes(0, of=12))
    with gm.within(4):
        gm.opens("Attack Samurai Sue")
        gm.pick("Ganger 4", "with")
        gm.pick("Ganger 5", "with")
        expect(gm[".forecast .pool"]).to_have_text(["8 dice", "10 dice", "12 dice"])
        gm.sends("Roll")
    expect(gm["#log .entry"].first.locator(".dice i")).to_have_count(30)
    gm.shot("gm-fight")


def wake_a_phone(gm, skye):
    skye.page.get_by_label("Dice to roll").fill("half typed")
    skye.page.context.set_offline(True)
    expect(skye[".offline"]).to_be_visible()
    skye.tap("Roll")
    expect(skye["#toast"]).to_have_text("You are offline, so nothing was sent.")
    gm.page.get_by_role("button", name="Next turn").dblclick(delay=40)
    # Ganger 1 is down and the others have fired. Counted twice, the tap would have ended Skye's turn too.
    expect(gm["#turn"]).to_contain_text("Silver Skye")
    skye.page.context.set_offline(False)
    skye.is_live()
    expect(skye["#turn"]).to_contain_text("Your turn")
    expect(skye.page.get_by_label("Dice to roll")).to_have_value("half typed")


def roll_real_dice(server, gm, skye):
    skye.opens("Attack Ganger 2")
    skye.sends("Real dice")
    server.load_dice(successes(0, of=6), successes(4, of=6))
    with skye.within(2):
        skye.taps += 1
        skye.page.get_by_label("Real dice: successes").fill("3")
        gm.sends("1", f"{gm.row('Samurai Sue')} [data-track=stun]")
        expect(skye["#log"]).to_contain_text("Stun 0 → 1")
        skye.sends("Enter")
    expect(gm["#log .entry"].first).to_contain_text("Rolled by hand")
    expect(gm.boxes("Ganger 2", "physical")).to_have_count(4)


def end_the_round(gm, skye):
    with gm.within(1):
        gm.sends("Next turn")
    expect(skye["#latest .said"]).to_have_text(
        ["Silver Skye: −2 Initiative has 1 round left.", "Round 2 begins."]
    )


def bring_reinforcements(server, gm):
    server.load_dice([6], [1], [6], [1], [6], [1])
    with gm.within(4):
        gm.opens("Add NPCs")
        gm.type("count", 2)
        gm.sends("Add NPCs")
    expect(gm[".figure"]).to_have_count(10)
    expect(gm[".figure.current strong"]).to_have_text("Lieutenant")
    expect(gm[".figure.done"]).to_have_count(0)


def cut_a_hit_and_survive_a_crash(server, gm, sue):
    server.load_dice(successes(5, of=10), successes(1, of=7))
    gm.opens("Attack Samurai Sue")
    gm.sends("Roll")
    sue.sends("Roll and keep")
    expect(sue[".prompt"]).to_contain_text("Soak")
    with gm.within(3):
        gm.sends("Lieutenant, Firearms: one less")
    expect(gm["#pending"]).to_contain_text("The GM changed 5 to 4")
    expect(gm[".prompt"]).to_contain_text("Soak")

    server.kill()
    expect(sue[".offline"]).to_be_visible()
    server.start()
    sue.is_live()
    gm.is_live()
    expect(sue["#turn"]).to_contain_text("Lieutenant")
    expect(sue[".prompt"]).to_contain_text("Soak")

    sue.page.close()
    server.load_dice(successes(7, of=18))
    with gm.within(1):
        gm.sends("Roll and keep", ".prompt")
    expect(gm.boxes("Samurai Sue", "physical")).to_have_count(3)
    gm.shot("gm-late")
