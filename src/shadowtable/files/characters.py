"""Character files from other programs."""

from typing import IO, Any

from shadowtable.engine.ruleset import Imported, Ruleset
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS, ruleset

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
TOO_LARGE = f"A character file is at most {MAX_MEGABYTES} MB."


def read_character(rules: Ruleset[Any, Any], world: Any, file: IO[bytes]) -> Imported[Any]:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return rules.read_character(world, content)


def read_any_character(file: IO[bytes]) -> tuple[str, Imported[Any]]:
    """The first system that can read the file, and what it made of it."""
    refusals = []
    for system in SYSTEMS:
        if ruleset(system).imports:
            file.seek(0)
            try:
                return system, read_character(ruleset(system), ruleset(system).world(), file)
            except InputError as error:
                refusals.append(str(error))
    raise InputError(" ".join(dict.fromkeys(refusals)) or "No system reads character files.")
