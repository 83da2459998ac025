"""A system is written in chapters, such as magic, which all join the table in the same way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from shadowtable.engine.actions.action import Actions, By, Move
from shadowtable.engine.actions.events import Listener
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import C, Ground, W
from shadowtable.engine.system.parts import Style
from shadowtable.engine.system.widgets import Button, Glance, Section


@dataclass(frozen=True)
class Chapter(Generic[W, C]):
    """What takes a world is given it as the seat knows it, without its secrets."""

    actions: Actions = field(default_factory=Actions)  # One with the key of a shared action takes its place.
    listeners: Sequence[Listener] = ()
    # The few things that this character is most likely to do next.
    moves: Callable[[W, C], Sequence[Button]] | None = None
    leading: Callable[[W, C], Sequence[Button]] | None = None  # Those that go before any chapter's `moves`.
    # A specialist's answer, where it is not that of `Combat.against` or of `Footing.style`.
    against: Callable[[W, C, C], Button | None] | None = None
    style: Callable[[W, C], Style | None] | None = None
    glance: Callable[[W, C, Glance], Glance] | None = None  # Amends the health chapter's.
    sheet: Callable[[W, C], Sequence[Section]] | None = None
    # What belongs to the scene and not to one character, as far as this seat may know it.
    board: Callable[[W, Seat], Sequence[Section]] | None = None
    # What the actor does next if nobody plays them. The foes are standing, and the first is the one to go for.
    tactic: Callable[[W, C, Sequence[C], Ground], Move | None] | None = None
    # When passing time must next stop for this chapter, as it does for whatever is queued or ends.
    next_moment: Callable[[W], int | None] | None = None
    # Attacks on one target besides "attack", such as spells, by a key. Each form forecasts its exact outcomes.
    attacks: Callable[[W, C], Mapping[str, Button]] | None = None
    # The names of the Matrix's nodes, by key. A chapter that has any listens for `NodesCleared`.
    nodes: Callable[[W], Mapping[str, str]] | None = None
    # Likewise for smoke and gas, and `CloudsCleared`.
    clouds: Callable[[W], Mapping[str, str]] | None = None

    def set_up(self, world: W) -> tuple[Button, ...]:
        prepared = (each for each in self.actions.values() if each.prepared and each.by is By.TABLE)
        return tuple(Button(each.label, each.key) for each in prepared if each.open_to(world, None))
