"""What each command did. A campaign is built from its records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from shadowtable.campaign.game import Declaration
from shadowtable.campaign.log import Entry
from shadowtable.campaign.patches import Patch
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.seats import GM_ONLY, Audience


@dataclass(frozen=True)
class Played:
    """An action that a command started or took further, with the answers that it added."""

    declaration: Declaration
    answers: Mapping[str, Answer] = field(default_factory=dict)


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
    scouts: bool = False  # A player's: it opened a door, or brought someone into view.
    undoes: tuple[str, ...] = ()
    redoes: tuple[str, ...] = ()
    # What a correction needs to play the command again.
    id: str = ""
    played: tuple[Played, ...] = ()
    answered: tuple[str, ...] = ()  # The waiting action, and the keys of the requests, in order.
    cancels: str = ""
    # Of a correction: the deed from which it played the game again, and the entries that no longer hold.
    since: str = ""
    replaces: tuple[str, ...] = ()
    at: int = 0  # In milliseconds since 1970.
    # The keys of the notes that came and went with it, which an undo moves back.
    filed: tuple[str, ...] = ()
    binned: tuple[str, ...] = ()

    @property
    def turns_back(self) -> bool:
        return bool(self.undoes or self.redoes)


_RECORD = TypeAdapter(Record)


def write_record(record: Record) -> str:
    return _RECORD.dump_json(record, exclude_defaults=True).decode()


def read_record(text: str | bytes) -> Record:
    return _RECORD.validate_json(text)
