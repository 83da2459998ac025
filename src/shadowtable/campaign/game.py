"""A game at one moment: its world, and the actions that wait for an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from shadowtable.campaign.commands import Throw
from shadowtable.campaign.log import Entry, Prompt
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.seats import GM_ONLY, Seat
from shadowtable.engine.model.world import Values, W


@dataclass(frozen=True)
class Declaration:
    """An action's inputs."""

    id: str
    deed: str
    action: str
    version: int
    actor: str = ""
    values: Values = field(default_factory=dict)
    seat: str | None = None
    throw: Throw = "roll"
    queued: bool = False


@dataclass(frozen=True)
class Paused(Generic[W]):
    """An action that waits for answers, with the world as it was when it was declared."""

    declaration: Declaration
    then: W
    entry: Entry
    prompts: tuple[Prompt, ...]
    answers: Mapping[str, Answer] = field(default_factory=dict)
    preamble: tuple[Line, ...] = ()

    def known_to(self, seat: Seat) -> bool:
        """What nobody was seen to start, and no player has a part in yet, is the GM's business."""
        if not (self.declaration.queued or self.entry.veiled):
            return seat.hears(self.entry.audience)
        involved = any(each.audience for each in self.entry.cards) or any(
            each.audience for each in self.prompts
        )
        return seat.hears(self.entry.audience if involved else GM_ONLY)


@dataclass(frozen=True)
class Game(Generic[W]):
    world: W
    paused: Mapping[str, Paused[W]]
