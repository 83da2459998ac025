"""What follows from settings, a build and effects. Nothing else about a game is cached."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Generic, Self, TypeVar, cast

from shadowtable.engine.model.effects import Effect

S = TypeVar("S")
B = TypeVar("B")
T = TypeVar("T")
Derive = TypeVar("Derive", bound=Callable[..., Any])


class Identity(Generic[B]):
    """Stands for one build in a key. Builds are too large to hash and compare, and this equals only itself."""

    def __init__(self, build: B) -> None:
        self.build = build


class Stats(Generic[S, B]):
    """A system's subclass has a `worked_out` property for each figure."""

    def __init__(self, settings: S, build: B, effects: tuple[Effect, ...]) -> None:
        self.settings, self.build, self.effects = settings, build, effects
        self.kept: dict[Hashable, Any] = {}

    @classmethod
    @lru_cache(maxsize=2048)
    def of(cls, settings: S, identity: Identity[B], effects: tuple[Effect, ...]) -> Self:
        """Shared by all who have that very build, and equal effects."""
        return cls(settings, identity.build, effects)


def kept(derive: Derive) -> Derive:
    """For a figure that takes arguments, or belongs to one chapter: a function of a `Stats` and hashables."""

    @wraps(derive)
    def recall(stats: Stats[Any, Any], *arguments: Hashable) -> Any:
        try:
            return stats.kept[derive, arguments]
        except KeyError:
            pass
        found = stats.kept[derive, arguments] = derive(stats, *arguments)
        return found

    return cast(Derive, recall)


def while_unchanged(stats: Stats[Any, Any], place: Hashable, basis: object, make: Callable[[], T]) -> T:
    """For what also follows from play, such as part of a sheet. Only the latest is kept in each `place`."""
    last: tuple[object, T] | None = stats.kept.get(place)
    if last is None or last[0] != basis:
        last = stats.kept[place] = basis, make()
    return last[1]
