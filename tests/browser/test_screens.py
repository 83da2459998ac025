"""What makes the table quick: a whole fight in view, few taps, keys, addresses, faces and light pages."""

import re

from playwright.sync_api import expect

from tests.support.dice import successes
from tests.support.pictures import drawn
from tests.support.proxy import Proxy
from tests.support.screen import PHONE


def start_with_sue(server, demo, **values):
    server.load_dice([6] * 4, [1] * 40)
    demo.act("start-fight", encounter="ambush", **values).raise_for_status()


def test_fifteen_fit_the_laptop_unscrolled(server, demo, gm):
    demo.act("add-npcs", count="4").raise_for_status()
    start_with_sue(server, demo)
    expect(gm[".figure:has(.score)"]).to_have_count(15)
    hidden = """all => all.filter((each) => {
      const { x, y, width, bottom } = each.getBoundingClientRect();
      return ![y + 2, bottom - 2].every((at) => each.contains(document.elementFromPoint(x + width / 2, at)));
    }).map((each) => each.id)"""
    gm.shot("gm-fifteen")
    assert gm[".figure, .token .who"].evaluate_all(hidden) == []
    assert gm[".list-pane"].evaluate("pane => pane.scrollHeight <= pane.clientHeight")
    expect(gm[f"{gm.token('Lieutenant')} .odds"]).to_contain_text(re.compile(r"\d+% to hit"))


def test_an_attack_is_repeated_in_two_taps_and_a_pinned_prompt_is_answered_in_one(server, demo, player):
    start_with_sue(server, demo, who="sue")
    sue = player("Samurai Sue")
    server.load_dice([2] * 60)
    sue.opens("Attack Ganger 3")
    sue.submits()
    for _turn in range(6):
        demo.act("next-turn").raise_for_status()
    with sue.within(2):
        sue.moves("SMG")
        sue.submits()
    expect(sue["#log .title"].filter(has_text="Samurai Sue shoots Ganger 3")).to_have_count(2)
    sue.sends("End turn")
    expect(sue.page).to_have_title(re.compile("^Samurai Sue"))

    sue.tab("Sheet")
    ids = {each["name"]: each["id"] for each in demo.bot().get("view").json()["characters"]}
    server.load_dice(successes(1, of=10), successes(7, of=7))
    demo.act("attack", ids["Lieutenant"], target="sue").raise_for_status()
    expect(sue.page).to_have_title(re.compile("^● Samurai Sue"))
    for tab in ("Now", "Gear", "Story", "Sheet"):
        sue.tab(tab)
        expect(sue[".prompt .throw"]).to_be_in_viewport(ratio=1)
    sue.shot("phone-pinned")
    with sue.within(1):
        sue.sends("Dodge with 7 dice")
    expect(sue["#latest"]).to_contain_text("Lieutenant misses")
    expect(sue.page).to_have_title(re.compile("^Samurai Sue"))


def test_the_gm_plays_by_the_keyboard(server, demo, gm):
    keys, title = gm.page.keyboard, gm["dialog[open] h2"]
    for words, found in (("skye", "Silver Skye"), ("pass time", "Pass time"), ("grenades", "renades")):
        keys.press("Control+k")
        expect(gm["#field-search"]).to_be_focused()
        keys.insert_text(words)
        keys.press("Enter")
        expect(title).to_contain_text(found)
    keys.press("Control+k")
    expect(gm[".keys"]).to_be_visible()
    gm.shot("gm-find")
    for key, opened in (("t", "Ask for a test"), ("a", "Add NPCs"), ("f", "Start a fight")):
        keys.press("Escape")
        keys.press(key)
        expect(title).to_contain_text(opened)
    keys.press("Escape")

    start_with_sue(server, demo)
    whose = gm["#turn .whose strong"]
    expect(whose).to_have_text("Samurai Sue")
    for key, opened in (("s", ".sheet"), ("m", "#search-actions"), ("1", "#form-attack")):
        keys.press(key)
        expect(gm[f"dialog[open] {opened}"]).to_be_visible()
        keys.press("Escape")
    keys.press("n")
    expect(whose).not_to_have_text("Samurai Sue")
    expect(gm["body.sending"]).to_have_count(0)
    keys.press("Control+z")
    expect(whose).to_have_text("Samurai Sue")
    keys.press("r")
    keys.type("n")
    expect(gm[".roll-box [name=text]"]).to_have_value("n")


def test_a_panel_has_an_address_for_back_and_reload(demo, gm):
    title = gm["dialog[open] h2"]
    gm.opens("Add NPCs")
    gm.type("count", 7)
    gm.opens("Rikki's sheet", ".stage")
    gm.page.go_back()
    expect(gm["dialog[open] #field-count"]).to_have_value("7")
    gm.page.go_forward()
    expect(title).to_have_text("Rikki")
    gm.page.reload()
    expect(title).to_have_text("Rikki")
    gm.page.go_back()
    expect(title).to_contain_text("Add NPCs")
    gm.page.go_back()
    expect(title).to_have_count(0)
    expect(gm["#roster"]).to_be_visible()


def test_a_portrait_is_uploaded_and_what_is_no_picture_is_refused_by_name(demo, gm, player):
    sue = player("Samurai Sue")
    sue.tab("Sheet")
    upload = sue.page.get_by_label("Upload or take a portrait")
    upload.set_input_files({"name": "shopping list.png", "mimeType": "image/png", "buffer": b"Soy, ammo"})
    expect(sue["#toast"]).to_contain_text("shopping list.png")
    expect(sue["#me img"]).to_have_count(0)
    upload.set_input_files({"name": "me.jpg", "mimeType": "image/jpeg", "buffer": drawn("teal", "JPEG")})
    for face in (sue["#me img"], gm[f"{gm.row('Samurai Sue')} img"]):
        assert face.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(sue["#toast"]).to_be_hidden()


def test_a_phone_loads_little_in_the_middle_of_a_fight(server, demo, screens):
    demo.act("add-npcs", count="4").raise_for_status()
    start_with_sue(server, demo)
    for _ in range(25):
        server.load_dice([5, 2, 1] * 20)
        demo.act("test", "sue", test="perception").raise_for_status()
    token, phone = demo.seat("sue").token, screens(PHONE, new=True)
    with Proxy(server.port) as line:
        for load, most in (("first", 500_000), ("later", 60_000)):
            before = line.bytes_answered
            phone.visit(f"http://127.0.0.1:{line.port}/seat/{token}")
            phone.is_live()
            phone.page.wait_for_load_state("networkidle")
            assert line.bytes_answered - before < most, f"the {load} load"
        expect(phone["#log .entry"]).to_have_count(25)
        # The next push builds on the parts that came with the page.
        demo.act("roll", text="2d6 # Weather").raise_for_status()
        expect(phone["#log .entry"].first).to_contain_text("Weather")
        expect(phone["#log .entry"].filter(has_text="Perception")).to_have_count(24)
        assert len(max(phone.pushes, key=len)) < 10_000
