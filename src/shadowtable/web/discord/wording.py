"""Verdicts and handouts in Discord's Markdown, in which nobody's own text is markup."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from textwrap import wrap

from shadowtable.campaign.faces import Face
from shadowtable.campaign.log import Entry
from shadowtable.web.cards import leads

LONGEST = 2000
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]@]|^-|(?<=:)/(?=/)")
_OPENING = {"strong": "**", "em": "*", "s": "~~", "li": "\n- ", "br": "\n", "hr": "\n\n", "tr": "\n"}
_CLOSING = {"strong": "**", "em": "*", "s": "~~", "td": " · ", "th": " · "}
_CLOSING |= dict.fromkeys(("p", "pre", "ul", "ol", "table"), "\n\n")
for _heading in ("h1", "h2", "h3", "h4", "h5", "h6"):
    _OPENING[_heading], _CLOSING[_heading] = "**", "**\n"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"\s+", " ", text))


def verdict(entry: Entry, faces: Mapping[str, Face]) -> str:
    """Empty if nothing came of it."""
    lines = [
        "> "
        + " ".join(filter(None, (escaped(each.name), f"**{escaped(each.verdict)}**", escaped(each.sequel))))
        for each in leads(entry, faces)
        if each.verdict
    ]
    return "\n".join([escaped(entry.title), *lines]) if lines else ""


def handout(title: str, html: str) -> list[str]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    text = re.sub(r"( ·)? *\n *", "\n", "".join(reader.parts)).replace("- \n", "- ")
    heading = f"### {escaped(title)}\n" if title else ""
    return list(pieces(re.sub(r"\n{3,}", "\n\n", heading + text.strip()).splitlines()))


def pieces(lines: Iterable[str]) -> Iterator[str]:
    """Each fits a message."""
    piece = ""
    for line in lines:
        for part in [line] if fits(line) else wrap(line, LONGEST // 2):
            if not fits(longer := f"{piece}\n{part}".lstrip()):
                yield piece.rstrip()
                longer = part
            piece = longer
    if piece:
        yield piece.rstrip()


def cut_to_fit(lines: Iterable[str]) -> str:
    first, *rest = list(pieces(lines)) or [""]
    return first.rpartition("\n")[0] + "\n…" if rest else first


def fits(text: str) -> bool:
    """Even if an emoji counts for two."""
    return len(text.encode("utf-16-le", "replace")) // 2 <= LONGEST


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.parts.append(_OPENING.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self.parts.append(_CLOSING.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if data.strip("\n"):
            self.parts.append("\n".join(map(escaped, data.split("\n"))))
