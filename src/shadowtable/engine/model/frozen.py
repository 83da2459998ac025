"""Cheap copies of immutable state. A simulated fight makes hundreds."""

import dataclasses
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, TypeVar, dataclass_transform

__all__ = ["drafted", "holding", "replace", "state", "value_object", "worked_out"]

V = TypeVar("V")
_blank, _set = object.__new__, object.__setattr__


class worked_out(Generic[V]):
    """A cached property without the lock that Python 3.11 puts round one."""

    def __init__(self, derive: Callable[[Any], V]) -> None:
        self.derive, self.name = derive, derive.__name__

    def __get__(self, value: Any, _kind: type) -> V:
        found = value.__dict__[self.name] = self.derive(value)
        return found


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
def value_object(kind: type[V]) -> type[V]:
    """For what is made by the thousand. Only mypy holds it frozen, as a frozen dataclass is slow to make."""
    return dataclasses.dataclass(unsafe_hash=True)(kind)


class _Layouts(dict[type, tuple[frozenset[str], list[str]]]):
    """By class: the fields that can be copied over, and the cached properties that cannot."""

    def __missing__(self, kind: Any) -> tuple[frozenset[str], list[str]]:
        plain = not hasattr(kind, "__post_init__") and "__slots__" not in vars(kind)
        members = (each for base in kind.__mro__ for each in vars(base).items())
        cached = [name for name, each in members if isinstance(each, cached_property | worked_out)]
        self[kind] = frozenset(each.name for each in dataclasses.fields(kind) if plain), cached
        return self[kind]


_LAYOUTS = _Layouts()

# `state` makes a frozen dataclass that mypy lets a draft assign to.
if TYPE_CHECKING:
    from dataclasses import dataclass as state
    from dataclasses import replace as replace
else:
    state = partial(dataclasses.dataclass, frozen=True)

    def replace(value: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, but several times as fast, because it does not call `__init__`."""
        names, cached = _LAYOUTS[type(value)]
        if not (names and names.issuperset(changes)):
            return dataclasses.replace(value, **changes)
        copy, fields = _blank(type(value)), {**value.__dict__, **changes}
        for name in cached:
            if name != "settings" or "house_rules" in changes:
                fields.pop(name, None)
        _set(copy, "__dict__", fields)
        return copy


class _Open:
    """Shares the fields of a frozen copy, and lets them be assigned."""

    def _under(self, house_rules: object) -> None:
        vars(self).pop("settings", None)
        vars(self)["house_rules"] = house_rules

    # The one thing that state caches: a world keeps the settings that its house rules come to.
    house_rules = property(lambda self: vars(self)["house_rules"], _under)


def drafted(value: V) -> tuple[V, V]:
    """A copy, and the draft through which it is filled in."""
    copy, draft = _blank(type(value)), _Open()
    # Unlike `dict.copy`, unpacking shares no keys with the class, so fields are read three times as fast.
    draft.__dict__ = fields = {**value.__dict__}
    _set(copy, "__dict__", fields)
    return copy, draft  # type: ignore[return-value]


def holding(value: V, field: str, part: object) -> V:
    """A copy of a world or a fight, with another part in the place of one."""
    copy, fields = _blank(type(value)), {**value.__dict__}
    fields[field] = part
    _set(copy, "__dict__", fields)
    return copy
