"""What Minced's chapters tell each other, beyond the events that every system has."""

from dataclasses import dataclass

from shadowtable.engine.actions.events import Befell


class TurnEnded(Befell):
    pass


class Slept(Befell):
    """They have had a night's sleep."""


@dataclass(frozen=True)
class Marked(Befell):
    """One of their tracks is being set by hand. The chapter that keeps it does so."""

    track: str
    marked: int
