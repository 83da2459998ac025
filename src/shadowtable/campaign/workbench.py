"""The builder as one seat sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from shadowtable.campaign.commands import Act
from shadowtable.campaign.drafts import faults, pick_key
from shadowtable.campaign.finding import names_row
from shadowtable.campaign.hearing import Undoable
from shadowtable.campaign.permission import permitted
from shadowtable.campaign.preview import Preview, preview
from shadowtable.campaign.state import State
from shadowtable.campaign.views import View
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.builder import Review, Shelf
from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Button, Item

LONGEST_SHELF = 500  # A longer one is searched by the server, which sends only
PAGE = 100


@dataclass(frozen=True)
class Stock:
    """A shelf: what the character has from it, each with a button to give it up, and what is on offer."""

    title: str
    picked: Sequence[tuple[Item, Button]]
    groups: Mapping[str, Sequence[Item]]  # The offers, by heading.
    invent: Button | None
    search: str | None = None  # Of a shelf that is too long to send whole.
    unseen: int = 0

    @property
    def offered(self) -> list[Item]:
        return [item for items in self.groups.values() for item in items]


@dataclass(frozen=True)
class Workbench:
    id: str
    name: str
    steps: dict[str, str]
    step: str
    form: Preview | None
    stocks: Sequence[Stock]
    review: Review
    waived: Sequence[str]
    figures: Sequence[Item]
    undoable: Undoable | None
    in_play: bool  # They were finished once, so only what is new can be a fault.


def newest_draft(state: State, seat: Seat) -> str:
    drafts = [each for each in state.world.characters.values() if each.draft and seat.plays(each)]
    return str(max(drafts, key=lambda each: each.arrived).id) if drafts else ""


def workbench(state: State, seat: Seat, act: Act) -> Workbench:
    """`act` is the "build" action as it is being filled in."""
    permitted(state.game, state.outlook, seat, "build", act.actor)
    builder, world = state.ruleset.builder, state.known_to(seat).world
    character = world.characters[act.actor]
    steps = {step.key: step for step in builder.steps if step.applies(world, character)}
    step = steps.get(act.values.get("step", "")) or next(iter(steps.values()))
    review = builder.review(world, character)
    if character.started:
        review = replace(review, faults=faults(state.ruleset, world, character))
    return Workbench(
        character.id,
        character.name,
        {key: each.title for key, each in steps.items()},
        step.key,
        preview(state, seat, Act(action="build", actor=act.actor, values={**act.values, "step": step.key}))
        if step.edit
        else None,
        [
            _stock(state.ruleset, world, character, shelf, act.values.get("search", ""))
            for shelf in step.shelves
        ],
        review,
        () if character.started else character.waived,
        builder.figures(world, character),
        View(state, seat).undoable,
        character.started,
    )


def _stock(ruleset: System[Any, Any], world: Any, character: Any, shelf: Shelf[Any, Any], search: str) -> Stock:
    settings, table = world.settings, shelf.table
    picks = [pick for pick in ruleset.builder.picks(character) if pick.table == table]

    def picked(pick: Pick) -> tuple[Item, Button]:
        named = {"pick": pick_key(pick)}
        changeable = shelf.configure and (shelf.asks(settings.row(pick)) or pick.count > 1)
        change = Button("Change", "repick", character.id, named) if changeable else None
        remove = Button("Remove", "unpick", character.id, named, at_once=True)
        return replace(shelf.describe(world, character, pick), button=change), remove

    def offered(row: Any) -> Item:
        add = Button("Add", "pick", character.id, {"table": table, "key": row.key}, at_once=not shelf.asks(row))
        return replace(shelf.describe(world, character, Pick(table, row.key)), button=add)

    had = {pick.key for pick in picks}
    groups: dict[str, list[Item]] = {}
    rows = [
        row
        for row in getattr(settings, table).values()
        if (row.key not in had or shelf.repeats(row)) and shelf.offers(world, character, row)
    ]
    if long := len(rows) > LONGEST_SHELF:
        rows = [row for row in rows if names_row(search, row.name, row.about, shelf.group(row))]
    shown = rows[:PAGE] if long else rows
    for row in shown:
        groups.setdefault(shelf.group(row), []).append(offered(row))
    return Stock(
        shelf.name(world),
        [picked(pick) for pick in picks],
        groups,
        Button("Add your own", "invent", character.id, {"table": table}) if shelf.invent else None,
        search if long else None,
        len(rows) - len(shown),
    )
