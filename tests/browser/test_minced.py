"""Minced on a phone: a magician is built and overcasts, and a decker breaks into a host."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.builder import finish
from tests.support.dice import successes
from tests.support.screen import PHONE

RATINGS = {"body": 3, "quickness": 4, "strength": 2, "charisma": 4, "intelligence": 5, "willpower": 6}

pytestmark = pytest.mark.parametrize("system", ["minced"])


def test_a_magician_is_built_sets_an_enemy_on_fire_and_overcasts(server, demo, gm, screens, join_link):
    ember = screens(PHONE)
    ember.visit(join_link())
    ember["input[name=name]"].fill("Ember")
    ember.tap("Start building")
    ember.is_live()
    build_a_magician(ember)
    gm.opens("Add NPCs")
    gm.pick("Ganger", "stock")
    gm.sends("Add NPCs")
    set_the_ganger_on_fire(server, gm, ember)
    overcast(server, gm, ember)


def build_a_magician(phone):
    phone.pick("Elf, 20 RP", "metatype")
    phone.pick("2: 18 points", "attributes")
    phone.pick(re.compile("^0: "), "nuyen")
    phone.pick("2", "magic")
    phone.pick("Magician (priority 2)", "talent")
    phone.shot("minced-priorities")
    phone.opens("Next: Attributes")
    for name, rating in RATINGS.items():
        phone.type(name, rating)
    phone.opens("Next: Skills")
    phone.unfold("Willpower skills")
    phone.type("spellcasting", 5)
    phone.opens("Magic")
    phone.unfold("Add spells")
    phone.sends(re.compile("^Flame"))
    expect(phone["dialog"]).to_contain_text("Free spells 1/4")
    phone.shot("minced-spells")
    finish(phone)


def cast_flame(server, ember, *dice):
    server.load_dice(*dice)
    ember.opens("Cast")
    expect(ember[".forecast"]).to_contain_text("11 dice")
    ember.shot("minced-cast")
    ember.submits()


def set_the_ganger_on_fire(server, gm, ember):
    with ember.within(2):
        cast_flame(server, ember, successes(2, of=11), successes(1, of=3))
    expect(ember["#latest"]).to_contain_text("Ganger is engulfed in flames")
    expect(gm[gm.token("Ganger")]).to_contain_text("Engulfed")
    ember.shot("minced-engulfed")


def overcast(server, gm, ember):
    """Three castings of Force 4 are 2 over her Force Potency of 10."""
    cast_flame(server, ember, successes(0, of=11))
    expect(gm[gm.row("Ember")]).not_to_contain_text("fatigue")
    cast_flame(server, ember, successes(0, of=11))
    expect(ember["#latest"]).to_contain_text("Ember has moderate fatigue, from drain")
    expect(gm.boxes("Ember", "fatigue")).to_have_count(2)
    gm.shot("minced-gm-drained")
    ember.tab("Sheet")
    expect(ember["#sheet"]).to_contain_text("Tally 12 of 10")
    ember["#sheet h3:text('Spells')"].evaluate("heading => heading.scrollIntoView({block: 'center'})")
    ember.shot("minced-sheet-spells")


def test_a_decker_breaks_a_firewall_and_fights_off_ic(server, demo, gm, player):
    null = player("Null")
    gm.finds("Put something on the grid")
    gm.type("name", "Shipping records")
    gm.shot("minced-gm-node")
    gm.sends("Put something on the grid")
    null.opens("Jack in")
    null.sends("Jack in")
    server.load_dice(successes(3, of=12), successes(2, of=4))
    with null.within(2):
        null.moves("Break Firewall")
        null.shot("minced-firewall")
        null.submits()
    expect(null["#pictures"]).to_contain_text("Admin: Null")
    expect(null["#pictures"]).to_contain_text("Trace 1 of 30")
    gm.finds("Deploy IC")
    gm.sends("Deploy IC")
    server.load_dice(successes(4, of=12), successes(1, of=8))
    null.moves("Matrix Attack")
    null.submits()
    expect(gm[gm.row("Patrol IC")]).to_contain_text("225")
    null.shot("minced-online")
    gm.shot("minced-gm-matrix")
    null.opens("All actions")
    null.shot("minced-matrix-menu")


def test_a_decker_is_shown_the_matrix_turns_that_are_left(server, demo, gm, player):
    null = player("Null")
    gm.finds("Put something on the grid")
    gm.sends("Put something on the grid")
    gm.opens("Start a fight")
    server.load_dice([1], [1], [6], [1])
    gm.sends("Start a fight")
    null.opens("Jack in")
    null.sends("Jack in")
    server.load_dice(successes(0, of=12))
    null.moves("Break Firewall")
    expect(null["dialog"]).to_contain_text("As our stand-in, it gives admin rights.")
    null.submits()
    expect(null['[aria-label="The turn"]']).to_contain_text("3 Matrix turns left")
    expect(null['[aria-label="The turn"]']).not_to_contain_text("Jack Out")
    null.shot("minced-matrix-turns")
