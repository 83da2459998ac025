"""The state in which a campaign begins. `choices` may hold any of its system's campaign settings."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any

from shadowtable import rulesets
from shadowtable.campaign.drafts import starting
from shadowtable.campaign.game import Game
from shadowtable.campaign.state import State, to_document
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.unattended import Unattended
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import unknown


def new_campaign(system: str, choices: Mapping[str, str] | None = None) -> State:
    return beginning_with(system, _empty_world(system, choices or {}))


def demo_campaign(system: str, choices: Mapping[str, str] | None = None) -> State:
    """The system's sample characters, and an encounter for them."""
    ruleset, world = rulesets.ruleset(system), _empty_world(system, choices or {})
    form, answerer = Form(GM, {}, showing=False), Unattended(Random(0))
    scene = TableScene("", ruleset, world, "", form, answerer, paid=world)
    samples = ruleset.samples(world)
    for arrived, key in enumerate(ruleset.cast.party or samples, 1):
        scene.put(replace(samples[key], id=key, arrived=arrived))
        starting(scene, scene.now.characters[key])
    return beginning_with(system, replace(scene.now, encounters=ruleset.demo_encounters(world)))


def beginning_with(system: str, world: Any) -> State:
    return State.of(system, to_document(system, Game(world, {})))


def _empty_world(system: str, choices: Mapping[str, str]) -> Any:
    ruleset = rulesets.ruleset(system)
    chosen = {name: choices[name] for name in ruleset.campaign_settings if name in choices}
    for name, value in chosen.items():
        constant = ruleset.settings.constants()[name]
        if value not in constant.options:
            raise unknown(constant.label.lower(), value, constant.options)
    return ruleset.world(house_rules=chosen)
