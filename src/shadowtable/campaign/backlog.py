"""What must be answered before the game can go on."""

from collections.abc import Iterable
from typing import Any

from shadowtable.campaign.game import Paused
from shadowtable.campaign.log import Prompt
from shadowtable.campaign.secrets import as_heard
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.unseen_turns import in_one_owed_turn
from shadowtable.engine.model.faculties import ALL_BUT_LIFE
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import Due, World
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError

PLAIN_ROLLS = ("roll", "test")
OUTSIDE_THE_TURNS = (*PLAIN_ROLLS, "ask-test")


def mind(scene: TableScene, action: Action, waiting: Iterable[Paused[Any]]) -> None:
    """Before an action begins. Its form and the table both ask here."""
    if action.moves_on and not scene.ask.lenient:
        _wait_for_the_queue(waiting)
    if action.ends_turn and not scene.ask.lenient:
        hold_the_turn(scene, waiting)
    if must_wait(action) and (prompt := owed(waiting, scene.seat).get(scene.actor_id)):
        scene.disallow(f"{prompt.name} must first answer “{prompt.title}”, which is waiting.")


def holding_the_turn(world: World, seat: Seat, waiting: Iterable[Paused[Any]]) -> Paused[Any] | None:
    """What would land on another turn, were this one to end.

    A secret holds up only the GM, and the owed turn of a hidden NPC waits only for what was begun in it.
    """
    for paused in waiting if world.fight else ():
        if paused.then.fight and paused.declaration.action not in OUTSIDE_THE_TURNS:
            elsewhere = world.fight and world.fight.aside and not in_one_owed_turn(paused.then, world)
            if not elsewhere and paused.known_to(seat):
                return paused
    return None


def hold_the_turn(scene: TableScene, waiting: Iterable[Paused[Any]]) -> None:
    if paused := holding_the_turn(scene.world, scene.seat, waiting):
        title = as_heard(paused.entry, scene.seat).title
        for_players = f"“{title}” is still waiting. The turn can end once that is answered."
        raise IllegalError(_still_waiting(paused) if scene.seat.gm else for_players)


def must_wait(action: Action) -> bool:
    """For an answer that its actor owes. Paperwork and plain rolls need not."""
    return bool(action.needs & ALL_BUT_LIFE) and action.key not in PLAIN_ROLLS


def owed(waiting: Iterable[Paused[Any]], seat: Seat) -> dict[str, Prompt]:
    """By character: for what has fallen due, or comes of their own action. A defence stops nobody."""
    return {
        prompt.who: prompt
        for paused in waiting
        for prompt in paused.prompts
        if prompt.who and seat.hears(prompt.audience) and paused.declaration.action not in PLAIN_ROLLS
        if paused.declaration.queued or paused.declaration.actor == prompt.who
    }


def latecomers(world: World, waiting: Iterable[Paused[Any]]) -> list[Due]:
    """What other deeds have set off while the queue was held up."""
    holding = [each for each in waiting if each.declaration.queued]
    due = (each for each in world.queue if each.at <= world.clock)
    return [each for each in due if any(each not in paused.then.queue for paused in holding)]


def _wait_for_the_queue(waiting: Iterable[Paused[Any]]) -> None:
    for paused in waiting:
        if paused.declaration.queued:
            raise IllegalError(_still_waiting(paused))


def _still_waiting(paused: Paused[Any]) -> str:
    asked = listed(dict.fromkeys(f"{each.name}: {each.title}" for each in paused.prompts))
    return f"{paused.entry.title} is still waiting. Answer or cancel it first ({asked})."
