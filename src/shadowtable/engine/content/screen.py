"""The rules in brief, for the GM's screen and the foot of a printed sheet."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from shadowtable.engine.content import guide
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Settings


class Reminder(NamedTuple):
    label: str
    value: str = ""
    note: str = ""
    origin: Origin | None = None


def panels(settings: Settings, *, for_a_sheet: bool = False) -> dict[str, list[Reminder]]:
    """By title. A panel has `lines`, or shows those rows of a `table` that fit its `where`."""
    return {
        title: list(_rows(settings, panel) if "table" in panel else _lines(settings, panel["lines"]))
        for title, panel in guide.read(settings.folder, "screen").items()
        if panel.get("on_sheets") or not for_a_sheet
    }


def _lines(settings: Settings, lines: Mapping[str, Any]) -> Iterator[Reminder]:
    for label, line in lines.items():
        if isinstance(line, str) or getattr(settings, line["when"]):
            yield Reminder(label, note=guide.filled(settings, line if isinstance(line, str) else line["text"]))


def _rows(settings: Settings, panel: Mapping[str, Any]) -> Iterator[Reminder]:
    for row in getattr(settings, panel["table"]).values():
        if all(getattr(row, column) in among.split() for column, among in panel.get("where", {}).items()):
            label = _cells(row, panel.get("label", "")) or row.name
            yield Reminder(label, _cells(row, panel.get("value", "")), _note(row, panel), row.origin)


def _note(row: Row, panel: Mapping[str, Any]) -> str:
    """It is left out where the row has none of its figures."""
    note = panel.get("note", "")
    return _cells(row, note) if any(getattr(row, each) for each in re.findall(r"\{(\w+)\}", note)) else ""


def _cells(row: Row, text: str) -> str:
    return re.sub(r"(?<!\w)-(?=\d)", "−", text.format_map(vars(row)))
