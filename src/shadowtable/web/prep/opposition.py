"""A scene's opposition, as the dock shows it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from shadowtable.campaign.faces import Face, faces
from shadowtable.campaign.statblock import Statblock, statblock
from shadowtable.campaign.state import State
from shadowtable.simulation.difficulty import Gauge
from shadowtable.simulation.scenario import groups

gauge = Gauge()


class Group(NamedTuple):
    face: Face
    size: int
    numbers: list[str]


def opposition(state: State, key: str) -> Iterator[Group]:
    encounter = state.world.encounters.get(key)
    for stem, members in groups(encounter.npcs if encounter else ()).items():
        npc = replace(members[0], id=stem, name=stem)
        face = faces(replace(state.world, characters={stem: npc}))[stem]
        yield Group(face, len(members), _in_brief(statblock(state.ruleset, state.world, npc)))


def _in_brief(block: Statblock) -> list[str]:
    """Their usual attack, whose note begins with its damage, and how they defend."""
    attack = [f"{each.label} {each.value}, {re.split(', | · ', each.note)[0]}" for each in block.attacks[:1]]
    return [
        *(each.rstrip(", ") for each in attack),
        *(f"{each.label} {each.value}" for each in block.figures[:2]),
    ]
