import re
from pathlib import Path

from lucide.jinja import lucide

import shadowtable
from tests.support.client import Client

NAMED = re.compile(r"""\bicon[=(]"([a-z0-9-]+)\"""")


def test_every_icon_that_the_source_names_exists():
    files = (each for each in Path(shadowtable.__file__).parent.rglob("*") if each.suffix in (".py", ".html"))
    names = {name for each in files for name in NAMED.findall(each.read_text())}
    assert len(names) > 30
    assert all("<svg" in lucide(name) for name in names)


def test_fonts_and_icons_are_served_to_anyone_and_kept_by_the_browser(server):
    stranger = Client(server.url).http
    font, icon = stranger.get("/fonts/text.woff2"), stranger.get("/icons/swords.svg")
    assert (font.content[:4], len(font.content) < 100_000, 'id="i"' in icon.text) == (b"wOF2", True, True)
    assert all("max-age" in each.headers["Cache-Control"] for each in (font, icon))
    assert stranger.get("/icons/no-such-thing.svg").status_code == 404
