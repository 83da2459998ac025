"""An imported runner burns and is poisoned for three rounds, and puts out the fire on her phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.dice import successes

RUNNER = Path(__file__).parents[1] / "sr6/building/files/roll20.json"
NAME = "Möwe"

pytestmark = pytest.mark.parametrize("system", ["sr6"])


def test_an_imported_runner_burns_and_puts_out_the_fire(server, demo, gm, player):
    import_her(gm)
    phone = player(NAME)
    phone.shot("sr6-phone-sheet")
    set_her_burning_and_poisoned(gm, phone)
    end_three_rounds(server, gm, phone)
    put_out_the_fire(server, gm, phone)


def test_a_player_casts_and_defends_on_a_phone(server, demo, gm, player):
    phone = player("Juniper")
    server.load_dice([1] * 3, [6], [1] * 7, [2, 2], [1] * 12)
    gm.opens("Start a fight")
    gm.pick("Fire at the chemical plant", "encounter")
    gm.sends("Start a fight")
    gm.opens("Attack Combat mage")
    gm.shot("sr6-gm-attack")
    gm.tap("Close")
    gm.sends("Next turn")
    expect(phone["#turn"]).to_contain_text("Your turn")

    server.load_dice(successes(4, 14), successes(1, 6), successes(2, 8), successes(5, 11))
    phone.opens("Flamestrike Troll torch")
    phone.pick("Ice Spear", "spell")
    phone.shot("sr6-phone-cast")
    phone.submits()
    expect(gm[gm.token("Troll torch")]).to_contain_text("Chilled")

    gm.sends("Next turn")
    server.load_dice(successes(2, 9), successes(1, 8), successes(3, 3))
    gm.opens("Attack Juniper")
    gm.submits()
    expect(phone["#pending"]).to_contain_text("Defend against")
    phone.shot("sr6-phone-defend")
    phone.sends("Just defend")
    phone.sends("Roll, maybe use Edge")
    phone.shot("sr6-phone-boosts")
    phone.sends("3 Edge: one more hit")
    phone.shot("sr6-phone-soak")
    phone.throws()
    expect(gm.boxes("Juniper", "physical")).to_have_count(2)
    gm.shot("sr6-gm-fight")
    phone.tab("Sheet")
    phone.shot("sr6-phone-mage")


def test_a_friend_puts_out_a_fire_and_an_hour_settles_the_poison(server, demo, gm, player):
    phone = player("Rivet")
    for status in ("Burning", "Poisoned"):
        gm.opens("Add an effect to Juniper")
        gm.pick(status, "condition")
        gm.sends("Add a status")
    server.load_dice([5, 5])
    phone.opens("Put out the fire")
    expect(phone["dialog"]).to_contain_text("Juniper")
    phone.shot("sr6-phone-put-out-a-friend")
    phone.submits()
    expect(phone["#latest"]).to_contain_text("Juniper: Burning 3 ends")
    gm.opens("Pass time")
    expect(gm["dialog"]).to_contain_text("Juniper: Poisoned 1 ends")
    gm.shot("sr6-gm-pass-time")
    gm.sends("Pass time")
    expect(gm[f"{gm.token('Juniper')} .effect"]).to_have_count(0)


def import_her(gm):
    gm.goes_to("Party")
    gm.tap("Import a character", role="link")
    gm["input[type=file]"].set_input_files(RUNNER)
    gm.tap("Import")
    gm.is_live()
    expect(gm["#log"]).to_contain_text("Harpoon gun")


def set_her_burning_and_poisoned(gm, phone):
    for status, rating in (("Burning", 2), ("Poisoned", 3)):
        with gm.within(4):
            gm.opens(f"Add an effect to {NAME}")
            gm.pick(status, "condition")
            gm.type("rating", rating)
            gm.shot("sr6-gm-status")
            gm.sends("Add a status")
    expect(phone["#sheet"]).to_contain_text("soaks 2P a round, until put out")
    gm.opens("Start a fight")
    for other in ("Rivet", "Juniper", "Patch", "Slag", "Kestrel"):
        gm.pick(other)
    gm.sends("Start a fight")


def end_three_rounds(server, gm, phone):
    for boxes, poison in ((3, "Poisoned 2"), (5, "Poisoned 1"), (6, "Poisoned 1 ends")):
        server.load_dice(successes(1, of=3), successes(1, of=3))
        with gm.within(1):
            gm.sends("Next turn")
        expect(gm.boxes(NAME, "physical")).to_have_count(boxes)
        expect(phone["#latest" if "ends" in poison else "#sheet"]).to_contain_text(poison)
        if boxes == 3:
            gm.shot("sr6-gm-burning")
            phone.shot("sr6-phone-burning")


def put_out_the_fire(server, gm, phone):
    server.load_dice(successes(2, of=9))
    with phone.within(2):
        phone.opens("Put out the fire")
        expect(phone[".forecast"]).to_contain_text("9 dice")
        phone.shot("sr6-phone-put-out")
        phone.submits()
    expect(phone["#latest"]).to_contain_text("Burning 2 ends")
    expect(gm[f"{gm.token(NAME)} .effect"]).to_have_count(0)


def test_an_edge_option_for_real_dice_can_be_changed_and_unticked(server, demo, gm, player):
    phone = player("Juniper")
    gm.opens("Start a fight")
    gm.pick("Fire at the chemical plant", "encounter")
    gm.sends("Start a fight")
    gm.opens(re.compile("Juniper"), "#roster")
    gm.opens(re.compile("^Perception"))
    gm.sends("Real dice")
    phone["[name=count]"].fill("3")
    options = phone[".by-hand [name=option]"]
    options.nth(0).click()
    options.nth(1).click()
    expect(options.nth(0)).not_to_be_checked()
    expect(options.nth(1)).to_be_checked()
    options.nth(1).click()
    with phone.page.expect_request("**/command") as sent:
        phone.sends("Enter")
    assert sent.value.post_data_json["option"] == ""
