"""Minced on a phone: a mundane runner is built and uses a quality, and Razor fights."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.builder import finish
from tests.support.dice import successes
from tests.support.screen import PHONE

pytestmark = pytest.mark.parametrize("system", ["minced"])


def test_a_burglar_is_built_and_sneaks_like_a_cat(server, demo, gm, screens, join_link):
    phone = screens(PHONE)
    phone.visit(join_link())
    phone["input[name=name]"].fill("Moth")
    phone.tap("Start building")
    phone.is_live()
    phone.pick("Elf, 20 RP", "metatype")
    phone.shot("minced-phone-priorities")
    phone.opens("Next: Attributes")
    phone.type("quickness", 7)
    phone.shot("minced-phone-attributes")
    phone.opens("Next: Skills")
    phone.unfold("Quickness skills")
    phone.type("sneak", 6)
    phone.shot("minced-phone-skills")
    phone.opens("Qualities")
    phone.shot("minced-phone-qualities")
    phone.sends(re.compile("^Cat-like"))
    expect(phone["dialog"]).to_contain_text(re.compile(r"Resource points\s*8/20"))
    finish(phone)

    phone.tab("Sheet")
    phone.shot("minced-phone-sheet")
    phone.opens(re.compile("Sneak"), "#sheet")
    phone.pick(re.compile("^Cat-like"))
    expect(phone[".forecast"]).to_contain_text("13 dice, +1 success")
    phone.shot("minced-phone-sneak")
    server.load_dice(successes(3, of=13))
    phone.submits()
    expect(gm["#log"]).to_contain_text("4 successes")


def test_razor_shoots_a_ganger_down(server, demo, gm, player):
    razor = player("Razor")
    gm.opens("Start a fight")
    gm.pick("Warehouse handover")
    server.load_dice([6], *[[1]] * 8)
    gm.sends("Start a fight")
    expect(razor.front().get_by_role("button", name="Take aim")).to_be_visible()
    razor.shot("minced-phone-turn")
    razor.sends("Take aim")
    razor.opens("Attack Ganger 1")
    expect(razor[".forecast"]).to_contain_text("15 dice")
    razor.shot("minced-phone-attack")
    server.load_dice(successes(5, of=15), successes(1, of=3), [4, 5, 6, 1, 1, 1])
    razor.submits()
    expect(razor["#latest"]).to_contain_text("A critical hit for 14 damage")
    expect(gm[gm.token("Ganger 1")]).to_contain_text("Knocked out")
    razor.shot("minced-phone-hit")
    gm.shot("minced-gm-fight")
    gm.opens(re.compile("^Razor"), gm.row("Razor"))
    gm.shot("minced-gm-sheet")
