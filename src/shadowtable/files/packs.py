"""A campaign's house rules as one TOML file. It holds values, and never code."""

import tomllib
from typing import Any

import tomli_w

from shadowtable.campaign import envelope
from shadowtable.campaign.game import HouseRules
from shadowtable.campaign.house_rules import with_row
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.setting import Setting
from shadowtable.errors import InputError, unknown

KIND = "pack"
_SECTIONS = ("kind", "format", "system", "settings", "tables")


def write_pack(system: str, settings: Settings) -> str:
    constants = {name: value for name, value in settings.house_rules.items() if name in settings.constants()}
    tables = {table: rows for table in settings.tables() if (rows := settings.changes(table))}
    return tomli_w.dumps(envelope.labelled(KIND, system, settings=constants, tables=_without_blanks(tables)))


def read_pack(system: str, settings: Settings, content: bytes) -> HouseRules:
    try:
        parsed = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not a pack in TOML: {error}.") from None
    pack = envelope.opened(KIND, parsed, system)
    for section in pack.keys() - _SECTIONS:
        raise unknown("section", section, _SECTIONS)
    changes: dict[str, Setting] = {}
    for name, value in _entries("settings", pack.get("settings", {})).items():
        if name not in settings.constants():
            raise unknown("setting", name, settings.constants())
        settings.constants()[name].check(value)
        changes[name] = value
    for table, rows in _entries("tables", pack.get("tables", {})).items():
        for key, values in _entries(table, rows).items():
            try:
                changes |= with_row(settings, table, key, _entries(f"{table}, {key}", values))
            except TypeError:
                raise InputError(f"{table}, {key}: a row holds no dates or times.") from None
    return changes


def _entries(where: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{where} must be a TOML table.")
    return value


def _without_blanks(value: Any) -> Any:
    """TOML has no null. A value that is left out takes its default, which is then None."""
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items() if each is not None}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value
