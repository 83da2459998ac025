"""Fenris, on a phone, fires a burst past Deadly, sprints until he drops, and lets his upkeep lapse."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.sr2 import GUARD, hits, misses

pytestmark = pytest.mark.parametrize("system", ["sr2"])


def test_a_samurai_shoots_collapses_and_rusts(server, demo, gm, player):
    fenris = player("Fenris")
    fenris.shot("sr2-phone-table")
    fire_a_burst(server, gm, fenris)
    sprint_to_collapse(server, gm, fenris)
    let_the_upkeep_lapse(server, gm, fenris)
    gm.finds("House rules")
    expect(gm["dialog"]).to_contain_text("House rule: autofire stages past Deadly")
    gm["dialog h3:text('Rulings and numbers')"].evaluate("heading => heading.scrollIntoView()")
    gm.shot("sr2-gm-house-rules")


def fire_a_burst(server, gm, fenris):
    gm.opens("Add NPCs")
    gm.pick(GUARD, "stock")
    gm.sends("Add NPCs")
    server.load_dice([6, 6], [1] * 12)
    gm.opens("Start a fight")
    gm.sends("Start a fight")
    server.load_dice([6, 6, 3], [6, 2], hits(4, 4), misses(4), misses(4))
    with fenris.within(3):
        fenris.opens(f"Attack {GUARD}")
        fenris.pick("Burst")
        expect(fenris[".forecast"]).to_contain_text("6 dice, TN 3")
        fenris.shot("sr2-phone-burst")
        fenris.submits()
    expect(fenris["#latest"]).to_contain_text("Deadly Plus 2")
    expect(fenris["#latest .dice .chained"]).to_have_count(3)
    for text in ("Dying, Deadly Plus 2", "Overflow 2/5"):
        expect(gm[f"{gm.token(GUARD)}, {gm.row(GUARD)}"].filter(has_text=text)).not_to_have_count(0)
    fenris.shot("sr2-phone-deadly")
    gm.shot("sr2-gm-deadly")
    gm.sends("End the fight")


def sprint_to_collapse(server, gm, fenris):
    server.load_dice(*[misses(2)] * 10)
    fenris.opens("Sprint")
    fenris.type("turns", 30)
    fenris.shot("sr2-phone-sprint")
    fenris.submits()
    expect(gm[gm.token("Fenris")]).to_contain_text("Collapsed")
    expect(gm[gm.row("Fenris")]).to_contain_text("Fatigue 10/10")
    expect(gm.boxes("Fenris", "stun")).to_have_count(0)
    fenris.shot("sr2-phone-collapsed")
    gm.shot("sr2-gm-collapsed")


def let_the_upkeep_lapse(server, gm, fenris):
    fenris.tab("Sheet")
    fenris.shot("sr2-phone-sheet")
    fenris.opens(re.compile("^Lifestyle"))
    fenris.pick("Squatter, 100¥", "lifestyle")
    fenris.pick(re.compile("^Pay 98¥"))
    fenris.shot("sr2-phone-lifestyle")
    fenris.sends("Lifestyle and upkeep")
    holds, degrades = [5, 5, 5], misses(3)
    gm.opens("Pass time")
    gm.type("amount", 90)
    gm.pick("Up and about")
    gm.shot("sr2-gm-pass-time")
    # Each month tests his Muscle Replacement, his Smartlink and his Wired Reflexes, in that order.
    # The Smartlink burns out in the third, which he resists with his Body.
    server.load_dice(holds, holds, degrades, holds, holds, holds, holds, [1, 1, 1], misses(4), degrades)
    gm.sends("Pass time")
    expect(fenris[".own"]).to_contain_text("3 months unpaid")
    expect(fenris[".own"]).to_contain_text("Not working")
    expect(fenris[".own"]).to_contain_text("Failed catastrophically")
    expect(fenris[".own"]).to_contain_text("6+1d6")
    fenris.tab("Gear")
    fenris[".own"].get_by_text("Not working").scroll_into_view_if_needed()
    fenris.shot("sr2-phone-rust")
    gm.shot("sr2-gm-rust")
