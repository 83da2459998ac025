"""A large system is written in chapters, such as magic, which all join the table in the same way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import C, W
from shadowtable.engine.system.ruleset import Ruleset
from shadowtable.engine.system.widgets import Button, Section


def nothing(*_anything: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Chapter(Generic[W, C]):
    actions: Actions
    moves: Callable[[W, C], Sequence[Button]] = nothing
    sheet: Callable[[W, C], Sequence[Section]] = nothing
    board: Callable[[W, Seat], Sequence[Section]] = nothing
    tactic: Callable[[W, C, Sequence[C]], Sequence[Button]] = nothing  # Best first.
    elapse: Callable[[Scene[W, C], int, str], object] = nothing
    new_night: Callable[[Scene[W, C]], object] = nothing
    fight_over: Callable[[Scene[W, C]], object] = nothing


class InChapters(Ruleset[W, C]):
    """A ruleset that asks each of its chapters in turn."""

    chapters: Sequence[Chapter[W, C]]

    def sections(self, world: W, character: C) -> list[Section]:
        """What the chapters add to a sheet."""
        return [section for chapter in self.chapters for section in chapter.sheet(world, character)]

    def board(self, world: W, seat: Seat) -> list[Section]:
        return [section for chapter in self.chapters for section in chapter.board(world, seat)]

    def moves(self, world: W, actor: C) -> list[Button]:
        return [button for chapter in self.chapters for button in chapter.moves(world, actor)]

    def elapse(self, scene: Scene[W, C], length: int, activity: str) -> None:
        for chapter in self.chapters:
            chapter.elapse(scene, length, activity)

    def new_night(self, scene: Scene[W, C]) -> None:
        for chapter in self.chapters:
            chapter.new_night(scene)
