"""The actions that every system shares, and who may start which."""

from functools import cache

from shadowtable.campaign.actions import (
    building,
    cast,
    dice,
    effects,
    encounters,
    fights,
    money,
    settings,
    time,
)
from shadowtable.campaign.secrets import known_world
from shadowtable.campaign.state import State
from shadowtable.engine.actions import Action, Actions, By
from shadowtable.engine.seats import Seat
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError
from shadowtable.rulesets import ruleset

_SHARED = (fights, encounters, money, time, building, cast, effects, dice, settings)


@cache
def actions_of(system: str) -> Actions:
    own, shared = ruleset(system).actions, Actions.of(*(module.action for module in _SHARED))
    return Actions(own | {key: action for key, action in shared.items() if key not in own})


def permitted(state: State, seat: Seat, key: str, actor_id: str) -> Action:
    """The action, if this seat may start it for this character now."""
    action = actions_of(state.system).get(key)
    if action is None or action.by is By.QUEUE:
        raise InputError(f"There is no action {key!r}.")
    if action.by in (By.GM, By.TABLE) and not seat.gm:
        raise ForbiddenError("Only the GM can do that.")
    actor = state.world.characters.get(actor_id)
    if actor_id or action.by in (By.PLAYER, By.GM):
        if actor is None or not seat.sees(actor):
            raise StaleError("That character is no longer at the table.")
        if not seat.plays(actor):
            raise ForbiddenError(f"You cannot act for {actor.name}.")
    # Were it open only because of a secret, getting past this refusal would tell a player so.
    known = known_world(state.world, seat)
    if not (action.open_to(state.world, actor) and action.open_to(known, known.characters.get(actor_id))):
        raise IllegalError(f"{action.label} is not possible {f'for {actor.name} ' if actor else ''}right now.")
    return action
