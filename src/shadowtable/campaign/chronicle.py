"""The log as a story: deeds, talk and showings in their order, divided into nights, scenes and rounds."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from shadowtable.campaign.actions.scenes import SCENE, SCENE_ENDS
from shadowtable.campaign.actions.time import NEW_NIGHT
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.log import Entry
from shadowtable.campaign.secrets import UNSEEN
from shadowtable.campaign.talk import Remark
from shadowtable.engine.model.clock import real_date, time_of_day
from shadowtable.engine.model.seats import EVERYONE


class Handed(NamedTuple):
    """A showing."""

    at: int
    title: str
    text: str
    scene: str = ""  # The key of the scene that it is from.
    audience: str = EVERYONE


class Night(NamedTuple):
    number: int
    key: str  # The id of the entry that began it.

    @property
    def title(self) -> str:
        return f"Night {self.number}"


class Heading(NamedTuple):
    kind: str  # "night", "scene", "round" or "time".
    title: str
    dates: str = ""


Event = Heard | Remark | Handed


def interleaved(*newest_first: Iterable[Event]) -> Iterator[Event]:
    return merge(*newest_first, key=attrgetter("at"), reverse=True)


def by_night(newest_first: Iterable[Event], nights: Sequence[Night]) -> Iterator[tuple[Night, Event]]:
    left = list(nights)
    for event in newest_first:
        yield left[-1], event
        if isinstance(event, Heard) and event.entry.id == left[-1].key:
            left.pop()


def scene_begun(entry: Entry) -> str:
    """Its title, which is the GM's alone."""
    begins = not (entry.audience or entry.by or entry.corrects) and entry.title.startswith(SCENE)
    return entry.title.removeprefix(SCENE) if begins else ""


def changes_scene(entry: Entry) -> bool:
    ends = entry.title.partition(":")[0] == SCENE_ENDS
    return bool(scene_begun(entry)) or (ends and not (entry.audience or entry.corrects))


def game_time(event: Event, calendar: int) -> str:
    """What happened before the GM first set a date goes by today's `calendar`."""
    if isinstance(event, Handed):
        return ""
    told = event.entry if isinstance(event, Heard) else event
    return time_of_day(told.clock, told.calendar or calendar)


def dates(event: Event, calendar: int) -> str:
    played = real_date(event.at)
    return " · ".join(filter(None, [game_time(event, calendar), played and f"played {played}"]))


def divided(oldest_first: Iterable[Event], calendar: int) -> Iterator[Event | Heading]:
    """For the latest of the log, whose nights are not counted."""
    last_round = 0
    for event in oldest_first:
        if isinstance(event, Heard) and not event.undone and not event.record.turns_back:
            entry = event.entry
            if entry.title == NEW_NIGHT:
                yield Heading("night", "Game night", dates(event, calendar))
            elif title := scene_begun(entry):
                yield Heading("scene", title, game_time(event, calendar))
            if entry.round != last_round and not event.record.since and (last_round := entry.round):
                yield Heading("round", f"Round {last_round}")
        yield event


def dated(oldest_first: Sequence[tuple[Night, Event]], calendar: int, gm: bool) -> Iterator[Event | Heading]:
    """For the whole log. Players learn of a scene only when they are shown something of it."""
    nights = (night for night, _ in oldest_first)
    tonight, scene, time, day = None, "", "", ""
    headings: list[Heading] = []
    for each in divided((event for _, event in oldest_first), calendar):
        if isinstance(each, Heading):
            headings += [each] * (each.kind != "night")
            continue
        now, today = game_time(each, calendar) or time, real_date(each.at)
        if isinstance(each, Handed) and not gm and each.scene not in ("", scene):
            scene = each.scene
            headings.append(Heading("scene", "A new scene", now))
        if tonight != (tonight := next(nights)):
            yield Heading("night", tonight.title, dates(each, calendar))
        elif today != day:
            yield Heading("time", dates(each, calendar))
        elif now != time and not any(heading.dates for heading in headings):
            yield Heading("time", now)
        yield from (*headings, each)
        time, day, headings = now, today, []


def mentions(event: Event, words: Iterable[str]) -> bool:
    """Whether every word is in what the seat was told. The words come without letter case."""
    match event:
        case Heard(entry=entry):
            rolls = (
                text for card in entry.cards for text in (card.name, card.title, card.verdict, card.remark)
            )
            said = (text for line in entry.lines for text in (line.text, line.verdict))
            texts = [entry.title.removeprefix(UNSEEN), *rolls, *said]
        case Remark():
            texts = [event.name, event.to_name, event.text]
        case Handed():
            texts = [event.title, event.text]
    text = " ".join(texts).casefold()
    return all(word in text for word in words)
