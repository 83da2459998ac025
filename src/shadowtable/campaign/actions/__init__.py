"""The actions that every system shares."""

from functools import cache

from shadowtable.campaign.actions import (
    building,
    cast,
    countdowns,
    dice,
    drawing,
    effects,
    encounters,
    fights,
    leaving,
    loot,
    maps,
    members,
    money,
    settings,
    time,
)
from shadowtable.engine.actions.action import Action, Actions
from shadowtable.rulesets import ruleset

_SHARED = (
    fights,
    encounters,
    money,
    loot,
    time,
    countdowns,
    building,
    cast,
    members,
    leaving,
    effects,
    dice,
    settings,
    maps,
    drawing,
)


@cache
def actions_of(system: str) -> dict[str, Action]:
    own, shared = ruleset(system).actions, Actions.of(*(module.action for module in _SHARED))
    return own | {key: action for key, action in shared.items() if key not in own}
