"""Of an NPC out of sight on the map, players keep the wounds, effects and whereabouts that they last saw.

Everyone sees whose turn it is, so the turn order goes by those too, and one who falls unseen keeps their turn.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.world import C, Character, W, World

GONE = Effect(
    "gone-unseen",
    "Gone",
    secret=True,
    about="It went out of sight, and stays on the players' list until they see the spot.",
    doing="leaves the table when players look",
)


def keeping(before: World, now: W, in_touch: Collection[str], actor: str) -> W:
    """Nothing is written down until it changes unseen.

    Those `in_touch` have just had to do with the party. That shows how they are if they act, or change.
    """
    if not (before.map and now.map):
        return now
    kept = {}
    for key, was in before.characters.items():
        who, glimpse = now.characters.get(key), before.map.last_seen.get(key)
        if who is None or not (glimpse or _has_changed(was, who)):
            continue
        if key in in_touch and (key == actor or _has_changed(was, who)):
            continue
        if out_of_sight(before, was) and out_of_sight(now, who):
            kept[key] = glimpse or _written(was)
    return now if kept == now.map.last_seen else replace(now, map=replace(now.map, last_seen=kept))


def noted(world: W) -> W:
    """For the rest of one action, with all who are out of sight written down before it can change them."""
    if not world.map:
        return world
    unseen = (each for each in world.characters.values() if not each.hidden and out_of_sight(world, each))
    new = {each.id: _written(each) for each in unseen if each.id not in world.map.last_seen}
    return replace(world, map=replace(world.map, last_seen={**world.map.last_seen, **new})) if new else world


def forgotten(world: W) -> W:
    """For a fight that no player watches."""
    return replace(world, map=replace(world.map, last_seen={})) if world.map else world


def fell_unseen(world: W, who: C, is_out: Callable[[W, C], bool]) -> bool:
    return is_out(world, who) and not is_out(world, as_last_seen(world, who))


def found_gone(before: World, now: World) -> list[str]:
    """Those who are `GONE`, and of whom players no longer keep a glimpse."""
    if not (before.map and before.map.last_seen):
        return []
    kept = now.map.last_seen if now.map else {}
    return [key for key, each in now.characters.items() if key not in kept and each.effect(GONE.key)]


def left_for_dead(world: W, who: C, is_out: Callable[[W, C], bool]) -> bool:
    """Whether they were down when last seen. Then players are shown no turn of theirs, should they get up."""
    return who.npc and is_out(world, as_last_seen(world, who)) and out_of_sight(world, who)


def everyone_as_last_seen(world: World) -> Mapping[str, Any]:
    if not (world.map and world.map.last_seen):
        return world.characters
    return {key: as_last_seen(world, each) for key, each in world.characters.items()}


def as_believed(world: W) -> W:
    """As it would be if nothing had befallen anyone out of sight."""
    everyone = everyone_as_last_seen(world)
    return world if everyone is world.characters else replace(world, characters=everyone)


def as_last_seen(world: World, who: C) -> C:
    glimpse = world.map and world.map.last_seen.get(who.id)
    if not (glimpse and out_of_sight(world, who)):
        return who
    kind: Any = type(who)
    return replace(who, **{name: _read(kind, name, text) for name, text in glimpse.items()})


def _fields(who: Character) -> tuple[str, ...]:
    return ("effects", *who.wound_fields, *who.whereabouts)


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
