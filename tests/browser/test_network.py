"""Phones on a real network: answers get lost, the laptop restarts or moves, and browsers are old."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import shadowtable.web
from tests.support.client import Client
from tests.support.screen import LAPTOP, PHONE

# What came to Safari after iOS 15.4, by MDN's compatibility data.
LATER_SCRIPTS = """
delete AbortSignal.timeout; delete AbortSignal.any; delete HTMLFormElement.prototype.requestSubmit;
delete Document.parseHTMLUnsafe; delete Document.prototype.adoptedStyleSheets; delete Promise.withResolvers;
delete Document.prototype.startViewTransition; delete Element.prototype.moveBefore; delete Object.groupBy;
delete Element.prototype.checkVisibility; delete Array.prototype.toSorted; delete Array.prototype.toReversed;
delete URL.parse; delete URLSearchParams.prototype.size; delete window.navigation; delete window.CSSStyleSheet;
"""
LATER_STYLES = r"color-mix\(|@container|light-dark\(|@starting-style|@scope|&|\(\s*width\s*[<>]"


@pytest.fixture
def sue(demo, player):
    return player("Samurai Sue")


def rolls(screen):
    return screen["#log .entry"].filter(has_text="Samurai Sue rolls")


def test_a_command_whose_answers_fail_counts_once_however_often_it_is_tapped(gm, sue):
    keys, statuses = [], [503, 503, 503, 503, 500]

    def spoil(route):
        keys.append(route.request.headers["idempotency-key"])
        done = route.fetch()
        route.fulfill(**{"status": statuses.pop(0), "body": "Trouble."} if statuses else {"response": done})

    sue.page.route("**/command", spoil)
    sue.write("Dice to roll", "2d6")
    for ending in ("Trouble.", "error 500."):
        sue.tap("Roll")
        expect(sue["#toast"]).to_have_text(re.compile(f"^It is not known whether that was done.*{ending}$"))
        expect(sue["body.sending"]).to_have_count(0)
    sue.sends("Roll")
    expect(sue["#toast"]).to_contain_text("count once")
    expect(rolls(gm)).to_have_count(1)
    assert keys == keys[:1] * 6

    sue.write("Dice to roll", "2d6")
    sue.sends("Roll")
    expect(rolls(gm)).to_have_count(2)


def test_a_tap_whose_answer_was_lost_is_found_to_have_arrived(gm, sue):
    sue.page.route("**/command", lambda route: (route.fetch(), route.abort()))
    sue.write("Dice to roll", "I take the job")
    sue.tap("Roll")
    expect(sue["#toast"]).to_have_text("The connection is back, and that was done.", timeout=20_000)
    expect(sue[".roll-box > input"]).to_have_value("")
    expect(gm["#log .talk"]).to_have_count(1)


def test_what_is_typed_while_find_is_on_its_way_goes_into_it(demo, gm):
    held = []
    gm.page.route("**/find?", lambda route: held.append(route), times=1)
    gm[".finder"].click()
    gm.page.keyboard.type("end the night")
    held[0].continue_()
    expect(gm["#field-search"]).to_have_value("end the night")
    expect(gm[".found > a"].first).to_contain_text("Journal")
    expect(gm[".found small"].first).to_contain_text("The van smells")
    expect(gm[".found"]).not_to_contain_text(re.compile(r"[>\[*]"))


def test_what_is_said_about_silence_goes_when_the_table_answers(sue):
    sue.opens("My seat")
    sue.opens("Rules")
    sue.page.context.set_offline(True)
    sue["#field-search"].fill("grenade")
    expect(sue["#panel-error"]).to_have_text("The table did not answer.")
    sue.page.context.set_offline(False)
    expect(sue["#panel-error"]).to_be_hidden()
    expect(sue["dialog .item"].first).to_contain_text(re.compile("grenade", re.IGNORECASE))

    # The socket stays up, and only a request is lost.
    sue.page.route("**/rules?*", lambda route: route.abort(), times=1)
    sue["#field-search"].fill("zzzz")
    expect(sue["#panel-error"]).to_be_visible()
    expect(sue["dialog"]).to_contain_text("Nothing matches")
    expect(sue["#panel-error"]).to_be_hidden()


def test_a_phone_that_sleeps_through_a_restart_wakes_at_the_table(server, demo, gm, sue):
    sue.write("Dice to roll", "2d6")
    phone = sue.page.context.new_cdp_session(sue.page)
    phone.send("Debugger.enable")
    phone.send("Debugger.pause")  # As on a locked phone, no script runs and no event is handled.
    server.kill()
    server.start()
    demo.act("rename", "sue", name="Sleepy Sue").raise_for_status()
    phone.send("Debugger.disable")
    expect(sue["h1"]).to_have_text("Sleepy Sue", timeout=20_000)
    sue.is_live()
    sue.sends("Roll")
    expect(gm["#log .entry"].first).to_contain_text("Sleepy Sue rolls")


def test_a_stop_is_told_apart_from_a_bad_line_and_pages_come_back_after_it(server, demo, screens, sue):
    tv = screens(LAPTOP)
    tv.visit(server.url + re.search(r'href="(/tv/[^"]+)"', demo.get("tv").text)[1])
    tv.is_live()
    gm = screens(LAPTOP)
    gm.page.request.get(server.gm_link, max_redirects=0)
    gm.visit(f"{server.url}{demo.base}stop")
    gm.tap("Stop the table")
    expect(gm["h1"]).to_have_text("The table has stopped")
    assert server.exit_code() == 0
    for screen in (sue, tv):
        expect(screen[".offline p:visible"]).to_contain_text("The GM has stopped the table.")
    sue.write("Dice to roll", "2d6")
    sue.tap("Roll")
    expect(sue["#toast"]).to_have_text("The table has stopped, so nothing was sent.")
    server.start()
    for screen in (sue, tv, gm):
        screen.is_live()
        expect(screen[".offline"]).to_be_hidden()
    sue.page.context.set_offline(True)
    expect(sue[".offline p:visible"]).to_contain_text("Offline. Reconnecting")


def test_when_the_laptop_has_a_new_address_a_personal_code_seats_the_player_again(server, gm, sue):
    server.plug_in(tun0="10.8.0.2", wlan0="10.0.0.7")
    gm.goes_to("Invite")
    gm.pick(re.compile("tun0"))
    expect(gm["#join-link"]).to_contain_text("10.8.0.2")
    expect(gm["#personal-links a"]).to_have_attribute("href", re.compile("10.8.0.2"))
    gm.shot("gm-addresses")
    join, personal = (
        f"http://127.0.0.2:{server.port}{urlsplit(gm[link].get_attribute('href')).path}"
        for link in ("#join-link", "#personal-links a")
    )
    sue.visit(join)  # The cookie belongs to the old address.
    expect(sue["main"]).to_contain_text("The GM can show you its personal link")
    sue.visit(personal)
    sue.is_live()
    sue.write("Dice to roll", "2d6")
    sue.sends("Roll")
    expect(rolls(gm)).to_have_count(1)


def test_a_second_tap_while_the_first_is_on_its_way_seats_the_phone(demo, screens, join_link):
    phone = screens(PHONE)
    phone.visit(join_link())
    # The first tap reaches the table, and its answer never reaches the phone.
    form = phone["form"].first
    sent = form.evaluate("form => Object.fromEntries(new FormData(form))") | {"character": "sue"}
    lost = Client(phone.page.url).http
    lost.cookies.update({each["name"]: each["value"] for each in phone.page.context.cookies()})
    lost.post(phone.page.url, data=sent).raise_for_status()
    phone.tap(re.compile("Samurai Sue"))
    phone.is_live()
    expect(phone["h1"]).to_have_text("Samurai Sue")


def test_the_table_needs_nothing_that_came_after_ios_15(server, demo, player):
    sue = player("Samurai Sue", new=True)
    sue.page.add_init_script(LATER_SCRIPTS)
    policy = sue.page.reload().headers["content-security-policy"]
    assert f"ws://127.0.0.1:{server.port} " in policy
    sue.is_live()
    expect(sue[".too-old"]).to_be_hidden()
    sue.write("Dice to roll", "2d6")
    sue.sends("Roll")
    expect(sue["#latest"]).to_contain_text("Samurai Sue rolls")
    sue.opens("My seat")
    sue.tap("Odds", role="link")
    sue.page.get_by_label("Dice", exact=True).fill("10")
    sue.page.get_by_label("Limit", exact=True).fill("2")
    expect(sue["table"]).to_contain_text("70.09%")
    for sheet in Path(shadowtable.web.__file__).parent.glob("static/*.css"):
        assert re.findall(LATER_STYLES, sheet.read_text("utf-8")) == [], sheet.name
