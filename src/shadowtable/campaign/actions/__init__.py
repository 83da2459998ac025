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
SHARED = Actions.of(*(module.action for module in _SHARED))


@cache
def actions_of(system: str) -> dict[str, Action]:
    own = ruleset(system).actions
    return own | {key: action for key, action in SHARED.items() if key not in own}
