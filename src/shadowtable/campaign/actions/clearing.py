"""Clearing away what a scene has left on the table."""

from collections.abc import Collection
from typing import Any, NamedTuple

from shadowtable.campaign import cast
from shadowtable.campaign.actions import countdowns, loot, maps
from shadowtable.campaign.actions.leaving import leave
from shadowtable.engine.actions.events import CloudsCleared, FightEnded, NodesCleared
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.glimpses import fell_unseen
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Character, Stance
from shadowtable.engine.system.system import System, TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError


class Clearing(NamedTuple):
    npcs: Collection[str] = ()
    nodes: Collection[str] = ()
    countdowns: Collection[str] = ()
    ends_fight: bool = False
    clouds: Collection[str] = ()
    takes_map: bool = False


NOTHING = Clearing()


def on_the_table(ruleset: System[Any, Any], world: Any) -> list[str]:
    """The keys of all that could be cleared away."""
    return [
        *(each.id for each in _npcs(world)),
        *ruleset.nodes(world),
        *ruleset.clouds(world),
        *world.countdowns,
    ]


def leaves_something(ruleset: System[Any, Any], world: Any) -> bool:
    return bool(world.staged and (on_the_table(ruleset, world) or world.fight or loot.unfound(world)))


def ask_clearing(ask: Form, ruleset: System[Any, Any], world: Any, following: str = "") -> Clearing:
    """What came with the scene is ticked, and what is spent. The cast of the `following` scene stay."""
    if not world.staged:
        return NOTHING
    staying = cast.in_scene(world, following)
    npcs = [each for each in _npcs(world) if each.id not in staying]
    fallen = [each for each in npcs if ruleset.health.is_out(world, each)]
    run_out = [key for key, each in world.countdowns.items() if each.ends <= world.clock]
    found = (each.id for each in fallen if each.hidden or not fell_unseen(world, each, ruleset.health.is_out))
    kept = set(world.staged.earlier) - {*found, *run_out}

    def ticked(name: str, label: str, options: dict[str, str]) -> list[str]:
        return ask.many(name, label, options, options.keys() - kept) if options else []

    clearing = Clearing(
        ticked("npcs", "Take off the table", {each.id: each.name for each in npcs}),
        ticked("nodes", "Remove these nodes", ruleset.nodes(world)),
        ticked("countdowns", "Stop these countdowns", {key: x.name for key, x in world.countdowns.items()}),
        bool(world.fight) and ask.switch("end_fight", "End the fight", True),
        ticked("clouds", "Clear these clouds", ruleset.clouds(world)),
        # A scene that follows sees to the map itself.
        bool(world.map and not following) and ask.switch("map_off", "Take the map off", True),
    )
    if any(key in world.cast for key in clearing.npcs):
        ask.note("The cast keep their wounds and their gear for their next scene.")
    going = (each for each in fallen if each.id in clearing.npcs and each.side is Stance.FOE)
    if unsearched := [each.name for each in going if not (each.searched or each.hidden)]:
        ask.warn(f"Nobody has searched {listed(unsearched)}.")
    if unfound := loot.unfound(world):
        ask.warn(f"Not found, and left behind: {listed(map(loot.label, unfound.values()))}.")
    return clearing


def clear(scene: TableScene, clearing: Clearing) -> None:
    if clearing.ends_fight and scene.now.fight:
        if scene.waiting:
            raise IllegalError(f"Finish what is waiting first, or end the fight: {listed(scene.waiting)}.")
        scene.tell(FightEnded())
        scene.edit_world().fight = None
    names = {each.id: each.name for each in _npcs(scene.now) if each.id in clearing.npcs}
    nodes = {key: name for key, name in scene.ruleset.nodes(scene.now).items() if key in clearing.nodes}
    clocks = {key: each.name for key, each in scene.now.countdowns.items() if key in clearing.countdowns}
    if nodes:  # First, as their IC goes with them.
        scene.tell(NodesCleared(tuple(nodes)))
    leave(scene, [each for each in _npcs(scene.now) if each.id in names])
    for key in clocks:
        countdowns.stop(scene, key)
    if clouds := {key: name for key, name in scene.ruleset.clouds(scene.now).items() if key in clearing.clouds}:
        scene.tell(CloudsCleared(tuple(clouds)))
    if clearing.takes_map:
        maps.put_away(scene)
    if not scene.now.fight:
        scene.edit_world().shelved = {}
    if gone := [*names.values(), *nodes.values(), *clocks.values(), *clouds.values()]:
        scene.say(f"Cleared away: {listed(gone)}.", audience=GM_ONLY)


def _npcs(world: Any) -> list[Character]:
    """One who belongs to another comes and goes with them."""
    free = (each for each in world.characters.values() if each.npc and not each.owner)
    return sorted(free, key=lambda each: each.arrived)
