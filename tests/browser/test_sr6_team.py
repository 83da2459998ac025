"""An imported mage, a decker who is built on a phone, and a rigger each do their job in one fight."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.builder import finish, start
from tests.support.dice import successes
from tests.support.screen import PHONE

MAGE_FILE = Path(__file__).with_name("files") / "sr6-mage.json"
MAGE, DECKER, RIGGER = "Tamsin", "Moth", "Kestrel"
GUARD, DRONE = "SWAT trooper", "Lynx"
NO_HITS = [2] * 40

pytestmark = pytest.mark.parametrize("system", ["sr6"])


def test_a_mage_a_decker_and_a_rigger_fight_together(server, demo, gm, player, screens, join_link):
    mage, decker, rigger = screens(PHONE), screens(PHONE), player(RIGGER)
    join_with_a_file(mage, join_link())
    build_a_decker(decker, join_link())
    get_ready(decker, rigger)
    start_the_fight(server, demo)
    fire_the_drones_gun(server, gm, rigger)
    spike_their_drone(server, demo, gm, decker)
    cast_a_manabolt(server, demo, gm, mage)
    gm.shot("sr6-gm-team")


def join_with_a_file(phone, link):
    phone.visit(link)
    phone.unfold("import a character file")
    phone["input[type=file]"].set_input_files(MAGE_FILE)
    phone.tap("Import")
    phone.is_live()


def build_a_decker(phone, link):
    start(phone, link, DECKER)
    phone.pick("B: 275,000", "priority_resources")
    phone.opens("Next: Attributes")
    phone.type("logic", 6)
    phone.opens("Next: Skills")
    phone.type("cracking", 6)
    phone.opens("Matrix")
    phone.pick("2: 65,000¥", "cyberjack")
    expect(phone["dialog"]).to_contain_text("Data Processing 5, Firewall 4")
    phone.shot("sr6-phone-cyberjack")
    phone.unfold("Add devices")
    phone.sends(re.compile("^Spinrad Falcon"))
    phone.unfold("Add programs")
    for program in ("Toolbox", "Exploit"):
        phone.sends(re.compile(f"^{program}"))
    expect(phone["#so-far"]).to_contain_text(re.compile(r"Firewall\s*4|4\s*Firewall"))
    finish(phone)


def get_ready(decker, rigger):
    decker.moves("Go into VR")
    decker.submits()
    for move in ("Send out Biscuit", "Jump in"):
        rigger.moves(move)
        rigger.submits()
    expect(rigger["#latest"]).to_contain_text("Jumped in")


def start_the_fight(server, demo):
    demo.act("add-npcs", stock="swat").raise_for_status()
    demo.act("add-vehicle", vehicle="steel-lynx-combat-drone", name=DRONE).raise_for_status()
    ids = {each["name"]: each["id"] for each in demo.bot().get("view").json()["characters"]}
    server.load_dice([6] * 3, [6], [4] * 4, [1] * 5)
    fighters = ",".join(ids[name] for name in (RIGGER, MAGE, DECKER, GUARD, DRONE))
    demo.act("start-fight", who=fighters).raise_for_status()


def fire_the_drones_gun(server, gm, phone):
    expect(phone["#turn"]).to_contain_text("Your turn")
    expect(phone["#turn"]).to_contain_text("Jump out")
    phone.shot("sr6-phone-rigger")
    server.load_dice(successes(1, 15), successes(0, 8), successes(2, 4))
    phone.moves("FN HAR")
    phone.submits()
    expect(gm.boxes(GUARD, "physical")).to_have_count(4)


def spike_their_drone(server, demo, gm, phone):
    demo.act("next-turn")
    expect(phone["#turn"]).to_contain_text("Your turn")
    phone.shot("sr6-phone-decker")
    server.load_dice(successes(3, 12), NO_HITS)
    phone.moves("Data Spike")
    phone.shot("sr6-phone-spike")
    phone.submits()
    expect(gm.boxes(DRONE, "physical")).to_have_count(6)
    phone.tab("Sheet")
    phone.shot("sr6-phone-persona")


def cast_a_manabolt(server, demo, gm, phone):
    demo.act("next-turn")
    expect(phone["#turn"]).to_contain_text("Your turn")
    server.load_dice(successes(3, 13), NO_HITS)
    phone.opens(f"Manabolt {GUARD}")
    phone.shot("sr6-phone-manabolt")
    phone.submits()
    expect(gm.boxes(GUARD, "physical")).to_have_count(7)
    expect(gm.boxes(MAGE, "stun")).to_have_count(4)
    phone.tab("Gear")
    phone.opens(re.compile("^Ada Finch"))
    phone.shot("sr6-phone-papers")
