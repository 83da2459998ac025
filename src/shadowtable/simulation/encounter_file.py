"""A scenario as JSON: the file that the GM exports, and what workers are sent."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from shadowtable.campaign import envelope
from shadowtable.campaign.house_rules import tried, try_sheet
from shadowtable.campaign.upgrades import upgrade
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import numbered

KIND = "encounter"


def write(scenario: Scenario[Any]) -> str:
    content = _adapter(scenario.system).dump_python(scenario, mode="json", exclude_defaults=True)
    return json.dumps(envelope.labelled(KIND, **content), indent=1, ensure_ascii=False)


def read(text: str | bytes) -> Scenario[Any]:
    content = envelope.opened(KIND, envelope.parsed(KIND, text))
    with tried("The encounter"), envelope.checking(KIND):
        system, game = str(content.get("system")), {"world": content["world"], "paused": {}}
        content["world"] = upgrade(system, game, content["format"])["world"]
        scenario = _adapter(system).validate_python(content)
    for key, character in scenario.world.characters.items():
        if key != character.id:
            raise InputError(f"The encounter is damaged: {character.name} is filed under another id.")
        try_sheet(ruleset(scenario.system), scenario.world, character)
    with tried("A fight"):
        numbered(scenario, 0, 0).play()
    return scenario


@cache
def _adapter(system: str) -> TypeAdapter[Scenario[Any]]:
    scenario: Any = Scenario
    return TypeAdapter(scenario[ruleset(system).world])
