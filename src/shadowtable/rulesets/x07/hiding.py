"""Telling of several characters at once, when players do not know that some of them are there."""

from collections.abc import Sequence

from shadowtable.engine.seats import in_sight
from shadowtable.rulesets.x07.state import Character


def apart(characters: Sequence[Character]) -> list[list[Character]]:
    """Those in sight and then the hidden, each for a sentence of their own. An empty group is left out."""
    return [group for group in (in_sight(characters), [each for each in characters if each.hidden]) if group]


def named(characters: Sequence[Character]) -> Sequence[Character]:
    """Whom a title is about: those in sight, or the hidden if there is nobody else."""
    return in_sight(characters) or characters
