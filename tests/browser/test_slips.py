"""A fight with a hidden NPC, a real-dice player, a corrected roll, an undo and a redo, played to its end."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes


def test_a_fight_full_of_slips_comes_out_right(server, demo, gm, player):
    sue = player("Samurai Sue")
    sue.opens("My seat")
    sue.opens("My dice")
    sue.pick("I roll real dice")
    sue.shot("slips-phone-my-dice")
    sue.sends("Set my dice")

    start_with_a_sniper_unseen(server, gm, sue)
    mistype_and_correct(server, gm, sue)
    undo_too_much_and_redo(gm)

    sue.sends("End turn")
    expect(gm["#turn"]).to_contain_text("Sniper")
    expect(sue["#turn"]).to_contain_text("Your turn")
    assert "Sniper" not in sue.page.content() + "".join(sue.pushes)
    gm.opens("Attack Samurai Sue")
    server.load_dice(successes(2, of=6))
    gm.submits()
    expect(sue["#pending"]).to_contain_text("Sniper shoots Samurai Sue")
    sue.shot("slips-phone-prompt")
    gm.opens("End the fight")
    expect(gm["dialog"]).to_contain_text("Finish what is waiting first")
    gm.shot("slips-gm-end")
    gm.tap("Close")
    enter(sue, 4)
    expect(gm["#pending article"]).to_have_count(0)
    gm.sends("End the fight")
    expect(sue["#turn"]).to_contain_text("What do you do?")


def enter(phone, count):
    phone.write("Real dice: successes", count)
    phone.sends("Enter")


def start_with_a_sniper_unseen(server, gm, sue):
    for name, where in (("Thug", "On the table"), ("Sniper", "On the table, hidden")):
        gm.opens("Add NPCs")
        gm.unfold("Name and kit")
        gm.type("name", name)
        if where != "On the table":
            gm.pick(where, "where")
        gm.sends("Add NPCs")
    gm.opens("Start a fight")
    for name in ("Silver Skye", "Rikki", "Rigger Rae", "Hermetic Henry", "Ninja Nasuke"):
        gm.pick(name, "who")
    expect(gm["dialog"]).to_contain_text("Fighting unseen: Sniper")
    gm.shot("slips-gm-start")
    server.load_dice([2], [1])
    gm.sends("Start a fight")
    expect(sue["#turn"]).to_contain_text("Waiting for the turn order")
    sue.write("Real dice: faces", 6)
    sue.sends("Enter")
    expect(sue["#turn"]).to_contain_text("Your turn")


def mistype_and_correct(server, gm, sue):
    sue.opens("Attack Thug")
    sue.shot("slips-phone-attack")
    sue.sends("Real dice")
    server.load_dice(successes(0, of=6), successes(1, of=6))
    enter(sue, 1)
    expect(gm.boxes("Thug", "physical")).to_have_count(7)
    gm.opens("Correct a roll", "#log .entry[open]")
    gm.shot("slips-gm-correct")
    gm["dialog form"].first.get_by_label("The right successes").fill("41")
    gm.tap("Correct")
    expect(gm["#panel-error"]).to_contain_text("not 41")
    gm["dialog form"].first.get_by_label("The right successes").fill("4")
    gm.sends("Correct")
    expect(gm.boxes("Thug", "physical")).to_have_count(10)
    expect(sue["#latest"]).to_contain_text("The GM changed 1 to 4")
    sue.shot("slips-phone-corrected")


def undo_too_much_and_redo(gm):
    gm.sends(re.compile("^Undo: Corrected"))
    expect(gm.boxes("Thug", "physical")).to_have_count(7)
    gm.sends(re.compile("^Undo: Samurai Sue shoots"))
    expect(gm.boxes("Thug", "physical")).to_have_count(0)
    gm.shot("slips-gm-undone")
    gm.sends(re.compile("^Redo: Samurai Sue shoots"))
    gm.sends(re.compile("^Redo: Corrected"))
    expect(gm.boxes("Thug", "physical")).to_have_count(10)
    expect(gm["#redo"]).to_have_count(0)
