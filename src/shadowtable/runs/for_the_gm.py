"""A note as the GM reads it, with the passages of it that can be shown."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from html import escape
from math import inf
from typing import Any, Protocol

from markdown_it.token import Token

from shadowtable.errors import StaleError
from shadowtable.runs.chips import Chip, Does, read_chip
from shadowtable.runs.links import Link, links_in, with_bars_escaped
from shadowtable.runs.markdown import Callout, parser
from shadowtable.runs.secrets import Sifted

_LEGWORK = re.compile(r"(net )?(hits?|success(es)?|dc|check)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Passage:
    """A quote, a picture or a legwork table. It holds only what is public."""

    text: str = ""
    rows: tuple[tuple[int, str], ...] = ()  # Of a legwork table: the hits that each takes, and what it tells.
    test: str = ""  # The last one that the note names before the table's first row.

    @property
    def key(self) -> str:
        """It changes with the passage, so that a stale page never shows what the GM has not read."""
        return sha256(repr(self).encode()).hexdigest()[:12]

    def earned(self, hits: int) -> str:
        return "\n".join(f"- {told}" for needed, told in self.rows if needed <= hits)


class Dress(Protocol):
    """The HTML of whatever does something. A passage is None where there is nothing to show."""

    def link(self, link: Link, passage: Passage | None) -> str: ...
    def chip(self, chip: Chip) -> str: ...
    def callout(self, callout: Callout, passage: Passage | None) -> str: ...
    def legwork(self, passage: Passage) -> str: ...
    def comment(self, text: str) -> str: ...


class Reading:
    def __init__(self, source: str) -> None:
        self._sifted = Sifted(with_bars_escaped(source))
        self._tokens = _MARKDOWN.parse(self._sifted.text)
        self.passages = {each.key: each for each in self._mark_passages()}

    def html(self, dress: Dress, *, in_passages: bool = True) -> str:
        tokens = list(_with_comments(self._tokens, deque(self._sifted.comments())))
        env = {"dress": dress, "in_passages": in_passages}
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))

    def passage(self, key: str) -> Passage:
        if key not in self.passages:
            raise StaleError("That passage has changed since this page was drawn. Look at it again.")
        return self.passages[key]

    @cached_property
    def _public_links(self) -> set[Link]:
        return set(links_in(self._sifted.public()))

    def _mark_passages(self) -> Iterator[Passage]:
        test = ""
        for at, token in enumerate(self._tokens):
            for each in (token, *(token.children or ())):
                if each.type == "code_inline" and (chip := read_chip(each.content)) and chip.does is Does.TEST:
                    test = chip.name
                if passage := self._passage(each, at, test):
                    each.meta["passage"] = passage
                    yield passage

    def _passage(self, token: Token, at: int, test: str) -> Passage | None:
        if token.type == "blockquote_open" and token.map and not token.meta["callout"].secret:
            text = self._sifted.public(*token.map)
            return Passage(text) if text.strip("> \t\n") else None
        if token.type == "table_open" and _LEGWORK.match(self._tokens[at + 4].content.strip("*_")):
            rows = tuple(self._rows(at))
            return Passage(rows=rows, test=test) if rows else None
        if (link := token.meta.get("link")) and link.embeds and link in self._public_links:
            return Passage(f"![[{link.target}]]")
        return None

    def _rows(self, at: int) -> Iterator[tuple[int, str]]:
        cells: list[str] = []
        lines = [0, 0]
        while (token := self._tokens[at := at + 1]).type != "table_close":
            if token.type == "tr_open":
                cells, lines = [], token.map or [0, 0]
            elif token.type == "inline":
                cells.append(token.content)
            elif token.type == "tr_close" and (needed := re.search(r"\d{1,4}", cells[0])):
                public = self._sifted.public(*lines).strip()
                if public and any(cells[1:]):
                    yield int(needed[0]), " · ".join(filter(None, cells[1:]))


def _with_comments(tokens: Sequence[Token], comments: deque[tuple[int, str]]) -> Iterator[Token]:
    """They are put back after parsing, so that none can get into a passage: each at the end of its line."""

    def before(line: float) -> Iterator[Token]:
        while comments and comments[0][0] < line:
            yield Token("text", "", 0, content=" ")
            yield Token("comment", "", 0, content=comments.popleft()[1])

    def apart(line: float) -> Iterator[Token]:
        if found := list(before(line)):
            yield from (Token("paragraph_open", "p", 1), *found, Token("paragraph_close", "p", -1))

    for at, token in enumerate(tokens):
        # In a table, that is its row's last cell.
        if token.type == "inline" and token.map and not _cell_follows(tokens[at + 2 : at + 3]):
            line, children = token.map[0], list[Token]()
            for child in token.children or ():
                if child.type in ("softbreak", "hardbreak"):
                    children += before(line := line + 1)
                children.append(child)
            yield token.copy(children=[*children, *before(token.map[1])])
            continue
        if token.map and token.level == 0:
            yield from apart(token.map[0])
        yield token
    yield from apart(inf)


def _cell_follows(following: Sequence[Token]) -> bool:
    return any(each.type in ("td_open", "th_open") for each in following)


def _dressed(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    token, dress = tokens[at], env["dress"]
    passage = token.meta.get("passage") if env["in_passages"] else None
    match token.type:
        case "comment":
            return str(dress.comment(token.content))
        case "our_link":
            return str(dress.link(token.meta["link"], passage))
        case "image":  # One that is given by reference.
            address = str(token.attrs["src"])
            return str(dress.link(Link(address, token.content, embeds=True, remote="//" in address), None))
        case "code_inline":
            chip = read_chip(token.content)
            return str(dress.chip(chip)) if chip else f"<code>{escape(token.content)}</code>"
        case "blockquote_open":
            return str(dress.callout(token.meta["callout"], passage))
        case "table_open":
            return f"<table>{dress.legwork(passage) if passage else ''}"
    token.attrs.pop("style", None)  # The pages' policy allows none.
    return str(renderer.renderToken(tokens, at, options, env))


_MARKDOWN = parser()
for _kind in ("our_link", "image", "code_inline", "blockquote_open", "table_open", "th_open", "td_open"):
    _MARKDOWN.add_render_rule(_kind, _dressed)
_MARKDOWN.add_render_rule("comment", _dressed)
