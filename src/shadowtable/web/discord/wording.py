"""Verdicts and handouts in Discord's Markdown, in which nobody's own text is markup."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from textwrap import wrap

from shadowtable.campaign.faces import Face
from shadowtable.campaign.log import Entry
from shadowtable.web.cards import Lead, leads

LONGEST = 2000
FOR_GOOD = "Showing this also posts it in Discord. It stays there, even if you take it back."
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
    if not (found := [each for each in leads(entry, faces) if each.verdict]):
        return ""
    title, rolled = entry.title, {card.title for card in entry.cards}
    if len(found) > 1 == len(rolled) and not any(line.verdict for line in entry.lines):
        title += "".join(f": {each}" for each in rolled if each not in title)  # Such as initiative.
    lines = (_told(each, named=len(found) > 1 or each.name not in title) for each in found)
    return "\n".join([escaped(title), *lines])


def _told(lead: Lead, *, named: bool) -> str:
    whose = f"{escaped(lead.name)}: " if named and lead.name else ""
    return f"> {whose}**{escaped(lead.verdict)}** {escaped(lead.sequel)}".rstrip()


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
