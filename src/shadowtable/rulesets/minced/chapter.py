"""How a chapter of the rules joins the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from shadowtable.engine.system import old_chapters
from shadowtable.engine.system.builder import Budget, Step
from shadowtable.engine.system.old_chapters import nothing
from shadowtable.engine.system.widgets import Item, Track
from shadowtable.rulesets.minced.state import Character, Scene, World


def _free(*_anything: object) -> int:
    return 0


@dataclass(frozen=True)
class Chapter(old_chapters.Chapter[World, Character]):
    # Pages
    tracks: Callable[[World, Character], Sequence[Track]] = nothing
    mark: Callable[[Scene, Character, str, int], object] = nothing  # Sets one of its own tracks by hand.
    # Fights
    joined: Callable[[Scene, Character], object] = nothing  # They have just rolled initiative.
    turn_begins: Callable[[Scene, Character], object] = nothing  # Also for those who are knocked out.
    fallen: Callable[[Scene, Character], object] = nothing  # They have just been knocked out, or died.
    lifted: Callable[[Scene, Character, str], object] = nothing  # The GM has lifted an effect, by key.
    leaving: Callable[[Scene, Character], object] = nothing  # The GM is taking them off the table.
    # Time
    slept: Callable[[Scene, Character], object] = nothing  # They have had a night's sleep.
    # The builder
    steps: Sequence[Step[World, Character]] = ()
    budgets: Callable[[World, Character], Sequence[Budget]] = nothing
    faults: Callable[[World, Character], Sequence[str]] = nothing
    resource_points: Callable[[World, Character], int] = _free  # Spent on its picks, licences aside.
    figures: Callable[[World, Character], Sequence[Item]] = nothing
    finish: Callable[[Scene, Character], object] = nothing
    choices: Mapping[str, Callable[[World], Mapping[str, str]]] = field(default_factory=dict)  # For qualities.
