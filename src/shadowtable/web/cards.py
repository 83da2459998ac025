"""An entry of the log as a card, which leads with what came of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from shadowtable.campaign.chronicle import Event, Handed, Heading
from shadowtable.campaign.faces import Face
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.log import Card, Entry
from shadowtable.campaign.summing import summed_up
from shadowtable.campaign.talk import Remark
from shadowtable.engine.actions.scene import NO_DAMAGE, Line, Tone
from shadowtable.engine.model.seats import EVERYONE, Seat
from shadowtable.web.templating import macros, render

MANY_LINES = 8


class Lead(NamedTuple):
    """What befell one character."""

    face: Face | None
    verdict: str
    tone: str = "plain"
    sequel: str = ""  # "Down", or a glitch.
    name: str = ""


def log_part(told: Event | Heading, faces: Mapping[str, Face], seat: Seat, correctable: bool = False) -> Markup:
    if isinstance(told, Heard):
        return log_entry(told.entry, told.undone, faces, correctable)
    if isinstance(told, Remark):
        return _remark(told, faces.get(told.speaker), told.speaker == (seat.character or ""))
    if isinstance(told, Handed):
        face = faces.get(told.audience)
        to = "everyone" if told.audience == EVERYONE else face.name if face else "someone who has left"
        return _handed(told._replace(text=told.text[:700]), to if seat.gm else "")
    return _heading(told)


def verdict(entry: Entry, faces: Mapping[str, Face]) -> str:
    """For the TV. Empty if nothing came of it."""
    return _verdict(entry, tuple(map(faces.get, entry.subjects)))


def log_entry(entry: Entry, undone: bool, faces: Mapping[str, Face], correctable: bool = False) -> Markup:
    return _drawn(entry, undone, correctable, tuple(map(faces.get, entry.subjects)))


@lru_cache(maxsize=4096)
def _drawn(entry: Entry, undone: bool, correctable: bool, seen: tuple[Face | None, ...]) -> Markup:
    faces, told = _faces(entry, seen), _told(entry)
    return render(
        "entry.html",
        entry=entry,
        undone=undone,
        correctable=correctable,
        face=faces.get(entry.by),
        leads=_leads(entry, told, faces),
        told=told,
        EVERYONE=EVERYONE,
    )


@lru_cache(maxsize=256)
def _verdict(entry: Entry, seen: tuple[Face | None, ...]) -> str:
    faces = _faces(entry, seen)
    found = leads(entry, faces)
    return render("tv/verdict.html", entry=entry, face=faces.get(entry.by), leads=found) if found else ""


@lru_cache(maxsize=2048)
def _remark(remark: Remark, face: Face | None, own: bool) -> Markup:
    return Markup(macros("chronicle.html").remark(remark, face, own))


@lru_cache(maxsize=512)
def _handed(handed: Handed, to: str) -> Markup:
    return Markup(macros("chronicle.html").handed(handed, to))


@lru_cache(maxsize=512)
def _heading(heading: Heading) -> Markup:
    return Markup(macros("chronicle.html").heading(heading))


def _faces(entry: Entry, seen: tuple[Face | None, ...]) -> dict[str, Face]:
    return {key: face for key, face in zip(entry.subjects, seen, strict=True) if face}


def _told(entry: Entry) -> Sequence[Line]:
    return summed_up(entry.lines) if len(entry.lines) > MANY_LINES else entry.lines


def leads(entry: Entry, faces: Mapping[str, Face]) -> list[Lead]:
    return _leads(entry, _told(entry), faces)


def _leads(entry: Entry, told: Sequence[Line], faces: Mapping[str, Face]) -> list[Lead]:
    """The lines' verdicts, or else the rolls' own: a test's, or each one's in a group test."""
    befell: dict[str, list[Line]] = {}
    for line in told:
        if line.verdict:
            befell.setdefault(line.about[-1] if line.about else "", []).append(line)
    if befell:
        # Of one who has left there is no name, so a verdict stands only where the title says whose it is.
        is_clear = len(befell) == 1 and entry.by
        whose = (key for key in befell if key in faces or not key or is_clear)
        return [_verdicts(faces.get(key), *befell[key]) for key in whose]
    if len(entry.cards) > 1 and entry.lines and len({each.title for each in entry.cards}) > 1:
        return []
    firsts = {card.who or card.name: card for card in reversed(entry.cards)}
    return [_result(card, faces.get(card.who)) for card in entry.cards if card is firsts[card.who or card.name]]


def _verdicts(face: Face | None, *lines: Line) -> Lead:
    hurt = any(each.tone in (Tone.PHYSICAL, Tone.STUN) for each in lines if each.verdict != NO_DAMAGE)
    first, *later = (each for each in lines if not (hurt and each.verdict == NO_DAMAGE))
    sequel = " · ".join(dict.fromkeys(each.verdict for each in later if each.verdict != first.verdict))
    return Lead(face, first.verdict, first.tone, sequel, face.name if face else "")


def _result(card: Card, face: Face | None) -> Lead:
    result = card.verdict or card.score
    return Lead(face, result[:1].upper() + result[1:], sequel=card.remark, name=card.name)
