"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from shadowtable.campaign.log import Card, Entry
from shadowtable.engine.model.clock import time_of_day


def markdown(name: str, oldest_first: Iterable[tuple[Entry, bool]]) -> str:
    return "\n".join(_lines(name, oldest_first)) + "\n"


def _lines(name: str, entries: Iterable[tuple[Entry, bool]]) -> Iterator[str]:
    yield f"# {_text(name)}"
    time = None
    for entry, undone in entries:
        if time != (time := time_of_day(entry.clock)):
            yield f"\n## {time}"
        yield f"\n**{_text(entry.title)}**{' (undone)' if undone else '' if entry.audience else ' (GM only)'}"
        if entry.cards or entry.lines:
            yield ""
        yield from (f"- {_text(_roll(card))}" for card in entry.cards)
        yield from (f"- {_text(line.text)}" for line in entry.lines)


def _roll(card: Card) -> str:
    faces = " ".join(str(die.face) for die in card.dice)
    count = "" if card.count is None else f"{card.unit} {card.count}"
    said = filter(None, (faces, count, card.verdict, card.remark, *card.notes))
    return f"{card.name}, {card.title}: {'; '.join(said)}"


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&!]", r"\\\g<0>", text)
