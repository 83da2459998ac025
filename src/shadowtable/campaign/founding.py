"""The state in which a campaign begins. `choices` may hold any of its system's campaign settings."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from shadowtable.campaign.state import Game, State, to_document
from shadowtable.errors import unknown
from shadowtable.rulesets import ruleset


def new_campaign(system: str, choices: Mapping[str, str] | None = None) -> State:
    return beginning_with(system, _empty_world(system, choices or {}))


def demo_campaign(system: str, choices: Mapping[str, str] | None = None) -> State:
    """The system's sample characters, and an encounter for them."""
    world = _empty_world(system, choices or {})
    samples = enumerate(ruleset(system).samples(world).items(), 1)
    party = {key: replace(sample, id=key, arrived=arrived) for arrived, (key, sample) in samples}
    return beginning_with(
        system, replace(world, characters=party, encounters=ruleset(system).demo_encounters(world))
    )


def beginning_with(system: str, world: Any) -> State:
    return State.of(system, to_document(system, Game(world, {})))


def _empty_world(system: str, choices: Mapping[str, str]) -> Any:
    rules = ruleset(system)
    settings = {name: choices[name] for name in rules.campaign_settings if name in choices}
    for name, value in settings.items():
        constant = rules.rules.constants()[name]
        if value not in constant.options:
            raise unknown(constant.label.lower(), value, constant.options)
    return rules.world(settings=settings)
