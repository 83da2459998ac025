"""What must be answered before the game can go on."""

from collections.abc import Iterable
from typing import Any

from shadowtable.campaign.game import Paused
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.faculties import ALL_BUT_LIFE
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.world import Due, World
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError

PLAIN_ROLLS = ("roll", "test")


def mind(scene: TableScene, action: Action, waiting: Iterable[Paused[Any]]) -> None:
    """Before an action begins. Its form and the table both ask here."""
    if action.moves_on and not scene.ask.lenient:
        _wait_for_the_queue(waiting)
    if scene.actor_id and action.needs & ALL_BUT_LIFE and action.key not in PLAIN_ROLLS:
        _answer_first(scene, waiting)


def latecomers(world: World, waiting: Iterable[Paused[Any]]) -> list[Due]:
    """What other deeds have set off while the queue was held up."""
    holding = [each for each in waiting if each.declaration.queued]
    due = (each for each in world.queue if each.at <= world.clock)
    return [each for each in due if any(each not in paused.then.queue for paused in holding)]


def _wait_for_the_queue(waiting: Iterable[Paused[Any]]) -> None:
    for paused in waiting:
        if paused.declaration.queued:
            asked = listed(dict.fromkeys(f"{each.name}: {each.title}" for each in paused.prompts))
            raise IllegalError(f"{paused.entry.title} is still waiting. Answer or cancel it first ({asked}).")


def _answer_first(scene: TableScene, waiting: Iterable[Paused[Any]]) -> None:
    """For what has fallen due, or comes of their own action. A defence against someone else's stops nobody."""
    for paused in waiting:
        declared = paused.declaration
        if declared.queued or (declared.actor == scene.actor_id and declared.action not in PLAIN_ROLLS):
            for prompt in paused.prompts:
                if prompt.who == scene.actor_id and (scene.seat.gm or prompt.audience != GM_ONLY):
                    scene.disallow(f"{prompt.name} must first answer “{prompt.title}”, which is waiting.")
                    return
