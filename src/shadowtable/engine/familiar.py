"""In simulated fights the same states recur. Each is kept as one object, with all that it remembers."""

from itertools import count
from typing import Any

from shadowtable.engine.world import C, Character

FORGET_EVERY = 50_000
"""After this many new objects it starts afresh, which bounds the memory."""

_kept: dict[Character, Any] = {}
_met = count(1)


def familiar(character: C) -> C:
    known: C | None = character.derived.get(familiar)
    if known is None:
        if next(_met) % FORGET_EVERY == 0:
            _forget()
        known = character.derived[familiar] = _kept.setdefault(character, character)
    return known


def _forget() -> None:
    """A state remembers those that followed it, so letting go of it is not enough."""
    for each in list(_kept):
        each.derived.clear()
    _kept.clear()
