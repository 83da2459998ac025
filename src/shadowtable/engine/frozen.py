"""Cheap work with immutable state. A simulated fight spends most of its time copying and deriving."""

import dataclasses
from collections.abc import Callable
from functools import cache, cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

Derive = TypeVar("Derive", bound=Callable[..., Any])

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(value: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, but several times as fast, because it does not call `__init__`."""
        kind = type(value)
        names, cached = _layout(kind)
        if not (changes and names.issuperset(changes)):
            return dataclasses.replace(value, **changes)
        state = value.__dict__ | changes
        for name in cached:
            state.pop(name, None)
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", state)
        return copy


def remembered(derive: Derive) -> Derive:
    """For a function of a world, a character and hashable values that reads only the world's rules.

    The result is kept on the character, so it is worked out again only once they have changed.
    """

    @wraps(derive)
    def recall(world: Any, character: Any, *rest: object) -> Any:
        key = derive, world.rules, rest
        try:
            return character.derived[key]
        except KeyError:
            pass
        found = character.derived[key] = derive(world, character, *rest)
        return found

    return cast(Derive, recall)


def kept_with_the_world(derive: Derive) -> Derive:
    """For a function of a world and hashable values, which every seat would otherwise work out again."""

    @wraps(derive)
    def recall(world: Any, *rest: object) -> Any:
        if (derive, rest) not in world.derived:
            world.derived[derive, rest] = derive(world, *rest)
        return world.derived[derive, rest]

    return cast(Derive, recall)


@cache
def _layout(kind: Any) -> tuple[frozenset[str], list[str]]:
    """The fields that can be copied over, and the cached properties that must not be."""
    plain = not hasattr(kind, "__post_init__") and "__slots__" not in vars(kind)
    cached = [
        name for base in kind.__mro__ for name, each in vars(base).items() if isinstance(each, cached_property)
    ]
    return frozenset(each.name for each in dataclasses.fields(kind) if plain), cached
