"""A note: its text, and the data that stands beside it."""

from enum import StrEnum
from secrets import token_hex
from typing import Annotated, Any, TypedDict, Unpack

from pydantic import BaseModel, ConfigDict, Field

from shadowtable.errors import InputError
from shadowtable.runs.names import MAX_TITLE, one_line

MAX_TEXT = 500_000
MAX_NOTES = 10_000
UNFILED = ""
"""In place of a run's key, for what belongs to none."""

Key = Annotated[str, Field(pattern=r"^[\w-]{1,40}$")]
KeyOrNone = Annotated[str, Field(pattern=r"^[\w-]{0,40}$")]
Title = Annotated[str, Field(max_length=MAX_TITLE, pattern=r"^[^\x00]*$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class Kind(StrEnum):
    RUN = "run"
    SCENE = "scene"  # Its opposition is the encounter that has its key.
    NOTE = "note"
    HANDOUT = "handout"
    CAST = "cast"
    JOURNAL = "journal"
    OWN = "own"  # A player's.


class _Changes(TypedDict, total=False):
    key: str
    kind: Kind
    run: str
    place: int
    title: str
    aliases: tuple[str, ...]
    text: str
    data: dict[str, Any]
    deleted: bool


class Note(BaseModel):
    model_config = ConfigDict(frozen=True)

    key: Key = Field(default_factory=lambda: token_hex(6))
    kind: Kind = Kind.NOTE
    owner: KeyOrNone = ""  # The character whose player keeps it, or else the GM.
    run: KeyOrNone = UNFILED  # A run's own note has its own key here.
    place: int = Field(default=0, ge=0, lt=2**31)  # Lists are in this order.
    title: Title
    aliases: tuple[Title, ...] = ()
    text: Text = ""
    data: dict[str, Any] = {}  # What its kind holds, such as a scene's `Contents`.
    deleted: bool = False

    def but(self, **changes: Unpack[_Changes]) -> "Note":
        return self.model_copy(update=changes)

    def with_data(self, **data: Any) -> "Note":
        return self.but(data={name: value for name, value in (self.data | data).items() if value})


def checked_title(title: str) -> str:
    title = one_line(title)
    if not 0 < len(title) <= MAX_TITLE:
        raise InputError(f"A title is 1 to {MAX_TITLE} characters long.")
    return title


def checked_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InputError(f"A note is at most {MAX_TEXT:,} characters long. Move a part of it to another.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
