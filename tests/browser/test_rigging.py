"""Rigger Rae, on a phone, launches her drone, arms it, sleeves in, shoots with it and runs a chase."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes

DRONE = "Small rotor"


def test_a_rigger_flies_shoots_and_flees(server, demo, gm, player):
    rae = player("Rigger Rae")
    get_the_drone_going(rae)
    bring_on_a_sec_drone(gm)
    shoot_it_down(server, gm, rae)
    flee_by_motorcycle(server, gm, rae)


def get_the_drone_going(rae):
    with rae.within(2):
        rae.opens("Launch")
        rae.shot("phone-launch")
        rae.sends("Launch")
    with rae.within(3):
        rae.moves("Arm it")
        rae.pick("SMG")
        rae.shot("phone-arm")
        rae.sends("Arm a drone")
    with rae.within(2):
        rae.moves("Sleeve in")
        rae.shot("phone-steer")
        rae.sends("Steer")
    expect(rae[rae.row(DRONE)]).to_contain_text("Steered by Rigger Rae")
    rae.shot("phone-sleeved")
    rae.opens(re.compile(f"^{DRONE}"), rae.row(DRONE))
    expect(rae["dialog"]).to_contain_text("300 m")
    rae.shot("phone-drone-sheet")
    rae.tap("Close")


def bring_on_a_sec_drone(gm):
    gm.opens("Add NPCs")
    gm.pick("Medium rotor", "stock")
    gm.pick("Sec")
    gm.shot("gm-sec-drone")
    gm.sends("Add NPCs")


def shoot_it_down(server, gm, rae):
    server.load_dice(successes(4, of=8), successes(1, of=6), successes(2, of=9))
    with rae.within(2):
        rae.opens("Attack Medium rotor")
        expect(rae[".forecast"]).to_contain_text("8 dice Firearms (Gunnery)")
        rae.shot("phone-gunnery")
        rae.submits()
    expect(rae["#latest"]).to_contain_text("Medium rotor explodes")
    expect(gm.boxes("Medium rotor", "physical")).to_have_count(5)
    gm.shot("gm-wreck")
    gm.opens(re.compile("Medium rotor 10P"), "#board")
    gm.sends("Detonate")
    expect(gm["#board"]).not_to_contain_text("10P")


def flee_by_motorcycle(server, gm, rae):
    gm.opens("Add NPCs")
    gm.pick("Car", "stock")
    gm.sends("Add NPCs")
    rae.tab("Gear")
    rae["#gear h3:text('Drones and vehicles')"].first.scroll_into_view_if_needed()
    rae.shot("phone-garage")
    rae.opens(re.compile("^Motorcycle"), "#gear")
    rae.sends("Launch")
    rae.moves("Sleeve in")
    rae.sends("Steer")
    rae.opens("All actions")
    rae.shot("phone-menu")
    rae.opens("Start a chase")
    rae.pick("Flees")
    rae.pick("Main road, 40 km/h")
    rae.shot("phone-start-chase")
    rae.sends("Start a chase")
    for screen in (gm, rae):
        expect(screen[".road .spot:has-text('Fleeing') .someone"]).to_contain_text(["Motorcycle"])
        expect(screen[".road .spot:has-text('Chasing') .someone"]).to_contain_text(["Car"])

    server.load_dice(successes(2, of=9), successes(3, of=4), successes(3, of=9), successes(2, of=4))
    with rae.within(2):
        rae.moves("Chase on")
        expect(rae[".forecast .pool"]).to_have_text("9 dice, limit 1")
        rae.shot("phone-chase")
        rae.submits()
    expect(rae["#latest"]).to_contain_text("Car is gaining")
    gm.shot("gm-chase")
    rae[".road"].scroll_into_view_if_needed()
    rae.shot("phone-road")
    rae.moves("Chase on")
    expect(rae[".forecast .pool"]).to_have_text("9 dice, limit 2")
    rae.submits()
    expect(rae["#latest"]).to_contain_text("Motorcycle gets away")
    expect(gm[".road"]).to_have_count(0)
