"""Working out once what follows from a build, however often its owner is wounded or fires a shot."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from shadowtable.rulesets.sr2.state import Character, World

Derive = TypeVar("Derive", bound=Callable[..., Any])


def from_the_build(derive: Derive) -> Derive:
    """For a function that reads only the rules, the build, its wear and staleness, and effects' modifiers."""

    @wraps(derive)
    def recall(world: World, who: Character, *rest: object) -> Any:
        known, key = who.worked_out, (recall, world.settings, rest)
        try:
            return known[key]
        except KeyError:
            pass
        found = known[key] = derive(world, who, *rest)
        return found

    return cast(Derive, recall)
