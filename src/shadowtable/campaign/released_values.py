"""A campaign from the first release keeps the figures that it was played with, as house rules.

A system lists the printed values that have changed since in `data/release-1.toml`, a pack without an envelope.
"""

import json
import tomllib
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from shadowtable import rulesets
from shadowtable.campaign.game import HouseRules
from shadowtable.engine.content.rows import read_row, row_values
from shadowtable.engine.content.settings import HIDDEN
from shadowtable.engine.model.setting import Setting
from shadowtable.errors import InputError

PACK = "release-1.toml"


def with_released_values(system: str, house_rules: HouseRules) -> dict[str, Setting]:
    """What the campaign has set itself holds, column by column."""
    return _merged(system, tuple(house_rules.items()))


@lru_cache(maxsize=8)  # They are the same in most records of a log.
def _merged(system: str, own: tuple[tuple[str, Setting], ...]) -> dict[str, Setting]:
    constants, rows = _released(system)
    house_rules = constants | dict(own)
    for name, columns in rows.items():
        house_rules[name] = _written(columns | json.loads(str(house_rules.get(name) or "{}")))
    for name, change in own:
        if change and _is_new(system, name):
            house_rules[name] = _written(_in_full(system, name, json.loads(str(change))))
    return house_rules


@cache
def _released(system: str) -> tuple[dict[str, Setting], dict[str, dict[str, Any]]]:
    file = rulesets.ruleset(system).settings.folder / PACK
    pack = tomllib.loads(file.read_text("utf-8")) if file.exists() else {}
    tables = pack.get("tables", {}).items()
    rows = {f"{table}/{key}": columns for table, changed in tables for key, columns in changed.items()}
    return pack.get("settings", {}), rows


@cache
def _released_keys(system: str) -> dict[str, set[str]]:
    listing = tomllib.loads(Path(__file__).with_name("release-1-keys.toml").read_text("utf-8"))
    return {table: set(keys.split()) for table, keys in listing[system].items()}


def _is_new(system: str, name: str) -> bool:
    """Whether it names a row that is printed today, and was then the campaign's own."""
    table, _, key = name.partition("/")
    if table not in _released_keys(system) or key in _released_keys(system)[table]:
        return False
    return key in rulesets.ruleset(system).settings.of({}).keys(table)


def _in_full(system: str, name: str, columns: dict[str, Any]) -> dict[str, Any]:
    """With the columns that it left at their defaults, or the printed row would show through there."""
    settings, (table, _, key) = rulesets.ruleset(system).settings, name.partition("/")
    stated = {column: value for column, value in columns.items() if column != HIDDEN}
    with suppress(InputError):  # The house rules page lists a row that cannot be read.
        row = read_row(stated | {"key": key}, settings.tables()[table].row, settings.vocabulary)
        whole = row_values(row)
        return {column: whole[column] for column in whole.keys() - {"key", "origin", "origins"}} | columns
    return columns


def _written(columns: dict[str, Any]) -> str:
    return json.dumps(columns, sort_keys=True, ensure_ascii=False)
