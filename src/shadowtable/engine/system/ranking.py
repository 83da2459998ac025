"""The usual turn order: once a round each, by rank."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from shadowtable.engine.model.glimpses import as_last_seen, everyone_as_last_seen
from shadowtable.engine.model.world import C, W


class _Taken(Protocol):
    @property
    def done(self) -> bool: ...


TurnT = TypeVar("TurnT", bound=_Taken)


@dataclass(frozen=True)
class Ranking(Generic[W, C, TurnT]):
    rank: Callable[[W, C, TurnT], Any]  # The lowest goes first, and of equals, whoever came to the table first.
    takes_turns: Callable[[W, C], object]  # Anyone else is passed over.

    def in_order(self, world: W) -> list[tuple[C, TurnT]]:
        """Each as players last saw them."""
        fighters: list[tuple[C, TurnT]] = [(as_last_seen(world, who), turn) for who, turn in world.fighters()]
        return sorted(fighters, key=lambda each: (self.rank(world, *each), each[0].arrived))

    def following(self, world: W) -> C | None:
        """Who is next in this round, if anyone is."""
        assert world.fight is not None
        everyone: Mapping[str, C] = world.characters
        seen = everyone_as_last_seen(world)
        waiting = [
            (self.rank(world, who := seen[key], turn), who.arrived, key)
            for key, turn in world.fight.turns.items()
            if not turn.done
        ]
        for _rank, _arrived, key in sorted(waiting):
            if self.takes_turns(world, everyone[key]) or self.takes_turns(world, seen[key]):
                return everyone[key]
        return None
