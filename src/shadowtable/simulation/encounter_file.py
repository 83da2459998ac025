"""A scenario as JSON: the file that the GM exports, and what workers are sent."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from shadowtable.campaign import envelope
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario

KIND = "encounter"


def write(scenario: Scenario[Any]) -> str:
    content = _adapter(scenario.system).dump_python(scenario, mode="json", exclude_defaults=True)
    return json.dumps(envelope.sealed(KIND, **content), indent=1, ensure_ascii=False)


def read(text: str | bytes) -> Scenario[Any]:
    content = envelope.opened(KIND, envelope.parsed(KIND, text))
    try:
        with envelope.checking(KIND):
            return _adapter(str(content.get("system"))).validate_python(content)
    except KeyError as error:
        raise InputError(f"The encounter names {error}, which is in none of this system's tables.") from None


@cache
def _adapter(system: str) -> TypeAdapter[Scenario[Any]]:
    scenario: Any = Scenario
    return TypeAdapter(scenario[ruleset(system).world])
