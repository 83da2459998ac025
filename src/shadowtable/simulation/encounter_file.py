"""A scenario as JSON: the file that the GM exports, and what workers are sent."""

import json
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario

KIND = "shadowtable encounter"
FORMAT = 1
MAX_BYTES = 5 * 1024 * 1024


def write(scenario: Scenario[Any]) -> str:
    content = _adapter(scenario.system).dump_python(scenario, mode="json", exclude_defaults=True)
    return json.dumps({"kind": KIND, "format": FORMAT, **content}, indent=1, ensure_ascii=False)


def read(text: str | bytes) -> Scenario[Any]:
    if len(text) > MAX_BYTES:
        raise InputError("An encounter file is at most 5 MB.")
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not an encounter file: {error}.") from None
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise InputError("This is not an encounter file. Export one from the simulation page.")
    if content.get("format") != FORMAT:
        raise InputError("This encounter was saved by a newer Shadowtable. Update to open it.")
    try:
        return _adapter(str(content.get("system"))).validate_python(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"The encounter is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from None
    except KeyError as error:
        raise InputError(f"The encounter names {error}, which is in none of this system's tables.") from None


@cache
def _adapter(system: str) -> TypeAdapter[Scenario[Any]]:
    scenario: Any = Scenario
    return TypeAdapter(scenario[ruleset(system).world])
