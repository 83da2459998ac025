"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from shadowtable.campaign.chronicle import Event, Handed, Heading
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.log import Card
from shadowtable.campaign.talk import Remark
from shadowtable.engine.model.seats import EVERYONE

_MARKS = {"night": "## ", "scene": "### ", "round": "#### ", "time": "#### "}


def markdown(name: str, oldest_first: Iterable[Event | Heading]) -> str:
    return "\n".join([f"# {escaped(name)}", *(line for each in oldest_first for line in _lines(each))]) + "\n"


def _lines(told: Event | Heading) -> Iterator[str]:
    match told:
        case Heading(kind, title, dates):
            yield f"\n{_MARKS[kind]}{escaped(title)}" + (dates and f"\n\n*{dates}*")
        case Remark():
            whispered = "" if told.to == EVERYONE else f" whispers to {escaped(told.to_name)}"
            yield f"\n> **{escaped(told.name)}{whispered}:** {escaped(told.text)}"
        case Handed():
            private = "" if told.audience == EVERYONE else " (in private)"
            yield f"\n> **{escaped(told.title) or 'Shown'}{private}:** {escaped(told.text) or 'A picture'}"
        case Heard(entry=entry, undone=undone):
            mark = " (undone)" if undone else "" if entry.audience else " (GM only)"
            yield f"\n**{escaped(entry.title)}**{mark}"
            if entry.cards or entry.lines:
                yield ""
            yield from (f"- {escaped(_roll(card))}" for card in entry.cards)
            yield from (f"- {escaped(line.text)}" for line in entry.lines)


def _roll(card: Card) -> str:
    faces = " ".join(str(die.face) for die in card.dice)
    count = "" if card.count is None else f"{card.unit} {card.count}"
    said = filter(None, (faces, count, card.verdict, card.remark, *card.notes))
    return f"{card.name}, {card.title}: {'; '.join(said)}"


def escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~&!%]", r"\\\g<0>", text)
