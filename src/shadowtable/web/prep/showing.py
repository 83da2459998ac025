"""Showing something to players. The form has just what they will read, before they do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from shadowtable.campaign.log import Card
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import EVERYONE, GM, Audience
from shadowtable.errors import InputError
from shadowtable.runs.for_players import Shown, for_players, public_title
from shadowtable.runs.for_the_gm import Passage, Reading
from shadowtable.runs.names import MAX_TITLE
from shadowtable.runs.notes import Kind
from shadowtable.store import channels, notes, showings
from shadowtable.web.discord.wording import FOR_GOOD
from shadowtable.web.prep.desk import Change, Desk

MOST_HITS = 9999


def show(desk: Desk) -> None:
    """It is about a passage, or else the whole note."""
    note, ask = desk.note, desk.ask
    render = partial(for_players, find_picture=partial(notes.index(desk.campaign).picture, run=note.run))
    passage = Reading(note.text).passage(desk.about) if desk.about else Passage(note.text)
    if passage.rows:
        return _give_out(desk, passage, render)
    shown = render(passage.text)
    # Any other title is the GM's own name for it.
    usual = public_title(note.title) if note.kind is Kind.HANDOUT and not desk.about else ""
    audiences = [EVERYONE]
    if ask.one("to", "To", {"all": "Everyone", "some": "Only some"}) == "some":
        audiences = [Audience(each.id) for each in ask.characters("who", "Who", _party(desk))]
    elif channels.standing(desk.campaign.id).linked:
        ask.warn(FOR_GOOD)
    title = public_title(ask.text("title", "Its title on their phones (optional)", usual, most=MAX_TITLE))
    ask.want(shown.html, "There is nothing in it that players may read.")
    desk.previews = [("They will see", shown.html)] if shown.html else []
    desk.declare("Show to players", "Show it")
    showings.show(desk.campaign, note.key, desk.about, title, dict.fromkeys(audiences, shown))
    return None


def take_back(desk: Desk) -> None:
    desk.declare("Take it back", "Take it back")
    showings.take_back(desk.campaign, desk.number)


def _give_out(desk: Desk, table: Passage, render: Callable[[str], Shown]) -> None:
    ask, rolls, earned = desk.ask, _latest_rolls(desk, table.test), {}
    party = _party(desk)
    for who in ask.characters("who", "Who asked around", party, (each for each in party if each.name in rolls)):
        roll = rolls.get(who.name)
        label = f"{who.name} ({roll.title})" if roll else who.name
        hits = ask.number(f"hits_{who.id}", label, 0, MOST_HITS, max(0, roll.count or 0) if roll else 0)
        earned[Audience(who.id)] = shown = render(table.earned(hits) or "You learn nothing of use.")
        desk.previews.append((f"{who.name} will see", shown.html))
    ask.note("Those who have just rolled are ticked, with what they rolled.")
    desk.declare("Give out legwork", "Give it out")
    showings.show(desk.campaign, desk.key, desk.about, "Legwork", earned)


def _latest_rolls(desk: Desk, test: str) -> dict[str, Card]:
    """By who rolled. If the note names a test, only rolls of that one count."""
    standing = (entry for entry, undone in reversed(View(desk.state, GM).log) if not undone)
    return {
        card.name: card
        for entry in standing
        for card in entry.cards
        if test.casefold() in f"{entry.title} {card.title}".casefold()
    }


def _party(desk: Desk) -> list[Any]:
    party = [each for each in desk.state.world.characters.values() if each.playable]
    if not party:
        raise InputError("There are no player characters yet.")
    return sorted(party, key=lambda each: each.arrived)


CHANGES: list[Change] = [show, take_back]
