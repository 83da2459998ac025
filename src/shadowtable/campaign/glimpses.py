"""Of an NPC who is out of sight on the map, players keep the wounds and effects that they last saw."""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.world import C, Character, W, World


def keeping(before: World, now: W, in_touch: Collection[str]) -> W:
    """Nothing is written down until it changes unseen. Those `in_touch` have just had to do with the party."""
    if not (before.map and now.map and before.map.key == now.map.key):
        return now
    kept = {}
    for key, was in before.characters.items():
        who, glimpse = now.characters.get(key), before.map.last_seen.get(key)
        if who is None or key in in_touch or not (glimpse or _has_changed(was, who)):
            continue
        if out_of_sight(before, was) and out_of_sight(now, who):
            kept[key] = glimpse or _written(was)
    return now if kept == now.map.last_seen else replace(now, map=replace(now.map, last_seen=kept))


def as_last_seen(world: World, who: C) -> C:
    glimpse = world.map and world.map.last_seen.get(who.id)
    if not (glimpse and out_of_sight(world, who)):
        return who
    kind: Any = type(who)
    return replace(who, **{name: _read(kind, name, text) for name, text in glimpse.items()})


def _fields(who: Character) -> tuple[str, ...]:
    return ("effects", *who.wound_fields)


def _has_changed(was: Character, who: Character) -> bool:
    if was is who or was.hidden:
        return False
    return any(getattr(was, name) != getattr(who, name) for name in _fields(was))


def _written(who: Character) -> Mapping[str, str]:
    kind: Any = type(who)
    return {name: _adapter(kind, name).dump_json(getattr(who, name)).decode() for name in _fields(who)}


@lru_cache(maxsize=1024)
def _read(kind: type, name: str, text: str) -> Any:
    return _adapter(kind, name).validate_json(text)


@cache
def _adapter(kind: type, name: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(kind)[name])
