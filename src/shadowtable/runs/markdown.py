"""The dialect: CommonMark with tables, and Obsidian's links and callouts. HTML in a note is just text."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from shadowtable.runs.links import LINK, Link
from shadowtable.runs.secrets import SECRET_KINDS

_CALLOUT = re.compile(r"\[!([^\]\n]+)\][+-]?[ \t]*([^\n]*)\n?")
_MARKS = re.compile(
    r"^[ \t>]*(?:\[![^\]\n]+\][+-]?|#{1,6} |[-*+] |[-:| ]{3,}$)?"  # At the start of a line.
    r"|[*`]|~~|%%|<!--|-->|(?<!\w)_++|(?<!_)_++(?!\w)",
    re.MULTILINE,
)


class Callout(NamedTuple):
    kind: str = ""  # A plain quote has none.
    title: str = ""

    @property
    def secret(self) -> bool:
        return bool(re.match(SECRET_KINDS, self.kind))

    @property
    def aloud(self) -> bool:
        return not self.kind or self.kind.startswith(("read", "aloud", "quote"))


def parser() -> MarkdownIt:
    # An indented paragraph is more often a slip than code.
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("code")
    markdown.enable(["table", "strikethrough"])
    markdown.core.ruler.after("block", "callout", _callouts)
    markdown.inline.ruler.before("link", "our_link", _link)
    return markdown


def unmarked(source: str) -> str:
    """Its words alone, secrets included. It may be a piece cut from anywhere, so it is not parsed."""
    return _MARKS.sub("", LINK.sub(lambda found: Link.of(found).label, source)).replace("|", " ")


def _callouts(state: StateCore) -> None:
    tokens = state.tokens
    for at, quote in enumerate(tokens):
        if quote.type != "blockquote_open":
            continue
        quote.meta["callout"] = Callout()
        if tokens[at + 1].type == "paragraph_open" and (head := _CALLOUT.match(tokens[at + 2].content)):
            opening, words, closing = tokens[at + 1 : at + 4]
            quote.meta["callout"] = Callout(head[1].strip().lower(), head[2].strip())
            words.content = words.content[head.end() :]
            opening.hidden = closing.hidden = not words.content


def _link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    link = Link.of(found)
    if link.remote and not link.embeds:
        return False
    if not silent:
        state.push("our_link", "", 0).meta["link"] = link
    state.pos = found.end()
    return True
