"""May they? The offered buttons and the server's check both ask here."""

from collections.abc import Iterable
from typing import Any

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.fights import INITIATIVE, next_turn
from shadowtable.campaign.game import Game, Paused
from shadowtable.campaign.outlook import Outlook
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.unseen_turns import stepping_in
from shadowtable.engine.model.faculties import ALL_BUT_LIFE, in_the_way
from shadowtable.engine.model.glimpses import as_believed
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError

WAIT = "Wait for the turn order: the fight has no turn yet."


def permitted(game: Game[Any], outlook: Outlook, seat: Seat, key: str, actor_id: str) -> Action:
    """The action, if this seat may start it for this character now."""
    action = actions_of(outlook.system).get(key)
    if action is None or action.by is By.QUEUE:
        raise InputError(f"There is no action {key!r}.")
    if action.by in (By.GM, By.TABLE) and not seat.gm:
        raise ForbiddenError("Only the GM can do that.")
    actor = game.world.characters.get(actor_id)
    if actor_id or action.by in (By.PLAYER, By.GM):
        if actor is None or not seat.sees(actor):
            raise StaleError("That character is no longer at the table.")
        if not seat.plays(actor):
            raise ForbiddenError(f"You cannot act for {actor.name}.")
    # The reason is the one that the seat can know, and an action that only a secret opens stays shut.
    if reason := objection(outlook.known_to(seat), seat, action, actor_id):
        raise IllegalError(reason)
    in_truth = Outlook(outlook.system, stepping_in(game.world if seat.gm else as_believed(game.world), seat))
    if not seat.gm and objection(in_truth, seat, action, actor_id):
        raise IllegalError(_not_now(action, actor))
    if not seat.gm and action.needs & ALL_BUT_LIFE and _awaits_initiative(game, actor_id):
        raise IllegalError(WAIT)
    if action.key == next_turn.key and turn_is_passing(game.paused.values()) and not in_truth.world.fight.aside:
        raise IllegalError("The turn has been passed on already, and the next one waits for a roll.")
    return action


def objection(outlook: Outlook, seat: Seat, action: Action, actor_id: str) -> str:
    """Why the action is not open to them, if it is not."""
    world = outlook.world
    actor = world.characters.get(actor_id)
    if actor and action.needs:
        if hindrance := in_the_way(outlook.hindrances(actor_id), action.needs):
            return _not_now(action, actor, hindrance.state)
        if not seat.gm and between_turns(world) and action.needs & ALL_BUT_LIFE:
            return WAIT
    return "" if action.open_to(world, actor) else _not_now(action, actor)


def between_turns(world: Any) -> bool:
    return world.fight is not None and not world.fight.current


def turn_is_passing(waiting: Iterable[Paused[Any]]) -> bool:
    """As where each round has its own initiative."""
    return any(each.declaration.action == next_turn.key for each in waiting)


def _awaits_initiative(game: Game[Any], character: str) -> bool:
    if turn_is_passing(game.paused.values()):
        return True
    waiting = (each.declaration for each in game.paused.values())
    rolling = (each for each in (*waiting, *game.world.queue) if each.action == INITIATIVE)
    return any(character in each.values["who"].split(",") for each in rolling)


def _not_now(action: Action, actor: Any, state: str = "") -> str:
    who, why = f"for {actor.name} " if actor else "", f": {state[:1].lower()}{state[1:]}" if state else ""
    return f"{action.label} is not possible {who}right now{why}."
