"""Every page of every system, at both widths. Taking its picture checks its size and its accessibility."""

import re

import pytest
from playwright.sync_api import expect

from shadowtable.rulesets import SYSTEMS
from tests.support.client import Client
from tests.support.screen import LAPTOP, PHONE

WIDTHS = {"laptop": LAPTOP, "phone": PHONE}


def look(screen, name, heading):
    expect(screen.front().get_by_role("heading", name=heading).first).to_be_visible()
    screen.shot(f"page-{name}-{screen.page.viewport_size['width']}")


def look_at_panel(screen, name, button, heading, where=None):
    screen.opens(button, where)
    look(screen, name, heading)
    screen.tap("Close")


@pytest.mark.parametrize("width", WIDTHS)
def test_the_pages_around_the_table(server, screens, width):
    screen, gm = screens(WIDTHS[width]), Client.gm(server.gm_link)
    screen.visit(server.url)
    expect(screen["main"]).to_contain_text("You need a link")
    screen.shot(f"page-refusal-{width}")
    screen.visit(server.gm_link)
    gm.act("roll", text="sr8")
    pages = {
        "campaigns": ("/", "Campaigns"),
        "new": ("/new/x07", "New"),
        "join": (gm.join_path(), "X.07 demo"),
        **{
            name: (gm.base + name, re.compile("."))
            for name in ("delete", "import", "import-rules", "log", "simulation", "odds")
        },
        "odds-sheets": (gm.base + "odds?rule=sheets&mode=compare", "Odds"),
        "print": (gm.base + "print?character=sue", "Samurai Sue"),
    }
    for name, (path, heading) in pages.items():
        screen.visit(server.url + path)
        look(screen, name, heading)
    screen.visit(server.url + gm.base)
    screen.is_live()
    for button in ("Players", "Rules", "More", "Add NPCs", "Pass time"):
        look_at_panel(screen, button.lower().replace(" ", "-"), button, re.compile("."))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_table_in_a_fight(server, screens, system):
    client = Client.gm(server.gm_link, f"{SYSTEMS[system]} demo")
    first = client.bot().get("view").json()["characters"][0]
    seat = client.seat(first["id"])
    gms, players = [screens(each) for each in WIDTHS.values()], [screens(each) for each in WIDTHS.values()]
    for screen in gms:
        screen.visit(server.gm_link)
        screen.visit(server.url + client.base)
    for screen in players:
        screen.visit(f"{server.url}/seat/{seat.token}")
    gms[0].is_live()
    gms[0].opens("Fight")
    gms[0].sends("Start a fight")
    for who, pair in (("gm", gms), ("player", players)):
        for screen in pair:
            expect(screen["#turn"]).to_contain_text("Round 1")
            look(screen, f"{system}-{who}", re.compile("."))
    look_at_panel(gms[0], f"{system}-sheet", re.compile(first["name"]), first["name"], "#roster")
    players[1].tap("Sheet", role="radio")
    look(players[1], f"{system}-own-sheet", first["name"])

    client.act("reopen-build", first["id"]).raise_for_status()
    for screen in players:
        look_at_panel(screen, f"{system}-builder", "Open the builder", re.compile("."))
