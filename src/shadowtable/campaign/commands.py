"""What a seat can send."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from shadowtable.engine.actions.action import Action
from shadowtable.errors import InputError

Key = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=4000)]
Throw = Literal["roll", "keep", "hand"]
"""Roll and leave it open for a boost, roll and keep it, or use real dice."""


class _Command(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Act(_Command):
    do: Literal["act"] = "act"
    action: Key
    actor: Key = ""
    values: Annotated[dict[Key, Text], Field(max_length=300)] = {}
    throw: Throw = "roll"


class Reply(_Command):
    """Answers a prompt. With "hand", either `count` or `faces` is filled in."""

    do: Literal["reply"] = "reply"
    waiting: Key
    prompt: Key
    how: Throw | Literal["choose", "boost"]
    option: Key = ""
    count: Key = ""
    faces: Text = ""


class RollAll(_Command):
    """The GM gives a waiting action its usual answers, as far as they take it."""

    do: Literal["roll-all"] = "roll-all"
    waiting: Key
    but: Text = ""  # The ids of the players who answer for themselves, joined with commas.


class Amend(_Command):
    """The GM sets what a roll came to, in an action that is still waiting."""

    do: Literal["amend"] = "amend"
    waiting: Key
    card: Key
    count: int


class Correct(_Command):
    """The GM sets what a roll came to, in a log entry. Either `count` or `faces` is filled in."""

    do: Literal["correct"] = "correct"
    entry: Key
    card: Key
    count: int | Key = ""
    faces: Text = ""


class Cancel(_Command):
    do: Literal["cancel"] = "cancel"
    waiting: Key


class Undo(_Command):
    """`deed` is the one that the button named, so that nothing else is taken back by accident."""

    do: Literal["undo"] = "undo"
    deed: Key


class Redo(_Command):
    """Brings back what the seat undid last. With `deed`, only if that is the undo that the button named."""

    do: Literal["redo"] = "redo"
    deed: Key = ""


class Say(_Command):
    """What was typed in a page's box. It turns out to be a roll, or talk."""

    do: Literal["say"] = "say"
    text: str
    to: Key = ""
    secret: Key = ""


@dataclass(frozen=True)
class Prepared:
    """An action that the server has made from a file. It asks nothing, and no seat can send it as JSON."""

    action: Action
    filed: tuple[str, ...] = ()  # See `Record`.
    binned: tuple[str, ...] = ()


Command = Act | Reply | RollAll | Amend | Correct | Cancel | Undo | Redo | Prepared
Sent = Annotated[Act | Reply | RollAll | Amend | Correct | Cancel | Undo | Redo, Field(discriminator="do")]
_FROM_A_PAGE: TypeAdapter[Command | Say] = TypeAdapter(
    Annotated[Act | Reply | RollAll | Amend | Correct | Cancel | Undo | Redo | Say, Field(discriminator="do")]
)


def read_command(text: bytes) -> Command | Say:
    with _in_plain_words():
        return _FROM_A_PAGE.validate_json(text)


def read_act(action: str, actor: str, values: dict[str, str]) -> Act:
    with _in_plain_words():
        return Act(action=action, actor=actor, values=values)


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))[:100] or "the command"
        raise InputError(f"Cannot read {where}: {first['msg'][:200]}.") from None
