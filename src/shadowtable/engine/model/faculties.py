"""What a character's state forbids. Offered actions, prompts and the server's check all go by this."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple


class Faculty(Flag):
    """What an action or an answer takes of a character."""

    NONE = 0  # The sheet's paperwork, which even the dead can do.
    LIFE = auto()
    MIND = auto()  # Being awake, wherever the mind is.
    BODY = auto()  # Command of their own body.
    DEFENCE = auto()  # Getting their body out of harm's way.
    MAGIC = auto()
    MATRIX = auto()
    MOVEMENT = auto()  # Getting about on their own feet.
    EXERTION = auto()  # Anything strenuous, such as a sprint.


EVERYTHING = ~Faculty.NONE
ALL_BUT_LIFE = ~Faculty.LIFE


class Hindrance(NamedTuple):
    """A state that a character is in."""

    state: str  # As the roster words it, such as "Dying".
    forbids: Faculty
    secret: bool = False  # It comes of a secret effect, so the log does not name it.


def in_the_way(hindrances: Iterable[Hindrance], needs: Faculty) -> Hindrance | None:
    for each in hindrances:
        if each.forbids._value_ & needs._value_:  # A Flag's own `&` takes several times as long.
            return each
    return None
