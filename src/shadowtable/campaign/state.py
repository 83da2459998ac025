"""A campaign's state: its game, and its latest records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from shadowtable.campaign.game import Game, HouseRules
from shadowtable.campaign.outlook import Outlook
from shadowtable.campaign.patches import Document, Patch, diff, patched
from shadowtable.campaign.records import Record
from shadowtable.campaign.tidings import Tidings
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.system import System
from shadowtable.rulesets import ruleset

HISTORY = 300
"""How many records stay at hand, and so how far back undo reaches."""

Parts = dict[str, Any]
"""Of a document, by key: True for all that is there, or the parts of it."""


@dataclass(frozen=True)
class State:
    system: str
    game: Game[Any]
    document: Document  # The game as JSON, which is what patches apply to.
    outlook: Outlook = field(compare=False)
    tidings: Tidings = field(compare=False)
    history: tuple[Record, ...] = ()
    reach: int = HISTORY

    @classmethod
    def of(cls, system: str, document: Document, history: Iterable[Record] = ()) -> "State":
        game = _adapter(system).validate_python(document)
        at_hand = tuple(history)[-HISTORY:]
        return cls(system, game, document, Outlook(system, game.world), Tidings(at_hand), at_hand)

    @property
    def ruleset(self) -> System[Any, Any]:
        return ruleset(self.system)

    @property
    def world(self) -> Any:
        return self.game.world

    def known_to(self, seat: Seat) -> Outlook:
        return self.outlook.known_to(seat)

    def patches_to(self, game: Game[Any]) -> tuple[Patch, ...]:
        """What is still the same object is not written out, so a long ledger does not slow a fight."""
        old, new = self.world, game.world
        same: Parts = {
            each.name: True for each in fields(new) if getattr(old, each.name) is getattr(new, each.name)
        }
        same.setdefault("characters", _same(old.characters, new.characters))
        left_out = {"world": same, "paused": _same(self.game.paused, game.paused)}
        return tuple(diff(_without(self.document, left_out), to_document(self.system, game, left_out)))

    def refitted(self, patches: Iterable[Patch]) -> tuple[Patch, ...]:
        """For patches out of their turn, as in an undo. Each waiting action keeps its house rules."""
        own = tuple(each for each in patches if not each.follows)
        moved = State.of(self.system, patched(self.document, own))
        game = moved.game.waiting_under(lambda key: self._house_rules_of(key, moved.world.house_rules))
        return own + moved.patches_to(game)

    def _house_rules_of(self, waiting: str, otherwise: HouseRules) -> HouseRules:
        """Of an action that is waiting, or has been within the history at hand."""
        if waiting in self.game.paused:
            return self.game.house_rules_of(waiting)
        document = self.document
        for record in reversed(self.history):
            document = patched(document, map(Patch.reversed, reversed(record.patches)))
            if waiting in document["paused"]:
                return State.of(self.system, document).game.house_rules_of(waiting)
        return otherwise

    def after(self, record: Record, game: Game[Any] | None = None) -> "State":
        """`game` spares reading the patched document back, when the caller has it already."""
        document = patched(self.document, record.patches)
        # Undo and redo push nothing out for a long while, or each would shorten the reach of the next.
        history = (*self.history[1 - self.reach * (3 if record.turns_back else 1) :], record)
        game = game or _adapter(self.system).validate_python(document)
        if document["world"] is self.document.get("world"):  # No patch has touched it.
            game = replace(game, world=self.world)
        outlook = self.outlook if game.world is self.world else Outlook(self.system, game.world)
        return State(
            self.system, game, document, outlook, self.tidings.followed_by(history), history, self.reach
        )


def to_document(system: str, game: Game[Any], without: Parts | None = None) -> Document:
    document: Document = _adapter(system).dump_python(game, mode="json", exclude_defaults=True, exclude=without)
    return document


def _same(before: Mapping[str, object], after: Mapping[str, object]) -> Parts:
    return {key: True for key, each in after.items() if before.get(key) is each}


def _without(document: Document, parts: Parts) -> Document:
    kept = ((key, value) for key, value in document.items() if parts.get(key) is not True)
    return {key: _without(value, parts[key]) if key in parts else value for key, value in kept}


@cache
def _adapter(system: str) -> TypeAdapter[Game[Any]]:
    game: Any = Game
    return TypeAdapter(game[ruleset(system).world])
