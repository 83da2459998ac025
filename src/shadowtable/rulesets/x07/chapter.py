"""How a chapter of the rules joins the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shadowtable.engine.actions import Actions
from shadowtable.engine.seats import Seat
from shadowtable.engine.widgets import Button, Section
from shadowtable.rulesets.x07.state import Character, Scene, World


def _nothing(*_anything: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Chapter:
    actions: Actions
    moves: Callable[[World, Character], Sequence[Button]] = _nothing
    sheet: Callable[[World, Character], Sequence[Section]] = _nothing
    board: Callable[[World, Seat], Sequence[Section]] = _nothing
    tactic: Callable[[World, Character, Sequence[Character]], Sequence[Button]] = _nothing  # Best first.
    elapse: Callable[[Scene, int, str], object] = _nothing
    new_night: Callable[[Scene], object] = _nothing
    fight_over: Callable[[Scene], object] = _nothing
