"""One person's browser, which counts their taps."""

import os
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.inspection import check_layout, check_with_axe

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# Playwright's own waits back off to a second, which over a thousand taps is minutes.
UNTIL = """async (selector) => {
  for (const end = Date.now() + 15_000; !document.querySelector(selector); ) {
    if (Date.now() > end) throw new Error(`Nothing came to match ${selector}`);
    await new Promise((done) => setTimeout(done, 20));
  }
}"""


class Screen:
    def __init__(self, browser, device):
        self.page = browser.new_context(**device, color_scheme="dark", reduced_motion="reduce").new_page()
        self.page.set_default_timeout(15_000)
        self.device, self._sent = device, False
        self.taps, self.faults, self.hosts, self.pushes = 0, [], set(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: self.pushes.append(text))
        )

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def wipe(self):
        """Ready it for the next test, which is far cheaper than a new one."""
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.goto("about:blank")
        self.page.context.set_offline(False)
        self.page.context.clear_cookies()
        self.page.set_viewport_size(self.device["viewport"])
        self.page.emulate_media(color_scheme="dark")
        self.taps, self.faults, self.hosts, self.pushes = 0, [], set(), []

    @contextmanager
    def within(self, budget):
        before = self.taps
        yield
        assert self.taps - before <= budget

    def visit(self, url):
        self.taps += 1
        self.page.goto(url)

    def is_live(self):
        # Any expectation but a count describes the whole element each time that it is not met yet.
        expect(self["body[data-link=live]"]).to_have_count(1, timeout=20_000)

    def is_ready(self):
        """Wait out the guard against a double tap."""
        if self._sent:
            self._sent = False
            self.page.evaluate(UNTIL, "body:not(.sending)")

    def front(self, where=None):
        """The part of the page that is being used: the panel if it is open."""
        return self[where or "dialog[open], body:not(:has(> dialog[open]))"]

    def tap(self, name, where=None, role="button"):
        self.touch(self._control(name, where, role))

    def touch(self, element):
        self.is_ready()
        self.taps += 1
        element.click()

    def opens(self, name, where=None, role="button"):
        """Tap a button that shows a panel, and wait for it."""
        self.tap(name, where, role)
        self.shows_a_panel()

    def shows_a_panel(self):
        self.page.evaluate(UNTIL, "dialog[open] :is(h2, [data-focus]):focus")

    def goes_to(self, place):
        """Open a panel from the GM's rail."""
        self.opens(place, ".rail", "link")

    def moves(self, name):
        """Open one of the turn's likely moves, whose button may give its pool too."""
        self.opens(re.compile(f"^{re.escape(name)}"), "#turn")

    def finds(self, action):
        """Open an action from the whole list: a player's own, or the GM's."""
        if "/gm/" in self.page.url:
            self.goes_to("Set-up")
        else:
            self.opens("All actions", "#turn")
        self.opens(action)

    def tab(self, name):
        self.touch(self[f"#tab-{name.lower()}"])

    def sends(self, name, where=None):
        """Tap a button that sends a command, and wait for the answer."""
        self._send(self._control(name, where, "button"))

    def submits(self):
        """Tap the form's primary button, which keeps whatever is rolled."""
        self._send(self["dialog[open] .form-footer .primary"])

    def throws(self, title=""):
        """Answer a prompt with its one tap, such as "Dodge with 7 dice"."""
        self._send(self[".prompt .throw"].filter(has_text=title).first)

    def marks(self, name, track, box):
        """Point at a row's bars in the GM's roster, which counts as a tap, and tap a box."""
        self.taps += 1
        self[f"{self.row(name)} .wounds"].hover()
        self.sends(str(box), f"{self.row(name)} [data-track={track}]")
        self.page.mouse.move(0, 0)

    def pick(self, label, field=None):
        """Tick a chip or a switch in the panel, or choose from a list."""
        within = self[f"dialog #field-{field}" if field else "dialog"]
        with self._redrawn():
            if field and within.evaluate("element => element.tagName") == "SELECT":
                option = within.locator("option").filter(has_text=_whole(label)).first
                within.select_option(option.get_attribute("value"))
            else:
                within.get_by_label(label, exact=isinstance(label, str)).click()

    def type(self, field, text):
        with self._redrawn():
            self[f"dialog #field-{field}"].fill(str(text))

    def write(self, label, text):
        """Type into a field of the page itself, which is not drawn again."""
        self.is_ready()
        self.taps += 1
        self.page.get_by_label(label, exact=True).fill(str(text))

    def unfold(self, heading, where=None):
        self.touch(self.front(where).locator("summary", has_text=heading).first)

    def row(self, name):
        return f".figure:has(strong:text-is('{name}'))"

    def token(self, name):
        """Someone on the GM's stage: a token, or between fights a runner's card."""
        return f":is(.token, .member):has(.who .name:text-is('{name}'))"

    def boxes(self, name, track):
        """The marked boxes in a row of the GM's roster."""
        return self[f"{self.row(name)} [data-track={track}] [aria-pressed=true]"]

    def shot(self, name):
        """Check that the page fits, can be tapped and passes axe. Save a picture if SCREENSHOTS is set."""
        self.is_ready()
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")
        check_with_axe(self.page, name)
        check_layout(self.page, name)

    def _control(self, name, where, role):
        return self.front(where).get_by_role(role, name=name, exact=isinstance(name, str)).first

    def _send(self, button):
        self.is_ready()
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            self.touch(button)
        assert answer.value.ok, answer.value.text()
        self._sent = True

    @contextmanager
    def _redrawn(self):
        self.is_ready()
        self.taps += 1
        with self.page.expect_event("requestfinished", lambda request: "v." in request.url):
            yield
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def _whole(label):
    """A list may add a remark in brackets, such as an opponent's grade."""
    return re.compile(rf"^{re.escape(label)}( \(.*\))?$") if isinstance(label, str) else label
