"""A campaign's whole log as one seat was told it, by night."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from textwrap import shorten

from django.db.models import Q
from django.db.models.functions import Left

from shadowtable.campaign import chronicle, hearing, undo
from shadowtable.campaign.actions.scenes import SCENE, SCENE_ENDS
from shadowtable.campaign.actions.time import NEW_NIGHT
from shadowtable.campaign.chronicle import Event, Handed, Night
from shadowtable.campaign.records import Record, read_record
from shadowtable.campaign.state import State
from shadowtable.campaign.tidings import LOG_LENGTH
from shadowtable.engine.model.seats import EVERYONE, Seat
from shadowtable.runs.for_players import plain
from shadowtable.runs.names import one_line
from shadowtable.runs.notes import Kind
from shadowtable.store import campaigns, notes, showings, talk
from shadowtable.store.models import Campaign, Command, Showing

FIRST = "first"
RECAP = "night-"  # The key of a night's recap begins so.
BLOCK = 500
# A record with one of these begins a night, or says what has become of others.
_MARKS = (f'"title":"{NEW_NIGHT}"', '"undoes":', '"redoes":', '"replaces":')


def nights(campaign: Campaign) -> list[Night]:
    """The oldest first."""
    end = campaigns.last_number(campaign) + 1
    marked = [each for at in range(0, end, BLOCK) for each in _marked(campaign.id, at, min(end, at + BLOCK))]
    standing = [record for record, undone in undo.with_fates(reversed(marked)) if not undone]
    entries = (each for record in reversed(standing) for each in record.entries)
    keys = [each.id for each in entries if each.title == NEW_NIGHT and not each.corrects]
    return [Night(number, key) for number, key in enumerate([FIRST, *keys], 1)]


def told(campaign: Campaign, seat: Seat, query: str = "") -> Iterator[tuple[Night, Event]]:
    """The newest first. With a query, only what has all its words."""
    words = one_line(query).casefold().split()[:10]
    deeds = hearing.heard(_records(campaign, words), seat)
    events = chronicle.interleaved(deeds, talk.newest_first(campaign, seat), handed(campaign, seat))
    placed = chronicle.by_night(events, nights(campaign))
    return (each for each in placed if not words or chronicle.mentions(each[1], words))


def handed(campaign: Campaign, seat: Seat) -> Iterator[Handed]:
    """The GM's log has what anyone was shown."""
    scenes = set(notes.of(campaign).filter(kind=Kind.SCENE).values_list("key", flat=True))
    rows = showings.of(campaign)
    rows = rows if seat.gm else rows.filter(audience__in=(EVERYONE, seat.character or EVERYONE))
    for each in rows.exclude(note__startswith=RECAP).iterator(50):
        at, text = int(each.at.timestamp() * 1000), plain(each.html)
        yield Handed(at, each.title, text, each.note if each.note in scenes else "", each.audience)


def lately_handed(campaign: Campaign) -> tuple[Handed, ...]:
    """For the GM's log beside the game. While no prose changes, it costs a command nothing."""
    return _lately_handed(campaign.id, showings.so_far(campaign))


@lru_cache(maxsize=128)
def _lately_handed(campaign_id: str, _so_far: object) -> tuple[Handed, ...]:
    rows = Showing.objects.filter(campaign=campaign_id).order_by("-id")[:LOG_LENGTH]
    return tuple(
        Handed(int(at.timestamp() * 1000), title, shorten(plain(html), 90, placeholder="…"), audience=audience)
        for at, title, html, audience in rows.values_list("at", "title", Left("html", 600), "audience")
    )


def scene_changed(campaign: Campaign, state: State) -> int:
    """When a scene last began or ended, or else 0."""
    world = state.world
    if not world.played:
        return 0
    return _scene_changed(reversed(state.history)) or _long_ago(campaign.id, world.staged, world.played)


def _scene_changed(newest_first: Iterable[Record]) -> int:
    standing = (record for record, undone in undo.with_fates(newest_first) if not undone)
    return next((each.at for each in standing if any(map(chronicle.changes_scene, each.entries))), 0)


@lru_cache(maxsize=128)
def _long_ago(campaign_id: str, _staged: object, _played: object) -> int:
    """For a scene that has outlasted the history that a game keeps at hand."""
    marks = (f'"title":"{SCENE}', f'"title":"{SCENE_ENDS}', *_MARKS)
    marked = Q(*(("record__contains", mark) for mark in marks), _connector=Q.OR)
    rows = Command.objects.filter(marked, campaign=campaign_id).order_by("-number")
    return _scene_changed(map(read_record, rows.values_list("record", flat=True).iterator(20)))


def _records(campaign: Campaign, words: Sequence[str]) -> Iterator[Record]:
    """Reading a record is what takes time, so one that cannot have the words is passed over."""
    stored = [json.dumps(word, ensure_ascii=False)[1:-1] for word in words]
    rows = Command.objects.filter(campaign=campaign).order_by("-number").values_list("record", "key", "at")
    for text, key, at in rows.iterator(200):
        folded = text.casefold() if words else ""
        if all(word in folded for word in stored) or any(mark in text for mark in _MARKS):
            record = read_record(text)
            # The first release kept the time in the row alone, and its backups left it out.
            yield (
                record
                if record.at or key.startswith("restored ")
                else replace(record, at=int(at.timestamp() * 1000))
            )


@lru_cache(maxsize=1024)
def _marked(campaign_id: str, first: int, end: int) -> list[Record]:
    """Commands are only ever added, so what a stretch of them holds never changes."""
    marked = Q(*(("record__contains", mark) for mark in _MARKS), _connector=Q.OR)
    rows = Command.objects.filter(marked, campaign=campaign_id, number__gte=first, number__lt=end)
    texts = rows.order_by("number").values_list("record", flat=True)
    return [replace(read_record(each), patches=(), played=()) for each in texts]
