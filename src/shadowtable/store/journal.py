"""The nights' recaps, and the notes that players keep for themselves. Neither is among the GM's notes."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import dropwhile, takewhile

from shadowtable.campaign import cast
from shadowtable.campaign.chronicle import Event, Night
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.engine.model.seats import EVERYONE, GM
from shadowtable.files.recap import recap
from shadowtable.runs.for_players import for_players
from shadowtable.runs.merging import Merge
from shadowtable.runs.notes import Kind, Note, checked_text
from shadowtable.store import campaigns, chronicles, notes, showings
from shadowtable.store.models import Campaign

OWNER = "the-journal"


def notebook(campaign: Campaign, character: str) -> Note:
    key = f"own-{sha256(character.encode()).hexdigest()[:20]}"
    return notes.find(campaign, key, character) or Note(
        key=key, kind=Kind.OWN, owner=character, title="My notes"
    )


def page_of(campaign: Campaign, night: Night) -> Note:
    """Until the GM writes in it, it has no text."""
    key = chronicles.RECAP + night.key
    return notes.find(campaign, key, OWNER) or Note(key=key, kind=Kind.JOURNAL, owner=OWNER, title=night.title)


def events_of(campaign: Campaign, night: Night) -> list[Event]:
    """The oldest first."""
    since = dropwhile(lambda each: each[0].number > night.number, chronicles.told(campaign, GM))
    return [event for _, event in takewhile(lambda each: each[0] == night, since)][::-1]


def write(campaign: Campaign, note: Note, base: str, text: str) -> Merge:
    """A recap's first `base` is what was drawn from the log."""
    with notes.editing(campaign):
        stored = notes.find(campaign, note.key, note.owner) or notes.add(campaign, [note.but(text=base)])[0]
        # Naming its scenes stores a recap too, with no text.
        if stored.kind is Kind.JOURNAL and not stored.data.get("edited"):
            first = checked_text(base)
            notes.change(campaign, note, lambda old: old.but(text=first).with_data(edited=True, drawn=first))
        return notes.write(campaign, note, base, text)


def redraw(campaign: Campaign, night: Night, drawn: str, named: bool) -> None:
    """What the log now gives is merged with the GM's own words, as another tab's edits would be."""
    with notes.editing(campaign):
        note = page_of(campaign, night)
        notes.add(campaign, [note])
        if note.data.get("edited"):
            notes.write(campaign, note, note.data.get("drawn", ""), drawn)
        notes.change(campaign, note, lambda old: old.with_data(drawn=drawn, named=named))


def for_the_players(campaign: Campaign) -> Iterator[tuple[Night, Event, str]]:
    """Each night with its first event, and as HTML the recap that was shown, or else what all were told."""
    world, events = campaigns.load(campaign).world, defaultdict[Night, list[Event]](list)
    for night, event in chronicles.told(campaign, ONLOOKER):
        events[night].append(event)
    recaps = showings.of(campaign).filter(audience=EVERYONE, note__startswith=chronicles.RECAP)
    shown = dict(recaps.values_list("note", "html"))
    met = cast.met(world)
    for night in sorted(events):
        html = shown.get(chronicles.RECAP + night.key)
        if html := html or for_players(recap(events[night][::-1], world.calendar, met), lambda _: None).html:
            yield night, events[night][-1], html
