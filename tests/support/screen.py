"""One person's browser, which counts their taps."""

import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

AXE = Axe()
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

# The smallest visible thing that can be tapped, and how far the page can scroll sideways.
# A term inside a sentence is as tall as its line, which WCAG allows.
MEASURE = """() => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const targets = root.querySelectorAll("button, a, select, summary, label.switch, input:not(.switch input)");
  const small = [...targets].filter((each) => {
    const { width, height } = each.getBoundingClientRect();
    return each.checkVisibility() && !each.matches("p .term") && Math.min(width, height) < 43.5;
  });
  const wide = [document.documentElement, root].some((each) => each.scrollWidth > each.clientWidth);
  const fields = root.querySelectorAll("select, textarea, input:not([type=radio], [type=checkbox])");
  const zooming = [...fields].filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16).length;
  return { zooming, small: small.map((each) => each.outerHTML.slice(0, 120)), wide };
}"""


class Screen:
    def __init__(self, browser, device):
        self.page = browser.new_context(**device).new_page()
        self.page.set_default_timeout(10_000)
        self.taps, self.faults, self.hosts, self.pushes = 0, [], set(), []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: self.pushes.append(text))
        )

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @contextmanager
    def within(self, budget):
        before = self.taps
        yield
        assert self.taps - before <= budget

    def visit(self, url):
        self.taps += 1
        self.page.goto(url)

    def is_live(self):
        expect(self["body"]).to_have_attribute("data-link", "live", timeout=20_000)

    def front(self, where=None):
        """The part of the page that is being used: the panel if it is open."""
        return self[where or "dialog[open], body:not(:has(dialog[open]))"]

    def tap(self, name, where=None, role="button"):
        self.taps += 1
        self.front(where).get_by_role(role, name=name, exact=isinstance(name, str)).filter(
            visible=True
        ).first.click()

    def opens(self, name, where=None):
        """Tap a button that shows a panel, and wait for it."""
        with self.page.expect_response(lambda response: response.request.resource_type == "fetch"):
            self.tap(name, where)
        expect(self["dialog[open] h2"]).to_be_focused()

    def sends(self, name, where=None):
        """Tap a button that sends a command, and wait until the page is ready for the next."""
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            self.tap(name, where)
        assert answer.value.ok, answer.value.text()
        expect(self["body.sending"]).to_have_count(0)

    def pick(self, label, field=None):
        """Tick a chip or a switch in the panel, or choose from a list."""
        self.taps += 1
        within = self[f"dialog #field-{field}" if field else "dialog"]
        with self._redrawn():
            if field and within.evaluate("element => element.tagName") == "SELECT":
                within.select_option(label=label)
            else:
                within.get_by_label(label, exact=isinstance(label, str)).click()

    def type(self, field, text):
        self.taps += 1
        with self._redrawn():
            self[f"dialog #field-{field}"].fill(str(text))

    def write(self, label, text):
        """Type into a field of the page itself, which is not drawn again."""
        self.taps += 1
        self.page.get_by_label(label, exact=True).fill(str(text))

    def unfold(self, heading):
        self.taps += 1
        self.front().locator("summary", has_text=heading).first.click()

    def row(self, name):
        return f".figure:has(strong:text-is('{name}'))"

    def boxes(self, name, track):
        """The marked boxes in a row of the GM's roster."""
        return self[f"{self.row(name)} [data-track={track}] [aria-pressed=true]"]

    def shot(self, name):
        """Check that the page fits, can be tapped and passes axe. Save a picture if SCREENSHOTS is set."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")
        findings = AXE.run(self.page).response["violations"]
        grave = (each for each in findings if each["impact"] in ("serious", "critical"))
        assert [(each["help"], node["html"][:200]) for each in grave for node in each["nodes"]] == [], name
        measured = self.page.evaluate(MEASURE)
        assert not measured["wide"], f"{name} scrolls sideways"
        assert not measured["zooming"], f"iOS would zoom in on a field of {name}"
        if self.page.viewport_size["width"] < 500:
            assert measured["small"] == []

    @contextmanager
    def _redrawn(self):
        with self.page.expect_response(lambda response: "v." in response.url) as answer:
            yield
        answer.value.finished()
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
