"""A note's links, chips and callouts, as the GM's pages draw them."""

from typing import Any

from markupsafe import Markup

from shadowtable.runs.chips import Chip, Does
from shadowtable.runs.doing import roll
from shadowtable.runs.for_the_gm import Passage, Reading
from shadowtable.runs.links import Index, Link
from shadowtable.runs.markdown import Callout
from shadowtable.runs.notes import Note
from shadowtable.web.templating import macros


def prose(note: Note, index: Index, *, in_passages: bool = True) -> Markup:
    return Markup(Reading(note.text).html(_Dress(note, index), in_passages=in_passages))


class _Dress:
    def __init__(self, note: Note, index: Index) -> None:
        self._note, self._index = note, index
        self._drawn: Any = macros("prep/prose.html")

    def link(self, link: Link, passage: Passage | None) -> str:
        return str(self._drawn.link(self._note, link, self._index.find(link, self._note.run), passage))

    def chip(self, chip: Chip) -> str:
        return str(self._drawn.chip(self._note, chip, roll(chip) if chip.does is Does.ROLL else None))

    def callout(self, callout: Callout, passage: Passage | None) -> str:
        return str(self._drawn.callout(self._note, callout, passage))

    def comment(self, text: str) -> str:
        return str(self._drawn.comment(text))

    def legwork(self, passage: Passage) -> str:
        return str(self._drawn.legwork(self._note, passage))
