"""Cheap work with immutable state. A simulated fight spends most of its time copying and deriving."""

import dataclasses
from collections.abc import Callable
from functools import cached_property, partial, wraps
from inspect import signature
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

__all__ = [
    "Derive",
    "changed",
    "drafted",
    "holding",
    "kept_with_the_world",
    "remembered",
    "replace",
    "state",
    "worked_out",
    "worked_out_from",
]

Derive = TypeVar("Derive", bound=Callable[..., Any])
V = TypeVar("V")


class worked_out(Generic[V]):
    """A cached property without the lock that Python 3.11 puts round one."""

    def __init__(self, derive: Callable[[Any], V], source: str = "") -> None:
        self.derive, self.source, self.name = derive, source, derive.__name__

    def __get__(self, value: Any, _kind: type) -> V:
        found = value.__dict__[self.name] = self.derive(value)
        return found


def worked_out_from(source: str) -> Callable[[Callable[[Any], V]], worked_out[V]]:
    """A cached property that reads just one field, and so holds for a copy in which others have changed."""
    return lambda derive: worked_out(derive, source)


class _Layouts(dict[type, tuple[frozenset[str], list[tuple[str, str]]]]):
    """By class: the fields that can be copied over, and the cached properties with their sources."""

    def __missing__(self, kind: Any) -> tuple[frozenset[str], list[tuple[str, str]]]:
        plain = not hasattr(kind, "__post_init__") and "__slots__" not in vars(kind)
        cached = [
            (name, "house_rules" if name == "settings" else getattr(each, "source", ""))
            for base in kind.__mro__
            for name, each in vars(base).items()
            if isinstance(each, cached_property | worked_out)
        ]
        self[kind] = frozenset(each.name for each in dataclasses.fields(kind) if plain), cached
        return self[kind]


_UNKNOWN = object()
_LAYOUTS = _Layouts()
_blank, _set = object.__new__, object.__setattr__


def changed(value: V, changes: dict[str, Any]) -> V:
    """As `dataclasses.replace`, but several times as fast, because it does not call `__init__`."""
    kind = type(value)
    names, cached = _LAYOUTS[kind]
    if not (names and names.issuperset(changes)):
        return cast(V, dataclasses.replace(cast(Any, value), **changes))
    fields = {**value.__dict__, **changes}
    for name, source in cached:
        if name in fields and (not source or source in changes):
            del fields[name]
    copy = _blank(kind)
    _set(copy, "__dict__", fields)
    return copy


class _Open:
    """Shares the fields of a frozen copy, and lets them be assigned."""

    def _under(self, house_rules: object) -> None:
        vars(self).pop("settings", None)
        vars(self)["house_rules"] = house_rules

    # A world keeps the settings that its house rules come to.
    house_rules = property(lambda self: vars(self)["house_rules"], _under)


class _Cached(dict[type, tuple[str, ...]]):
    """Temporary, until nothing is cached on state: by class, what a draft's copy must work out again."""

    def __missing__(self, kind: type) -> tuple[str, ...]:
        self[kind] = tuple(name for name, _source in _LAYOUTS[kind][1] if name != "settings")
        return self[kind]


_CACHED = _Cached()


def drafted(value: V) -> tuple[V, V]:
    """A copy, and the draft through which it is filled in."""
    copy, draft = _blank(kind := type(value)), _Open()
    # Unlike `dict.copy`, unpacking shares no keys with the class, so fields are read three times as fast.
    draft.__dict__ = fields = {**value.__dict__}
    for name in _CACHED[kind]:
        fields.pop(name, None)
    _set(copy, "__dict__", fields)
    return copy, draft  # type: ignore[return-value]


def holding(value: V, field: str, part: object) -> V:
    """A copy of a world or a fight, with a drafted part in its place."""
    copy, fields = _blank(kind := type(value)), {**value.__dict__}
    fields[field] = part
    for name in _CACHED[kind]:
        fields.pop(name, None)
    _set(copy, "__dict__", fields)
    return copy


# `state` makes a frozen dataclass that mypy lets a draft assign to.
if TYPE_CHECKING:
    from dataclasses import dataclass as state
    from dataclasses import replace as replace
else:
    state = partial(dataclasses.dataclass, frozen=True)

    def replace(value: Any, /, **changes: Any) -> Any:
        return changed(value, changes)


def remembered(derive: Derive, unless: Callable[[Any], object] | None = None) -> Derive:
    """For a function of a world, a character and hashable values that reads only the world's rules.

    The result is kept on the character, so it is worked out again only once they have changed.
    It is not kept for a character of whom `unless` is true, because for them it reads more of the world.
    """

    def work_out(world: Any, character: Any, key: object, *rest: object) -> Any:
        found = derive(world, character, *rest)
        if not (unless and unless(character)):
            character.derived[key] = found
        return found

    def recall(world: Any, character: Any, *rest: object) -> Any:
        key = derive, world.settings, rest
        found = character.derived.get(key, _UNKNOWN)
        return work_out(world, character, key, *rest) if found is _UNKNOWN else found

    def recall_plainly(world: Any, character: Any) -> Any:
        key = derive, world.settings
        found = character.derived.get(key, _UNKNOWN)
        return work_out(world, character, key) if found is _UNKNOWN else found

    return cast(Derive, wraps(derive)(recall_plainly if len(signature(derive).parameters) == 2 else recall))


def kept_with_the_world(derive: Derive) -> Derive:
    """For a function of a world and hashable values, which every seat would otherwise work out again."""

    @wraps(derive)
    def recall(world: Any, *rest: object) -> Any:
        if (derive, rest) not in world.derived:
            world.derived[derive, rest] = derive(world, *rest)
        return world.derived[derive, rest]

    return cast(Derive, recall)
