"""Tests share a server and a browser's windows, which are dear to start. Each plays a campaign of its own."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.client import Client
from tests.support.screen import LAPTOP, PHONE, Screen
from tests.support.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Without these, every window draws an address bar's pop-ups that nobody sees, and every page starts a process.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,RenderDocument,BackForwardCache,PaintHolding,"
    "Translate,OptimizationHints,MediaRouter,HttpsUpgrades,AutofillServerCommunication"
)
LEAN = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={UNUSED}"]


@pytest.fixture(scope="session")
def passed_by_axe(tmp_path_factory, worker_id):
    """The kinds of element that axe has passed in this run, whichever worker showed them to it."""
    own = tmp_path_factory.getbasetemp()
    kinds = (own if worker_id == "master" else own.parent) / "passed-by-axe"
    kinds.touch()
    os.environ["AXE_PASSED"] = str(kinds)


@pytest.fixture(scope="session")
def browser(passed_by_axe):
    lightest = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (lightest, "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium.")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + LEAN)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, installed):
    folder = tmp_path_factory.mktemp("shared")
    with Server(folder, copying=installed, lan=True) as running:
        yield running


@pytest.fixture
def server(request):
    if request.node.get_closest_marker("own_server"):
        return request.getfixturevalue("server")
    shared = request.getfixturevalue("shared_server")
    shared.load_dice()
    shared.plug_in(wlan0="10.0.0.7")
    return shared


@pytest.fixture(scope="session")
def idle_screens():
    return []


@pytest.fixture
def screens(browser, idle_screens):
    """Hands out browsers, and checks afterwards that none met a script error or reached another host.

    A `new` one has nothing in its cache, and is not used again.
    """
    lent, made = [], []

    def lend(device, new=False):
        idle = [] if new else [each for each in idle_screens if each.device == device]
        screen = idle[0] if idle else Screen(browser, device)
        if idle:
            idle_screens.remove(screen)
        (made if new else lent).append(screen)
        return screen

    yield lend
    faults = [fault for screen in lent + made for fault in screen.faults]
    hosts = {host for screen in lent + made for host in screen.hosts}
    for screen in lent + made:
        if screen in made or screen.page.is_closed():
            screen.page.context.close()
        else:
            screen.wipe()
            idle_screens.append(screen)
    assert faults == []
    assert hosts <= {"127.0.0.1", "127.0.0.2", "localhost"}


@pytest.fixture
def gm(request, server, screens):
    """The GM's laptop: at the test's `demo` if it has one, or else in the lobby."""
    screen = screens(LAPTOP)
    if "demo" in request.fixturenames:
        screen.page.request.get(server.gm_link, max_redirects=0)
        screen.visit(server.url + request.getfixturevalue("demo").base)
        screen.is_live()
    else:
        screen.visit(server.gm_link)
    return screen


@pytest.fixture
def system():
    return "x07"


@pytest.fixture
def demo(server, system):
    """A new copy of the system's demo, and the GM's hand in it, for what a test need not do by tapping."""
    client = Client(server.url)
    client.http.get(server.gm_link)
    return client.at(client.post(f"/new/{system}", name="Tonight", demo="on", key=os.urandom(8).hex()))


@pytest.fixture
def join_link(request, server):
    """Reads the join link of the GM's campaign. It names a LAN address, so only its path is used."""

    def read():
        if "demo" in request.fixturenames:
            return server.url + request.getfixturevalue("demo").join_path()
        gm = request.getfixturevalue("gm")
        gm.goes_to("Invite")
        path = urlsplit(gm["#join-link"].get_attribute("href")).path
        gm.tap("Close")
        return server.url + path

    return read


@pytest.fixture
def player(request, server, screens, join_link):
    """Seats a player at the GM's campaign."""

    def seat(name, device=PHONE, new=False):
        screen = screens(device, new)
        if "demo" in request.fixturenames:
            demo = request.getfixturevalue("demo")
            ids = {each["name"]: each["id"] for each in demo.bot().get("view").json()["characters"]}
            screen.visit(f"{server.url}/seat/{demo.seat(ids[name]).token}")
        else:
            screen.visit(join_link())
            screen.touch(screen.page.get_by_role("button", name=name))
        screen.is_live()
        return screen

    return seat
