"""A campaign's state, and the records from which it is built."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Generic

from pydantic import TypeAdapter

from shadowtable.campaign.commands import Throw
from shadowtable.campaign.log import Entry, Prompt
from shadowtable.campaign.patches import Document, Patch, diff, patched
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.seats import GM_ONLY, Audience, Seat
from shadowtable.engine.model.world import Values, W
from shadowtable.engine.system.system import System
from shadowtable.rulesets import ruleset

HISTORY = 300
"""How many records stay at hand, and so how far back undo reaches."""


@dataclass(frozen=True)
class Declaration:
    """An action's inputs."""

    id: str
    deed: str
    action: str
    version: int
    actor: str = ""
    values: Values = field(default_factory=dict)
    seat: str | None = None
    throw: Throw = "roll"
    queued: bool = False


@dataclass(frozen=True)
class Paused(Generic[W]):
    """An action that waits for answers, with the world as it was when it was declared."""

    declaration: Declaration
    then: W
    entry: Entry
    prompts: tuple[Prompt, ...]
    answers: Mapping[str, Answer] = field(default_factory=dict)
    preamble: tuple[Line, ...] = ()

    def known_to(self, seat: Seat) -> bool:
        """What nobody was seen to start, and no player has a part in yet, is the GM's business."""
        if not (self.declaration.queued or self.entry.veiled):
            return seat.hears(self.entry.audience)
        involved = any(each.audience for each in self.entry.cards) or any(
            each.audience for each in self.prompts
        )
        return seat.hears(self.entry.audience if involved else GM_ONLY)


@dataclass(frozen=True)
class Played:
    """An action that a command started or took further, with the answers that it added."""

    declaration: Declaration
    answers: Mapping[str, Answer] = field(default_factory=dict)


@dataclass(frozen=True)
class Game(Generic[W]):
    world: W
    paused: Mapping[str, Paused[W]]


@dataclass(frozen=True)
class Record:
    """What one command did. A deed is an action with all its answers: what one undo takes back."""

    deed: str
    title: str
    patches: tuple[Patch, ...] = ()
    entries: tuple[Entry, ...] = ()
    seat: str | None = None
    opens: bool = False  # The first record of a deed that can be undone.
    audience: Audience = GM_ONLY
    dice: bool = False
    undoes: tuple[str, ...] = ()
    redoes: tuple[str, ...] = ()
    # What a correction needs to play the command again.
    id: str = ""
    played: tuple[Played, ...] = ()
    answered: tuple[str, ...] = ()  # The waiting action, and the key of its request.
    cancels: str = ""
    # Of a correction: the deed from which it played the game again, and the entries that no longer hold.
    since: str = ""
    replaces: tuple[str, ...] = ()

    @property
    def turns_back(self) -> bool:
        return bool(self.undoes or self.redoes)


_RECORD = TypeAdapter(Record)


@dataclass(frozen=True)
class State:
    system: str
    game: Game[Any]
    document: Document  # The game as JSON, which is what patches apply to.
    history: tuple[Record, ...] = ()
    reach: int = HISTORY

    @classmethod
    def of(cls, system: str, document: Document, history: Iterable[Record] = ()) -> "State":
        return cls(system, _adapter(system).validate_python(document), document, tuple(history)[-HISTORY:])

    @property
    def ruleset(self) -> System[Any, Any]:
        return ruleset(self.system)

    @property
    def world(self) -> Any:
        return self.game.world

    def patches_to(self, game: Game[Any]) -> tuple[Patch, ...]:
        """What is still the same object is not written out, so a long ledger does not slow a fight."""
        names = (each.name for each in fields(game.world))
        same = {name for name in names if getattr(self.world, name) is getattr(game.world, name)}
        world = {name: value for name, value in self.document["world"].items() if name not in same}
        return tuple(diff(self.document | {"world": world}, to_document(self.system, game, without=same)))

    def after(self, record: Record, game: Game[Any] | None = None) -> "State":
        """`game` spares reading the patched document back, when the caller has it already."""
        document = patched(self.document, record.patches)
        # Undo and redo push nothing out for a long while, or each would shorten the reach of the next.
        history = (*self.history[1 - self.reach * (3 if record.turns_back else 1) :], record)
        game = game or _adapter(self.system).validate_python(document)
        return replace(self, game=game, document=document, history=history)


def write_record(record: Record) -> str:
    return _RECORD.dump_json(record, exclude_defaults=True).decode()


def read_record(text: str | bytes) -> Record:
    return _RECORD.validate_json(text)


def to_document(system: str, game: Game[Any], without: Set[str] = frozenset()) -> Document:
    left_out = {"world": set(without)}
    document: Document = _adapter(system).dump_python(
        game, mode="json", exclude_defaults=True, exclude=left_out
    )
    return document


@cache
def _adapter(system: str) -> TypeAdapter[Game[Any]]:
    game: Any = Game
    return TypeAdapter(game[ruleset(system).world])
