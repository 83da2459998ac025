"""A night's recap in Markdown. Its words are drawn from what every player was told."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from shadowtable.campaign.chronicle import Event, Handed, game_time, scene_begun
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.log import Entry
from shadowtable.campaign.secrets import ONLOOKER, as_heard
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.engine.text import counted, listed
from shadowtable.files.transcript import escaped
from shadowtable.runs.for_players import public_title

_FALL = re.compile(r"down|dead|dies|dying|destroyed|wrecked|knocked out|unconscious|collapsed", re.IGNORECASE)
_A_MOMENT = re.compile(r"Time passes: \d+ minutes?")
MOST_LINES = 12
_NEWS = {"pass-time", "pay", "split-fee", "find-loot", "search-fallen", "take-loot", "fence-loot"}


def recap(oldest_first: Iterable[Event], calendar: int, met: Iterable[str] = (), *, named: bool = False) -> str:
    """Given the GM's log, it is divided into scenes. Unless they are `named`, their titles are comments.

    `met` names those of the cast whom players know. Each is noted where the night first shows or names them.
    """
    scenes: list[tuple[str, list[Event]]] = [("", [])]
    for event in oldest_first:
        if not isinstance(event, Heard):
            if isinstance(event, Handed) and event.audience == EVERYONE:
                scenes[-1][1].append(event)
        elif event.undone or event.record.turns_back:
            continue
        elif title := scene_begun(event.entry):
            scenes.append((title, []))
        elif ONLOOKER.hears(event.entry.audience):
            scenes[-1][1].append(event._replace(entry=as_heard(event.entry, ONLOOKER)))
        elif _action(event) == "mark" and (falls := _falls([as_heard(event.entry, ONLOOKER)])):
            # An NPC's boxes are secret, but all see one in sight go down.
            scenes[-1][1].append(event._replace(entry=replace(event.entry, title="", lines=tuple(falls))))
    parts, number, strangers, dated = [], 0, sorted(met), ""
    for title, events in scenes:
        meeting = _named(strangers, events)
        strangers = [each for each in strangers if each not in meeting]
        meetings = [f"Met: {listed(meeting)}."] if meeting else []
        if not (news := [f"- {escaped(each)}" for each in (*meetings, *_news(events))]):
            continue
        if title:
            number += 1
            public = named and escaped(public_title(title))
            parts.append(f"## {public}" if public else f"## Scene {number} %%{title.replace('%', '')} %%")
        if (time := next(filter(None, (game_time(each, calendar) for each in events)), dated)) != dated:
            parts.append(f"*{(dated := time)}*")
        parts.append("\n".join(news))
    return "".join(f"{each}\n\n" for each in parts)


def _named(names: Sequence[str], events: Sequence[Event]) -> list[str]:
    heard = [each for each in events if isinstance(each, Heard)]
    entries = (each.entry for each in heard)
    told = "\n".join(
        text
        for entry in entries
        for text in (entry.title, *(x.text for x in entry.lines), *(x.name for x in entry.cards))
    )
    # An NPC loses its stem as it first comes into sight, which a fight's start does without a word.
    patches = (patch for each in heard for patch in each.record.patches)
    seen = {each.before for each in patches if each.path[1::2] == ("characters", "stem") and not each.after}
    return [
        each
        for each in names
        if each in seen or (each in told and re.search(rf"(?<!\w){re.escape(each)}(?!\w)", told))
    ]


def _news(events: Sequence[Event]) -> Iterator[str]:
    fight: list[Entry] = []
    for event in events:
        if isinstance(event, Handed):
            words = _opening_of(event.text)
            if event.title or words:
                yield f"Shown: {event.title}." if event.title else f"“{words}”"
        elif isinstance(event, Heard):
            entry = event.entry
            fighting = bool(fight) if event.record.since else entry.round  # A correction comes out of its turn.
            if fighting:
                fight.append(entry)
            elif fight:
                yield _fight(fight, over=True)
                fight = []
            if not fighting:
                yield from (line.text for line in _falls([entry]))
            if _action(event) in _NEWS and not _A_MOMENT.fullmatch(entry.title):
                said = " ".join(line.text for line in entry.lines[:MOST_LINES])
                yield (
                    f"{entry.title}: {said}"
                    if said and ":" not in entry.title
                    else f"{entry.title}. {said}".strip()
                )
    if fight:
        yield _fight(fight, over=False)


def _opening_of(passage: str) -> str:
    """As many whole sentences as fit."""
    words = shorten(passage[:400], 160, placeholder="…")
    sentences = re.match(r".*[.!?](?= )", words)
    return sentences[0] if sentences and words.endswith("…") else words


def _action(event: Heard) -> str:
    return event.record.played[0].declaration.action if event.record.played else ""


def _fight(entries: Sequence[Entry], *, over: bool) -> str:
    rounds = max(each.round for each in entries)
    if rounds > 1 and len({each.deed for each in entries if each.round == rounds}) == 1:
        rounds -= 1  # Nothing happened in the last but its beginning.
    opening = f"A fight lasts {counted(rounds, 'round')}." if over else "A fight breaks out."
    return " ".join([opening, *([line.text for line in _falls(entries)] or ["Nobody falls."] * over)])


def _falls(entries: Iterable[Entry]) -> list[Line]:
    """The last word on each."""
    lines = (line for entry in entries for line in entry.lines if _FALL.match(line.verdict))
    return list({line.about[-1:]: line for line in lines}.values())
