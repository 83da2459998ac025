"""What someone has typed or chosen stays until it is sent."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.builder import start
from tests.support.screen import PHONE

LONG = "word " * 79 + "words"


pytestmark = pytest.mark.usefixtures("demo")


def paste(screen, selector, text):
    """Unlike `fill`, this goes through the browser's editing, which is what cuts a text."""
    screen[selector].first.select_text()
    screen.page.keyboard.insert_text(text)


def test_a_long_text_is_refused_and_stays_in_its_field(server, gm, screens, join_link):
    paste(gm, ".roll-box [name=text]", "6 # " + LONG)
    gm.tap("Roll")
    expect(gm["#toast"]).to_contain_text("at most 300 characters")
    expect(gm[".roll-box [name=text]"]).to_have_value("6 # " + LONG)

    phone = screens(PHONE)
    phone.visit(join_link())
    paste(phone, "[name=name]", LONG)
    phone.tap("Start building")
    expect(phone[".callout"]).to_contain_text("at most 60 characters")
    expect(phone["[name=name]"]).to_have_value(LONG)

    start(phone, phone.page.url, "Wren")
    paste(phone, "#field-rumors", LONG * 20)
    phone.tap("Next: Attributes")
    with phone.page.expect_response(re.compile("builder")):
        gm.write("Dice to roll", "6")
        gm.sends("Roll")
    expect(phone["#panel-error"]).to_contain_text("8000 characters long. At most 300")
    expect(phone["#field-rumors"]).to_have_value(LONG * 20)

    gm.opens("Edit", ".encounter")
    paste(gm, "#field-name", LONG)
    gm["#field-name"].press("Enter")
    expect(gm["#panel-error"]).to_contain_text("400 characters long")
    expect(gm["#field-name"]).to_have_value(LONG)

    gm.visit(server.url + "/new/x07")
    paste(gm, "[name=name]", LONG)
    gm.tap("Create")
    expect(gm[".callout"]).to_contain_text("1 to 80 characters")
    expect(gm["[name=name]"]).to_have_value(LONG)


def test_edits_in_the_builder_are_sent_when_the_network_is_back(gm, screens, join_link):
    phone = screens(PHONE)
    start(phone, join_link(), "Wren")
    phone.page.context.set_offline(True)
    phone.tap("Elf", role="radio")
    phone["#field-rumors"].fill("She owes a dragon")
    phone.tap("Next: Attributes")
    expect(phone["#panel-error"]).to_contain_text("Your edits will be sent")
    phone["#field-name"].fill("Robin")
    phone.tap("Close")
    phone.page.context.set_offline(False)
    expect(gm[gm.row("Robin")]).to_be_visible()
    expect(phone["#toast"]).to_be_hidden()
    phone.page.reload()
    phone.opens("Builder")
    expect(phone["#field-rumors"]).to_have_value("She owes a dragon")
    expect(phone["dialog"].get_by_label("Elf")).to_be_checked()


def test_a_form_keeps_its_choices_through_a_look_at_anything_else(server, gm, player):
    sue = player("Samurai Sue")
    server.load_dice([6] * 4, [1] * 20)
    gm.opens("Fight")
    gm.sends("Start a fight")
    expect(sue["#turn"]).to_contain_text("Your turn")
    sue.opens("Attack Ganger 1")
    sue.pick("Lieutenant", "target")
    sue.pick(re.compile("^Long"), "range")
    sue.shot("phone-form-with-rules")

    def is_as_it_was():
        expect(sue["dialog[open] #field-target :checked"]).to_have_text("Lieutenant")
        expect(sue["#field-range [value=long]"]).to_be_checked()

    sue.opens("Rules")
    sue.tap(re.compile("."), "dialog #panel-content", role="link")
    expect(sue[".topic"]).to_be_visible()
    sue.shot("phone-rules-over-form")
    sue.tap("Close")
    is_as_it_was()

    sue.tap("Close")
    sue.opens("My seat")
    sue.tap("‹ Back to Attack")
    is_as_it_was()

    sue.page.keyboard.press("Escape")
    sue.opens("My seat")
    sue.opens("Rules")
    sue.tap("Close")
    sue.opens("Attack Ganger 1")
    is_as_it_was()


def test_a_form_that_was_sent_starts_afresh(gm):
    gm.opens("Add NPCs")
    gm.type("count", 3)
    gm.opens("Rules")
    gm.tap("‹ Back to Add NPCs")
    gm.sends("Add NPCs")
    expect(gm[".figure.npc"]).to_have_count(3)
    gm.opens("Add NPCs")
    expect(gm["#field-count"]).to_have_value("1")
    expect(gm["#panel-back"]).to_be_hidden()


def test_a_pinned_choice_stays_when_the_game_changes_and_not_when_the_user_does(demo, gm):
    pins = """<form data-pins='{"count": "2", "standing.count": "2"}' """
    gm.page.route(
        "**/form?*",
        lambda route: route.fulfill(
            body=route.fetch().text().replace("<form ", pins), content_type="text/html"
        ),
    )
    gm.opens("Add NPCs")
    with gm.page.expect_request(re.compile(r"v\.count=2&v\.standing\.count=2$")):
        demo.act("roll", text="2d6")
    expect(gm["#field-count"]).to_have_value("2")
    with gm.page.expect_response(re.compile(r"v\.count=5$")):
        gm["#field-count"].fill("5")
    gm.page.unroute_all(behavior="wait")
