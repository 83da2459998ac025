"""A note, or a passage of one, as players are shown it."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

import nh3
from markdown_it.token import Token
from markupsafe import Markup

from shadowtable.runs.chips import read_chip
from shadowtable.runs.links import LINK, Link
from shadowtable.runs.markdown import parser
from shadowtable.runs.secrets import Sifted

FindPicture = Callable[[Link], str | None]
"""Gives the key of the picture that a link names."""

_TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "ul", "ol", "li", "img"}
_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", *(f"h{level}" for level in range(1, 7))}
_ADDRESS = re.compile(r"picture/([0-9a-f]{20})")
_CALLOUT_TITLE = re.compile(r"<blockquote><p><strong>([^<]*?):?</strong></p>(?!\n)")


class Shown(NamedTuple):
    html: str
    pictures: tuple[str, ...]  # The keys of those in it.


def for_players(source: str, find_picture: FindPicture) -> Shown:
    allowed: set[str] = set()

    def without_target(found: re.Match[str]) -> str:
        link = Link.of(found)
        if not link.embeds:
            return link.alias if link.remote else link.label
        if key := find_picture(link):
            allowed.add(address := f"picture/{key}")
            return f"![]({address})"
        return ""

    # Done in the source, so that nothing slips through where the parser would see no link or no chip.
    text = LINK.sub(without_target, without_figures(Sifted(source).public()))
    html = cleaned(_MARKDOWN.render(text, {"allowed": allowed}))
    return Shown(html.strip(), tuple(re.findall(rf'<img src="{_ADDRESS.pattern}"', html)))


def plain(html: str) -> str:
    """What was shown, as one line of text."""
    return Markup(_CALLOUT_TITLE.sub(r"\1: ", html)).striptags()


def public_title(title: str) -> str:
    text = LINK.sub(lambda found: Link.of(found).label, without_figures(Sifted(title).public()))
    return " ".join(text.split())


def without_figures(text: str) -> str:
    def public(found: re.Match[str]) -> str:
        chip = read_chip(found[1])
        return chip.public if chip else found[0]

    return re.sub(r"(?<!`)`++(\s*\w+\s*:[^`]+)`+", public, text)


def cleaned(html: str) -> str:
    """With nothing that runs, leads anywhere, or loads anything but one of our pictures."""

    def ours(_tag: str, attribute: str, value: str) -> str | None:
        return value if attribute != "src" or _ADDRESS.fullmatch(value) else None

    attributes = {"*": set(), "img": {"src", "alt", "loading"}, "ol": {"start"}}
    return nh3.clean(html, tags=_TAGS, attributes=attributes, attribute_filter=ours)


def _picture(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: Any) -> str:
    link = tokens[at].meta.get("link")
    if link is None or link.target not in env["allowed"]:
        return ""
    return f'<img src="{link.target}" alt="A picture from the GM" loading="lazy">'


def _quote(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, _env: Any) -> str:
    title = tokens[at].meta["callout"].title
    return "<blockquote>" + (title and f"<p><strong>{escape(title)}</strong></p>")


_MARKDOWN = parser()
_MARKDOWN.add_render_rule("our_link", _picture)
_MARKDOWN.add_render_rule("image", _picture)
_MARKDOWN.add_render_rule("blockquote_open", _quote)
