"""Taking characters off the table, and bringing them back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from shadowtable.campaign.actions.cast import any_npc
from shadowtable.campaign.actions.fights import join_the_fight
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Leaving
from shadowtable.engine.model.glimpses import fell_unseen
from shadowtable.engine.model.seats import to_name
from shadowtable.engine.model.world import Character, Removed, World
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError

FOUND_GONE = "found-gone"
NPCS_KEPT = 100
"""The party is kept for good, but nobody misses last year's gangers."""

action = Actions()


@action("remove", "Remove from the table", by=By.GM, group="Sheet")
def remove(scene: TableScene) -> None:
    if scene.actor_id in scene.world.cast:
        scene.ask.note("They stay in the cast as they are, for their next scene.")
    elif not scene.actor.owner:
        scene.ask.note("They are kept as they are. More, then Bring someone back, returns them.")
    scene.declare(f"{scene.actor.name} leaves the table")
    leave(scene, [scene.actor])


@action("remove-npcs", "Remove NPCs", by=By.TABLE, group="NPCs", offered=lambda world, _: any_npc(world))
def remove_npcs(scene: TableScene) -> None:
    npcs = [each for each in scene.everyone() if each.npc]
    # Whoever went off the players' list by default would be known to have fallen.
    fallen = [each for each in npcs if _known_to_be_down(scene, each)]
    leaving = scene.ask.characters("who", "Remove", npcs, fallen)
    seen = to_name(leaving)
    scene.declare(f"Off the table: {listed(each.name for each in seen)}", about=seen)
    if unseen := [each for each in leaving if each not in seen]:
        scene.say(f"With them, unseen: {listed(each.name for each in unseen)}.", *unseen)
    leave(scene, leaving)


def _known_to_be_down(scene: TableScene, npc: Character) -> bool:
    is_out = scene.ruleset.health.is_out
    return is_out(scene.world, npc) and (npc.hidden or not fell_unseen(scene.world, npc, is_out))


@action(FOUND_GONE, "Someone is gone", by=By.QUEUE)
def found_gone(scene: TableScene) -> None:
    scene.declare(f"{scene.actor.name} is gone")
    scene.say(f"Nothing is left of {scene.actor.name}.")
    stage.send_away(scene, scene.actor)


def _gone(world: World, _actor: object = None) -> dict[str, Removed[Any]]:
    """Without the cast, who are brought on in their own way and are never forgotten."""
    return {key: each for key, each in world.removed.items() if key not in world.cast}


@action("bring-back", "Bring someone back", by=By.TABLE, group="Party", offered=_gone)
def bring_back(scene: TableScene) -> None:
    removed = _gone(scene.world)
    likeliest_first = sorted(removed, key=lambda key: (removed[key].characters[0].npc, -removed[key].number))
    options = {
        key: f"{removed[key].characters[0].name} (left {scene.world.time(removed[key].clock)})"
        for key in likeliest_first
    }
    kept = removed[scene.ask.one("who", "Who", options)]
    first = kept.characters[0]
    if first.owner and first.owner not in scene.world.characters:
        raise IllegalError(f"Bring back whoever {first.name} belongs to first.")
    scene.ask.note("They return as they left, with their wounds, their ledger and their player's seat.")
    scene.ask.note("They roll initiative to join the fight." if scene.world.fight else "")
    scene.declare(f"{first.name} is back", about=[first])
    come_back(scene, kept)


def come_back(scene: TableScene, kept: Removed[Any]) -> None:
    # No time has passed for them, so they owe no rent for it, and nothing has worn off.
    away = scene.now.clock - kept.clock
    for each in kept.characters:
        stage.take_place(scene, replace(each.later_by(away), searched=False))
    for due in kept.queue:
        scene.schedule(due.action, scene.now.characters[due.actor], due.at - kept.clock, **due.values)
    back = kept.characters[0].id
    scene.edit_world().removed = {key: each for key, each in scene.now.removed.items() if key != back}
    if scene.now.fight:
        join_the_fight(scene, kept.characters)


def leave(scene: TableScene, leaving: Sequence[Character]) -> None:
    had_a_turn = scene.now.fight and scene.now.fight.current
    for character in leaving:
        scene.tell(Leaving(character.id))
        # A system may have put them away itself, as it does a drone.
        if character.id in scene.now.characters:
            stage.let_go(scene, character)
            _keep(scene, scene.current(character))
            stage.depart(scene, character)
    if had_a_turn and scene.now.fight and not scene.now.fight.current:
        stage.pass_turn(scene)


def _keep(scene: TableScene, character: Character) -> None:
    now = scene.now
    going = [character, *(each for each in now.characters.values() if each.owner == character.id)]
    # What others were keeping up on them would never hear of its end.
    going = [each.without(*(effect.key for effect in each.effects if effect.kept_up)) for each in going]
    queue = tuple(due for due in now.queue if any(due.actor == each.id for each in going))
    number = 1 + max((each.number for each in now.removed.values()), default=0)
    removed = {**now.removed, character.id: Removed(tuple(going), now.clock, number, queue)}
    npcs = sorted(
        (key for key in removed if removed[key].characters[0].npc and key not in now.cast),
        key=lambda key: removed[key].number,
    )
    scene.edit_world().removed = {key: each for key, each in removed.items() if key not in npcs[:-NPCS_KEPT]}
