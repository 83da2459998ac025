"""How a chapter of the rules joins the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from shadowtable.engine.actions import Actions
from shadowtable.engine.builder import Budget, Step
from shadowtable.engine.seats import Seat
from shadowtable.engine.widgets import Button, Item, Section, Track
from shadowtable.rulesets.minced.state import Character, Scene, World


def _nothing(*_anything: object) -> tuple[()]:
    return ()


def _free(*_anything: object) -> int:
    return 0


@dataclass(frozen=True)
class Chapter:
    actions: Actions
    # Pages
    moves: Callable[[World, Character], Sequence[Button]] = _nothing
    sheet: Callable[[World, Character], Sequence[Section]] = _nothing
    board: Callable[[World, Seat], Sequence[Section]] = _nothing
    tracks: Callable[[World, Character], Sequence[Track]] = _nothing
    mark: Callable[[Scene, Character, str, int], object] = _nothing  # Sets one of its own tracks by hand.
    # Fights
    tactic: Callable[[World, Character, Sequence[Character]], Sequence[Button]] = _nothing  # Best first.
    joined: Callable[[Scene, Character], object] = _nothing  # They have just rolled initiative.
    turn_begins: Callable[[Scene, Character], object] = _nothing  # Also for those who are knocked out.
    fallen: Callable[[Scene, Character], object] = _nothing  # They have just been knocked out, or died.
    lifted: Callable[[Scene, Character, str], object] = _nothing  # The GM has lifted an effect, by key.
    fight_over: Callable[[Scene], object] = _nothing
    # Time
    elapse: Callable[[Scene, int, str], object] = _nothing
    slept: Callable[[Scene, Character], object] = _nothing  # They have had a night's sleep.
    new_night: Callable[[Scene], object] = _nothing
    # The builder
    steps: Sequence[Step[World, Character]] = ()
    budgets: Callable[[World, Character], Sequence[Budget]] = _nothing
    faults: Callable[[World, Character], Sequence[str]] = _nothing
    resource_points: Callable[[World, Character], int] = _free  # Spent on its picks, licences aside.
    figures: Callable[[World, Character], Sequence[Item]] = _nothing
    finish: Callable[[Scene, Character], object] = _nothing
    choices: Mapping[str, Callable[[World], Mapping[str, str]]] = field(default_factory=dict)  # For qualities.
