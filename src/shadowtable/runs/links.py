"""Links between notes and to pictures, in both of the ways in which Markdown writes them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import unquote

from shadowtable.runs.names import name_for_a_file, name_key
from shadowtable.runs.secrets import CODE

_WIKI = r"\[\[(?P<wiki>(?:(?!\]\]|\[\[)[^\n])+\]?)\]\]"
_PLAIN = r"\[(?P<label>[^\[\]\n]*)\]\((?P<address>(?:[^()\n]|\([^()\n]*\))*)\)"
LINK = re.compile(rf"(?P<embeds>!?)(?:{_WIKI}|{_PLAIN})")
_OUTSIDE_CODE = re.compile(f"{CODE}|(?P<link>{LINK.pattern})")
_REMOTE = re.compile(r"[a-z][\w+.-]*://|//|(?:mailto|data|tel|javascript):", re.IGNORECASE)
_HOVER = re.compile(r"""\s("[^"]*"|'[^']*')$""")


@dataclass(frozen=True)
class Link:
    target: str  # Without a heading in it. Empty for one within the note.
    alias: str = ""
    embeds: bool = False
    heading: str = ""
    remote: bool = False

    @classmethod
    def of(cls, found: re.Match[str]) -> "Link":
        if found["wiki"] is not None:
            target, _, alias = found["wiki"].replace("\\|", "|").partition("|")
        else:
            address, alias = _HOVER.sub("", found["address"].strip()).strip().strip("<>"), found["label"]
            if _REMOTE.match(address):
                return cls(address, alias, bool(found["embeds"]), remote=True)
            target = unquote(address)
        target, _, heading = target.partition("#")
        return cls(target.strip(), alias.strip(), bool(found["embeds"]), heading)

    @property
    def path(self) -> str:
        return re.sub(r"\.(md|markdown)$", "", self.target.replace("\\", "/"), flags=re.IGNORECASE)

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def label(self) -> str:
        return self.alias or self.name or self.heading

    @property
    def keys(self) -> tuple[str, str]:
        """A slash may be part of a title, or stand between folders."""
        return name_key(self.path), name_key(self.name)

    def to(self, name: str, alias: str = "") -> str:
        """Written anew. The bar is escaped by whoever puts it in a table."""
        heading, alias = self.heading and f"#{self.heading}", self.alias or alias
        return f"{'!' * self.embeds}[[{name}{heading}{alias and f'|{alias}'}]]"


def link_to(title: str) -> str:
    name = name_for_a_file(title)
    return f"[[{name}]]"


def links_in(text: str) -> Iterator[Link]:
    return (Link.of(each) for each in _OUTSIDE_CODE.finditer(text) if each["link"])


def relinked(text: str, rewrite: Callable[[Link], str | None]) -> str:
    """`rewrite` gives what takes a link's place, or None to leave it."""

    def replacement(found: re.Match[str]) -> str:
        link = Link.of(found) if found["link"] else None
        written = rewrite(link) if link and not link.remote else None
        if written is None:
            return found[0]
        in_a_table = text.startswith("|", text.rfind("\n", 0, found.start()) + 1)
        return written.replace("|", "\\|") if in_a_table else written

    return _OUTSIDE_CODE.sub(replacement, text)


def with_bars_escaped(text: str) -> str:
    """Or a table would take the bar before an alias for the end of a cell."""
    return _OUTSIDE_CODE.sub(lambda each: re.sub(r"\\?\|", r"\\|", each[0]) if each["wiki"] else each[0], text)


class Target(NamedTuple):
    key: str
    kind: str  # A note's, or `PICTURE`.
    run: str
    name: str
    aliases: Iterable[str] = ()


PICTURE = "picture"


class Index:
    """What links lead to. A name in the same run comes first, and a title before an alias."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self.targets = list(targets)
        self._named: dict[tuple[str | None, str], Target] = {}
        aliases = ((alias, each) for each in self.targets for alias in each.aliases)
        for name, target in (*((each.name, each) for each in self.targets), *aliases):
            key = name_key(name)
            self._named.setdefault((target.run, key), target)
            self._named.setdefault((None, key), target)

    def find(self, link: Link, run: str) -> Target | None:
        if link.remote or not link.target:
            return None
        found = (self._named.get((where, key)) for where in (run, None) for key in link.keys)
        return next(filter(None, found), None)

    def picture(self, link: Link, run: str) -> str | None:
        target = self.find(link, run)
        return target.key if target and target.kind == PICTURE else None
