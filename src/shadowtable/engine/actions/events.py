"""What a chapter can listen for, so that combat need not know that a fall drops a spell."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.world import C


class Event:
    """A system may add its own."""


@dataclass(frozen=True)
class Befell(Event):
    """An event about one character. Nobody more is told of it once they have left the table."""

    who: str


class Joined(Befell):
    """They have rolled initiative."""


class TurnBegan(Befell):
    pass


class Moved(Befell):
    """Their token has, on the map."""


class Fell(Befell):
    """They have been knocked out, or have died."""


class Leaving(Befell):
    """The GM is taking them off the table. A listener may put them away itself."""


@dataclass(frozen=True)
class Bought(Befell):
    """They have something new from the shop."""

    pick: Pick


class EffectSet(Befell):
    """By the GM's hand."""


@dataclass(frozen=True)
class EffectLifted(Befell):
    """By the GM's hand."""

    effect: Effect


@dataclass(frozen=True)
class TimePassed(Event):
    """Told before the clock moves. A long span comes in pieces."""

    length: int
    activity: str


class Adjourned(Event):
    """A night or more is about to pass. Nobody spends that in the Matrix or jumped in."""


class FightEnded(Event):
    """Told while the fight is still there."""


@dataclass(frozen=True)
class NodesCleared(Event):
    """Their scene is over. Each key is one of the system's `nodes`."""

    keys: tuple[str, ...]


@dataclass(frozen=True)
class CloudsCleared(Event):
    """Their scene is over. Each key is one of the system's `clouds`."""

    keys: tuple[str, ...]


class NightBegan(Event):
    pass


E = TypeVar("E", bound=Event)
S = TypeVar("S")
Hear = Callable[[Any, Any], object]


class Listener(NamedTuple):
    to: type[Event]
    hear: Hear


def on(kind: type[E], hear: Callable[[S, E], object]) -> Listener:
    """`hear` takes the scene and the event."""
    return Listener(kind, hear)


def on_character(kind: type[Befell], hear: Callable[[Any, C], object]) -> Listener:
    """`hear` takes the scene and the character as they are by now."""
    return Listener(kind, lambda scene, event: hear(scene, scene.now.characters[event.who]))


def on_any(kind: type[Event], hear: Callable[[S], object]) -> Listener:
    """`hear` takes just the scene."""
    return Listener(kind, lambda scene, _event: hear(scene))
