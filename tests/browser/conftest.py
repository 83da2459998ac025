import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.screen import LAPTOP, PHONE, Screen

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium.")
    expect.set_options(timeout=10_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def screens(browser):
    """Makes browsers, and checks afterwards that none met a script error or reached another host."""
    made = []

    def make(device):
        made.append(Screen(browser, device))
        return made[-1]

    yield make
    for screen in made:
        screen.page.context.close()
    for screen in made:
        assert screen.faults == []
        assert screen.hosts <= {"127.0.0.1", "127.0.0.2", "localhost"}


@pytest.fixture
def gm(server, screens):
    screen = screens(LAPTOP)
    screen.visit(server.gm_link)
    return screen


@pytest.fixture
def join_link(server, gm):
    """Reads the join link of the GM's campaign. It names a LAN address, so only its path is used."""

    def read():
        gm.opens("Players")
        path = urlsplit(gm["#join-link"].get_attribute("href")).path
        gm.tap("Close")
        return server.url + path

    return read


@pytest.fixture
def player(screens, join_link):
    """Seats a player at the GM's campaign."""

    def seat(name, device=PHONE):
        screen = screens(device)
        screen.visit(join_link())
        screen.taps += 1
        screen.page.get_by_role("button", name=name).click()
        screen.is_live()
        return screen

    return seat
