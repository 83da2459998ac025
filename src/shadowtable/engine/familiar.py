"""In simulated fights the same states recur. Each is kept as one object, with all that it remembers."""

from typing import Any

from shadowtable.engine.world import C, Character

MOST_KEPT = 5000

_kept: dict[Character, Any] = {}


def familiar(character: C) -> C:
    known: C | None = character.derived.get(familiar)
    if known is None:
        if len(_kept) >= MOST_KEPT:
            _forget()
        known = character.derived[familiar] = _kept.setdefault(character, character)
    return known


def _forget() -> None:
    """A state remembers those that followed it, so letting go of it is not enough."""
    for each in list(_kept):
        each.derived.clear()
    _kept.clear()
