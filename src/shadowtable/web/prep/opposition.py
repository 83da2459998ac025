"""A scene's opposition, as the dock shows it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from shadowtable.campaign.faces import Face, faces
from shadowtable.campaign.state import State
from shadowtable.simulation.difficulty import Gauge
from shadowtable.simulation.scenario import facing, groups

gauge = Gauge()


class Group(NamedTuple):
    face: Face
    size: int
    numbers: list[str]


def opposition(state: State, key: str) -> Iterator[Group]:
    encounter = state.world.encounters.get(key)
    for stem, members in groups(encounter.npcs if encounter else ()).items():
        world = facing(state.world, [], (replace(members[0], name=stem),))
        (npc,) = world.characters.values()
        yield Group(faces(world)[npc.id], len(members), _numbers(state, world, npc))


def _numbers(state: State, world: Any, npc: Any) -> list[str]:
    ruleset = state.ruleset
    items = [item for section in ruleset.sheet(world, npc) for item in section.items]
    attacks = [each for each in items if each.button and each.button.action == "attack"]
    figures = (f"{each.label} {each.value}".strip() for each in attacks[:2])
    return list(filter(None, [*figures, ruleset.health.glance(world, npc).summary]))
