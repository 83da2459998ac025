"""Every page of every system, from a small phone to a wide monitor, and in both themes."""

import re

import pytest
from playwright.sync_api import expect

from shadowtable.rulesets import SYSTEMS
from tests.support.inspection import check_layout, check_with_axe
from tests.support.screen import LAPTOP, PHONE

# A page is resized, which costs far less than loading it again. The narrow ones are touched by a finger.
SIZES = {"laptop": ((2560, 1440), (1366, 768)), "phone": ((820, 1180), (360, 740))}
DEVICES = {"laptop": LAPTOP, "phone": PHONE}


def look(screen, name, heading=None, theme=""):
    """The smaller size is checked in full: a phone's in the light theme, and a laptop's in the dark."""
    expect(screen.front().get_by_role("heading", name=heading).first).to_be_visible()
    for width, height in SIZES["phone" if screen.device == PHONE else "laptop"]:
        screen.page.set_viewport_size({"width": width, "height": height})
        check_layout(screen.page, f"{name} at {width} px")
    theme = theme or ("light" if screen.device == PHONE else "dark")
    screen.page.emulate_media(color_scheme=theme)
    screen.shot(f"page-{name}-{width}-{theme}")


@pytest.mark.parametrize("device", DEVICES)
def test_the_pages_around_the_table(server, demo, screens, device):
    screen = screens(DEVICES[device])
    screen.visit(server.url)
    expect(screen["main"]).to_contain_text("You need a link")
    look(screen, "refusal")
    screen.visit(server.gm_link)
    look(screen, "campaigns", "Campaigns")
    demo.act("roll", text="sr8")
    pages = {
        "new": ("/new/x07", "New"),
        "join": (demo.join_path(), "Tonight"),
        **{
            name: (demo.base + name, None)
            for name in ("delete", "import", "import-rules", "log", "simulation", "odds", "prep", "journal")
        },
        "odds-sheets": (demo.base + "odds?rule=sheets&mode=compare", "Odds"),
        "print": (demo.base + "print?character=sue", "Samurai Sue"),
        "tv": (re.search(r'href="(/tv/[^"]+)"', demo.get("tv").text)[1], None),
        "table": (demo.base, "Tonight"),
    }
    for name, (path, heading) in pages.items():
        screen.visit(server.url + path)
        look(screen, name, heading)
    screen.is_live()
    for place in ("Invite", "Rules", "Party", "Set-up"):
        screen.goes_to(place)
        look(screen, place.lower())
    for button in ("House rules", "Add NPCs", "Pass time"):
        screen.opens(button, "body")
        look(screen, button.lower().replace(" ", "-"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_in_a_fight(server, demo, gm, player, system):
    first = demo.bot().get("view").json()["characters"][0]
    gm.opens(re.compile("^Ask for a"))
    gm.pick(re.compile("in secret", re.IGNORECASE))
    gm.submits()
    expect(gm["#log .entry.secret .roll"].first).to_be_attached()
    gm.opens("Fight")
    gm.sends("Start a fight")
    expect(gm["#roster"]).to_contain_text("Round 1")
    look(gm, f"{system}-gm", theme="light")
    gm.opens(re.compile(first["name"]), "#roster")
    look(gm, f"{system}-sheet", first["name"], "light")

    phone = player(first["name"])
    expect(phone["#turn"]).to_contain_text("Round 1")
    for tab in ("Now", "Sheet", "Gear", "Story"):
        phone.tab(tab)
        look(phone, f"{system}-{tab.lower()}", first["name"])
    small = phone.page.viewport_size
    for width, height in SIZES["laptop"]:
        phone.page.set_viewport_size({"width": width, "height": height})
        check_layout(phone.page, f"a player's page at {width} px")
    phone.shot(f"page-{system}-player-{width}")

    phone.page.set_viewport_size(small)
    demo.act("reopen-build", first["id"]).raise_for_status()
    phone.tab("Sheet")
    phone.opens("Open the builder")
    look(phone, f"{system}-builder")
    gm.opens("Open the builder")
    look(gm, f"{system}-builder", theme="light")

    phone.page.request.get(server.gm_link, max_redirects=0)
    phone.visit(server.url + demo.base)
    look(phone, f"{system}-gm")


def test_a_fault_is_found_among_elements_that_have_passed(screens):
    screen = screens(LAPTOP)
    page = "<html lang=en><title>Try</title><style>.faint {color: #ddd}</style><main><button>Roll</button>"
    screen.page.set_content(page)
    check_with_axe(screen.page, "sound")
    for fault, objection in (("<button></button>", "discernible text"), ("<p class=faint>Hit", "contrast")):
        screen.page.set_content(page + fault)
        with pytest.raises(AssertionError, match=objection):
            check_with_axe(screen.page, "faulty")
