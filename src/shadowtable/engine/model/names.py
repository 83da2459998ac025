"""Telling namesakes apart. They are numbered as players meet them, so a number counts nobody unseen."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import W, World


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else its stem with the first number that is not in use."""
    names = set(taken)
    if name not in names and f"{name} 1" not in names:
        return name
    stem = _stem(name)
    return next(numbered for n in count(2) if (numbered := f"{stem} {n}") not in names)


def numbered(stems: Sequence[str], taken: Iterable[str]) -> list[str]:
    """Names for those who come together."""
    names, copies, used = [], Counter(stems), set(taken)
    for stem in stems:
        names.append(free_name(f"{stem} 1" if copies[stem] > 1 and stem not in used else stem, used))
        used.add(names[-1])
    return names


def renamed(was: Mapping[str, str], world: World) -> dict[str, tuple[str, str]]:
    """By id, the old name and the new of those who no longer go by the one in `was`."""
    pairs = ((key, (name, world.characters[key].name)) for key, name in was.items() if key in world.characters)
    return {key: (old, new) for key, (old, new) in pairs if old != new}


def renumbering(changes: Collection[tuple[str, str]]) -> str:
    """One sentence for the GM, which does not repeat a stem: "Renumbered: Guard 3 → 4, 4 → 5"."""
    if len(changes) == 1:
        return "{1} is the one whom earlier entries call {0}.".format(*next(iter(changes)))
    told, stem = [], ""
    for old, new in sorted(changes, key=lambda each: (_stem(each[0]), len(each[0]), each[0])):
        before, stem = stem, _stem(old)
        told.append(
            f"{old.removeprefix(f'{stem} ') if stem == before else old} → {new.removeprefix(f'{stem} ')}"
        )
    return f"Renumbered: {', '.join(told)}."


def _stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def met(world: World) -> set[str]:
    """The names that players know."""
    return {each.name for each in world.characters.values() if not each.stem}


def on_meeting(world: World) -> dict[str, str]:
    """By id, the names of those who have just come into sight for the first time."""
    new = [each for each in world.characters.values() if each.stem and not each.hidden]
    if not new:
        return {}
    new.sort(key=lambda each: each.arrived)
    return dict(zip((each.id for each in new), numbered([each.stem for each in new], met(world)), strict=True))


def introduced(world: W, names: Mapping[str, str]) -> W:
    known = {
        key: replace(each, name=names[key], stem="") for key, each in world.characters.items() if key in names
    }
    return replace(world, characters={**world.characters, **known}) if known else world


def making_way(world: W) -> W:
    """An unseen NPC gives up its name to anyone in sight who takes it."""
    unmet = [each for each in world.characters.values() if each.stem]
    known = met(world) if unmet else set()
    for each in unmet:
        if each.name in known:
            name = free_name(each.name, (other.name for other in world.characters.values()))
            world = replace(world, characters={**world.characters, each.id: replace(each, name=name)})
    return world
