"""What holds on every page: it fits, it can be tapped, and it passes axe."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def check_layout(page, name):
    measured = _ask(page, "measure")
    assert measured["wide"] == [], f"{name} scrolls sideways: {measured['wide']}"
    assert measured["zooming"] == [], f"iOS would zoom in on a field of {name}: {measured['zooming']}"
    if page.viewport_size["width"] < 500:
        assert measured["small"] == [], f"{name} has targets under 44 px: {measured['small']}"


def check_with_axe(page, name):
    passed = Path(os.environ["AXE_PASSED"])
    new = _ask(page, "findNew", passed.read_text())
    if not new["kinds"]:
        return
    if not new["loaded"]:
        page.evaluate(AXE_SCRIPT)
    objections = _ask(page, "runAxe")
    assert objections == [], f"axe objects to {name}: {objections}"
    with passed.open("a") as kinds:
        kinds.write(new["kinds"] + ",")


def _ask(page, function, given=None):
    return page.evaluate(f"(given) => {{ {SCRIPT}; return {function}(given); }}", given)
