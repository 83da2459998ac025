"""An entry of the log as a card, which leads with what came of it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from shadowtable.campaign.faces import Face
from shadowtable.campaign.log import Card, Entry
from shadowtable.engine.actions.scene import Line
from shadowtable.web.templating import render


class Lead(NamedTuple):
    """What befell one character."""

    face: Face | None
    verdict: str
    tone: str = "plain"
    sequel: str = ""  # "Down", or a glitch.
    name: str = ""


def log_entry(entry: Entry, undone: bool, faces: Mapping[str, Face], correctable: bool = False) -> Markup:
    return _drawn(entry, undone, correctable, tuple(map(faces.get, entry.subjects)))


@lru_cache(maxsize=4096)
def _drawn(entry: Entry, undone: bool, correctable: bool, seen: tuple[Face | None, ...]) -> Markup:
    faces = {key: face for key, face in zip(entry.subjects, seen, strict=True) if face}
    return render(
        "entry.html",
        entry=entry,
        undone=undone,
        correctable=correctable,
        face=faces.get(entry.by),
        leads=_leads(entry, faces),
    )


def _leads(entry: Entry, faces: Mapping[str, Face]) -> list[Lead]:
    """The lines' verdicts, or else the rolls' own: a test's, or each one's in a group test."""
    befell: dict[str, list[Line]] = {}
    for line in entry.lines:
        if line.verdict:
            befell.setdefault(line.about[-1] if line.about else "", []).append(line)
    if befell:
        return [_verdicts(faces.get(key), *lines) for key, lines in befell.items()]
    if len(entry.cards) > 1 and entry.lines and len({each.title for each in entry.cards}) > 1:
        return []
    firsts = {card.who or card.name: card for card in reversed(entry.cards)}
    return [_result(card, faces.get(card.who)) for card in entry.cards if card is firsts[card.who or card.name]]


def _verdicts(face: Face | None, first: Line, *later: Line) -> Lead:
    sequel = " · ".join(each.verdict for each in later)
    return Lead(face, first.verdict, first.tone, sequel, face.name if face else "")


def _result(card: Card, face: Face | None) -> Lead:
    result = card.verdict or card.score
    return Lead(face, result[:1].upper() + result[1:], sequel=card.remark, name=card.name)
