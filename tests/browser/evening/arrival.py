"""Taking seats, tonight and a week later. The `screens` fixture checks that no page needs the internet."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.evening.night import PARTY
from tests.support.screen import PHONE


def scan_and_pick_characters(night, link):
    night.gm.goes_to("Invite")
    expect(night.gm.page.get_by_alt_text("QR code of the join link", exact=True)).to_be_in_viewport(ratio=1)
    night.gm.shot("gm-players")
    night.gm.tap("Close")
    for name, phone in night.phones.items():
        with phone.within(3):
            phone.visit(link)
            # Whoever built their character has its seat already.
            if phone is not night.rikki:
                phone.tap(re.compile(f"^{name}"))
        phone.is_live()
        expect(phone["h1"]).to_have_text(name)


def meet_again_at_a_new_address(night):
    """Another host name and port, to which no browser sends last week's cookies."""
    server, gm = night.server, night.gm
    log = gm["#log .entry .title"].all_text_contents()
    server.kill()
    server.port = 0
    server.start(cold=True)
    address = server.url.replace("127.0.0.1", "localhost")
    gm.visit(address + urlsplit(server.gm_link).path)  # The program opens this page as it starts.
    with gm.within(2):
        gm.tap(re.compile("^Tuesday"), role="link")
        gm.is_live()
        gm.goes_to("Invite")
    assert gm["#log .entry .title"].all_text_contents() == log
    gm.shot("gm-personal-links")
    night.phones["Rigger Rae"] = night.screens(PHONE)  # Hers died last week.
    for name, phone in night.phones.items():
        code = gm["#personal-links figure"].filter(has_text=name)
        expect(code.get_by_role("img")).to_be_in_viewport(ratio=1)
        with phone.within(2):
            phone.visit(address + urlsplit(code.get_by_role("link").get_attribute("href")).path)
        phone.is_live()
        expect(phone["h1"]).to_have_text(name)
        expect(phone[".figure:not(.npc) strong"]).to_have_text(list(PARTY))

    night.sue.tab("Gear")
    night.sue.opens(re.compile("^Ledger"))
    for booking in ("The warehouse job", "Driving 1", "Squatter rent"):
        expect(night.sue["dialog .ledger"]).to_contain_text(booking)
