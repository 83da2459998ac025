"""The one search box: the characters, actions and rules that a seat's words lead to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from shadowtable.campaign.roster import RosterRow
from shadowtable.campaign.views import View
from shadowtable.engine.content import reference, search
from shadowtable.engine.system.widgets import Button

MOST = 8


@dataclass(frozen=True)
class Found:
    characters: Sequence[RosterRow]
    actions: Sequence[Button]  # Each one's note says who does it.
    barred: Sequence[tuple[str, str]]  # Actions that cannot be done now, each with the reason.
    topics: Sequence[reference.Topic]


def matches(query: str, *texts: str) -> bool:
    text = " ".join(texts).casefold()
    return all(word in text for word in query.casefold().split())


def names_row(query: str, name: str, *texts: str) -> bool:
    """A row is listed with its rating or count after its name, and may be typed so."""
    return matches(query, name, *texts) or query.strip().casefold().startswith(f"{name.casefold()} ")


def find(view: View, query: str) -> Found:
    """A name among the words picks who acts: "sue heal". Otherwise it is whoever the seat's buttons act for."""
    mine = [each for each in view.figures if each.mine]
    named = [each for each in mine if any(matches(word, each.name) for word in query.split() if len(word) > 1)]
    usual = [each for each in mine if view.actor and each.id == view.actor.id]
    actors = [*usual, *(each for each in named if each not in usual)][:3]
    actions = list(_actions(view, query, actors)) or list(islice(_actions(view, query, mine), MOST))
    actions.sort(key=lambda each: not each.label.casefold().startswith(tuple(query.casefold().split())))
    barred = [
        (label, reason)
        for each in actors
        for label, reason in view.barred(each.id).items()
        if query and matches(query, label, each.name)
    ]
    characters = [each for each in mine if query and matches(query, each.name)]
    topics = search.topics(view.settings, query)
    return Found(characters[:MOST], actions[:MOST], barred[:3], topics[:MOST])


def _actions(view: View, query: str, actors: Sequence[RosterRow]) -> Iterator[Button]:
    for key, name in (("", ""), *((each.id, each.name) for each in actors)):
        # What is on a sheet can be found by name too: a skill, a weapon or a spell.
        items = (item for section in view.sheet(key) for item in section.items) if key and query else ()
        listed = [
            *((each.label, each) for group in view.menu(key).values() for each in group),
            *((item.label, item.button) for item in items if item.button),
        ]
        for label, button in listed:
            if matches(query, label, name):
                yield Button(label, button.action, button.actor, button.values, note=name)
