"""The few numbers by which a GM judges an NPC who is not at the table yet."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Glance, Item

FIGURES = 6


class Statblock(NamedTuple):
    name: str
    glance: Glance
    figures: Sequence[Item]
    attacks: Sequence[Item]


def statblock(ruleset: System[Any, Any], world: Any, npc: Character) -> Statblock:
    npc = replace(npc, id="statblock", npc=True)
    world = replace(world, characters={npc.id: npc}, fight=None)
    sheet = ruleset.sheet(world, npc)
    figures = next((each.items for each in sheet if each.style == "tiles"), ())
    attacking = {"attack", *(each.action for each in ruleset.attacks(world, npc).values())}
    listed = (item for each in sheet if each.style == "list" for item in each.items)
    attacks = [each for each in listed if each.button and each.button.action in attacking]
    return Statblock(npc.name, ruleset.glance(world, npc), figures[:FIGURES], attacks)
