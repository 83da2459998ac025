"""How a character is recognised at a glance, the same in the roster, the log and on the stage."""

import re
from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.model.world import World

COLOURS = 8


class Face(NamedTuple):
    name: str
    initials: str
    look: str  # An NPC's stance, or a player's colour: "c0" and so on.
    hidden: bool = False
    portrait: str = ""


def faces(world: World) -> dict[str, Face]:
    """By id. Colours go by the party alone, so that they tell nothing of who else has come."""
    everyone = sorted(world.characters.values(), key=lambda each: (each.npc, each.hidden, each.name))
    party = (each for each in everyone if each.playable)
    colours = {each.id: f"c{at % COLOURS}" for at, each in enumerate(party)}
    known: dict[str, Face] = {}
    taken: set[str] = set()
    for each in everyone:
        choices = _initials(each.name)
        taken.add(letters := next((choice for choice in choices if choice not in taken), choices[0]))
        known[each.id] = Face(
            each.name, letters, colours.get(each.owner or each.id, each.side), each.hidden, each.portrait
        )
    return known


@lru_cache(maxsize=4096)
def _initials(name: str) -> tuple[str, ...]:
    """The best first. Samurai Sue is SS, which leaves SK for Silver Skye. Ganger 12 is G12."""
    first, *rest = re.findall(r"\w[\w'’]*", name.upper()) or ["?"]
    if not rest:
        return first[:2], first[0] + first[-1]
    last = rest[-1]
    if last.isdigit():
        return first[0] + last[-2:], (rest[0][0] if rest[1:] else first[:2]) + last[-2:]
    return first[0] + last[0], last[:2], first[:2]
