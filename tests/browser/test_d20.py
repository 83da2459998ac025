"""A troll is built on a phone. Autofire chews through his cover and leaves him Reeling, and he rests."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.builder import add, finish
from tests.support.screen import PHONE

TROLL, TROOPER = "Boulder", "Corporate trooper"

pytestmark = pytest.mark.parametrize("system", ["d20"])


def test_a_troll_is_built_shot_out_of_cover_and_rested(server, demo, gm, screens, join_link):
    phone = screens(PHONE)
    build_a_troll(phone, join_link())
    take_cover_from_a_trooper(server, gm, phone)
    chew_through_it(server, gm, phone)
    leave_him_reeling(server, gm, phone)
    rest_him(server, gm, phone)
    gain_a_level(gm, phone)


def build_a_troll(phone, link):
    def choose(label, field):
        with phone.page.expect_response(lambda response: response.request.method == "POST"):
            phone.touch(phone[f"dialog #field-{field}"].get_by_label(label, exact=True))
        expect(phone["body.sending"]).to_have_count(0)

    phone.visit(link)
    phone["input[name=name]"].fill(TROLL)
    phone.tap("Start building")
    phone.is_live()
    choose("Troll", "species")
    expect(phone["dialog"]).to_contain_text("Intimidates with Strength")
    phone.shot("d20-phone-species")
    phone.opens("Next: Class")
    choose("Tough", "class")
    phone.opens("Next: Abilities")
    choose("14", "con")
    expect(phone["#field-dex :checked"]).to_have_value("13")
    phone.shot("d20-phone-abilities")
    phone.opens("Next: Talents and feats")
    phone.unfold("Add feats")
    phone.sends(re.compile("^Toughness"))
    phone.shot("d20-phone-feats")
    phone.opens("Next: Skills")
    choose("Athletics", "skills")
    choose("Perception", "skills")
    phone.opens("Gear")
    phone.unfold("Add weapons")
    add(phone, "Shotgun")
    expect(phone[".picked"].filter(has_text="Armored Jacket")).to_be_visible()  # It comes with the class.
    expect(phone["dialog .budgets"]).to_contain_text("750/6,200¥")
    phone.shot("d20-phone-gear")
    finish(phone)


def take_cover_from_a_trooper(server, gm, phone):
    gm.opens("Add NPCs")
    gm.pick(TROOPER, "stock")
    gm.shot("d20-gm-opponent")
    gm.sends("Add NPCs")
    gm.opens("Start a fight")
    for name in ("Bulwark", "Tracer", "Garnet", "Velvet"):
        gm.pick(name, "who")
    server.load_dice([18], [5])
    gm.sends("Start a fight")
    with phone.within(3):
        phone.moves("Take cover")
        phone.pick("Wood (2)")
        phone.shot("d20-phone-cover")
        phone.sends("Take cover")
    expect(gm["#board"]).to_contain_text("½ cover, 25 HP")
    phone.sends("End turn")


def burst(server, gm, attack, damage):
    server.load_dice([attack], damage)
    with gm.within(3):
        gm.opens(f"Assault rifle {TROLL}")
        if not gm["dialog [value=auto]"].is_checked():
            gm.pick(re.compile("^Autofire"))
        expect(gm[".forecast .pool"]).to_have_text("d20+2, for 4d8+3")
        gm.shot("d20-gm-autofire")
        gm.submits()


def next_round(gm, phone):
    gm.sends("Next turn")
    phone.sends("End turn")


def chew_through_it(server, gm, phone):
    """His AC is 17, so totals of 17 and 18 hit the cover."""
    burst(server, gm, 15, [7, 7, 7, 6])
    expect(phone["#latest"]).to_contain_text("Wood cover loses 14 HP")
    phone.shot("d20-phone-chewed")
    next_round(gm, phone)
    burst(server, gm, 16, [6, 6, 6, 6])
    expect(phone["#latest"]).to_contain_text("Wood cover is destroyed")
    expect(gm["#board"]).not_to_contain_text("Wood cover")
    next_round(gm, phone)


def leave_him_reeling(server, gm, phone):
    """26 HP would hardly outlast a hit that reaches his threshold of 25, so he is given some more."""
    gm.opens(re.compile(f"^{TROLL}"), gm.row(TROLL))
    gm.shot("d20-gm-sheet")
    gm.opens("All actions")
    gm.shot("d20-gm-menu")
    gm.opens("Heal")
    gm.type("amount", 12)
    gm.pick("As temporary HP")
    gm.sends("Heal")
    burst(server, gm, 17, [8, 8, 7, 6])
    expect(phone["#latest"]).to_contain_text(f"{TROLL} takes 26 damage (32 before Hardness 6)")
    expect(gm[gm.token(TROLL)]).to_contain_text("Reeling")
    gm.shot("d20-gm-reeling")
    gm.sends("Next turn")
    phone.opens(re.compile(f" {TROOPER}$"), "#roster")
    expect(phone[".forecast .pool"]).to_contain_text("with disadvantage")
    phone.shot("d20-phone-attack")
    phone.tap("Close")
    phone.sends("End turn")
    expect(phone[".prompt"]).to_contain_text("against Reeling, DC 13")
    server.load_dice([5], [2])
    phone.sends("Roll, maybe use Karma", ".prompt")
    phone.shot("d20-phone-karma")
    phone.sends(re.compile("^Karma"), ".prompt")
    expect(phone["#latest"]).to_contain_text(f"{TROLL} stops Reeling")


def rest_him(server, gm, phone):
    gm.sends("End the fight")
    gm.opens("Rest")
    gm.pick("Long: 8 hours")
    gm.shot("d20-gm-rest")
    gm.sends("Rest")
    expect(gm[gm.row(TROLL)]).to_contain_text("12/26")
    server.load_dice([9])
    with phone.within(2):
        phone.opens("Spend Hit Dice")
        phone.shot("d20-phone-hit-dice")
        phone.submits()
    expect(gm[gm.row(TROLL)]).to_contain_text("24/26")


def gain_a_level(gm, phone):
    gm.goes_to("Party")
    gm.opens("Award a level")
    gm.sends("Award a level")
    phone.opens("Level up")
    phone.pick("Steady")
    phone.shot("d20-phone-level")
    phone.sends("Level up")
    expect(phone["#latest"]).to_contain_text("Troll Tough 2, with 37 HP and 6 Karma")
    phone.tab("Sheet")
    phone.shot("d20-phone-sheet")


def test_a_magician_with_real_dice_casts_beside_someone_hidden(server, demo, gm, player):
    gm.opens("Add NPCs")
    gm.sends("Add NPCs")
    gm.opens("Add NPCs")
    gm.type("name", "Lurker")
    gm.pick("On the table, hidden", "where")
    gm.sends("Add NPCs")
    phone = player("Garnet")
    phone.opens("My seat")
    phone.opens("My dice")
    phone.pick("I roll real dice")
    phone.sends("Set my dice")
    cast_a_bolt_with_advantage(phone)
    cast_a_fireball_blind(server, gm, phone)


def enter_faces(phone, faces):
    phone[".prompt [name=faces][inputmode=decimal]"].fill(faces)
    phone.tap("Enter", ".prompt")


def cast_a_bolt_with_advantage(phone):
    phone.tab("Sheet")
    phone.opens(re.compile("^Mana Bolt"))
    phone.pick("½", "cover")
    phone.shot("d20-phone-bolt")
    phone.unfold("More modifiers")
    phone.pick("Advantage", "mode")
    phone.sends("Real dice")
    enter_faces(phone, "17")
    expect(phone["body"]).to_contain_text("a face can have two digits")
    phone.shot("d20-phone-two-faces")
    enter_faces(phone, "17.4")
    expect(phone[".prompt"]).to_contain_text("1d10")
    enter_faces(phone, "10")
    expect(phone["#latest"]).to_contain_text("A hit on Ganger")


def cast_a_fireball_blind(server, gm, phone):
    phone.tab("Sheet")
    phone.opens(re.compile("^Fireball"))
    phone.pick("Nobody in sight is there")
    phone.shot("d20-phone-blind")
    phone.sends("Real dice")
    enter_faces(phone, "333")
    expect(gm[".prompt"]).to_contain_text("Which hidden NPC is caught in the area?")
    expect(phone[".waiting"]).to_have_count(0)
    gm.shot("d20-gm-unseen")
    server.load_dice([1])
    gm.sends("Lurker", ".prompt")
    expect(gm[gm.row("Lurker")]).to_contain_text("9/18")
    expect(phone["body"]).not_to_contain_text("Lurker")


def test_the_odds_page_sets_a_bolt_beside_a_pistol(demo, gm):
    gm.visit(gm.page.url + "odds?mode=compare&rule=sheets")
    gm["#field-a_attacker"].select_option(label="Garnet")
    gm["#field-a_with"].get_by_label("Mana Bolt").click()
    expect(gm["#field-a_weapon"]).to_have_count(0)
    gm.unfold("The other")
    gm["#field-b_with"].get_by_label("A weapon").click()
    expect(gm["#differences"]).to_contain_text("Attack with: Mana Bolt in this, A weapon in the other.")
