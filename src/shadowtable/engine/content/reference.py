"""The rules reference: a TOML file for each chapter, in the system's `data/reference` folder."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Settings


@dataclass(frozen=True)
class Topic:
    key: str
    chapter: str
    title: str
    text: str  # Blank lines part its paragraphs.
    rulings: Sequence[str] = ()  # What we decided where the rulebook is unclear.
    stand_ins: Sequence[str] = ()  # Our figures for those that were lost, where no table holds them.
    tables: Sequence[str] = ()

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(paragraph.split()) for paragraph in self.text.strip().split("\n\n")]


class Cell(NamedTuple):
    column: str
    text: str
    origin: Origin


@cache
def _read(folder: Path) -> dict[str, Topic]:
    """A file starts with its `chapter` and its `order` among the chapters. Each TOML table is a topic."""
    chapters = sorted(
        (tomllib.loads(file.read_text("utf-8")) for file in folder.glob("*.toml")),
        key=lambda each: each["order"],
    )
    return {
        key: Topic(key, chapter["chapter"], **topic)
        for chapter in chapters
        for key, topic in chapter.items()
        if isinstance(topic, dict)
    }


def topics(settings: Settings) -> Mapping[str, Topic]:
    return _read(settings.folder / "reference")


def tables(settings: Settings) -> dict[str, Topic]:
    """Those that the reference shows, each with the first topic that does."""
    return {table: topic for topic in reversed(list(topics(settings).values())) for table in topic.tables}


def cells(settings: Settings, row: Row) -> Iterator[Cell]:
    """A row's values that differ from their column's default, each with its origin."""
    for column in fields(row):
        value = getattr(row, column.name)
        if column.name == "modifiers":
            text = ", ".join(settings.vocabulary.describe(each) + " a level" * each.per_level for each in value)
        elif column.name in ("key", "name", "about", "origin", "origins") or value == column.default:
            continue
        else:
            text = _text(value)
        if text:
            yield Cell(column.name.replace("_", " ").capitalize(), text, row.origin_of(column.name))


def _text(value: Any) -> str:
    if is_dataclass(value):
        return ""
    if isinstance(value, Mapping):
        return ", ".join(f"{_text(key)} {_text(each)}" for key, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, int):
        return ("yes" if value else "no") if isinstance(value, bool) else f"{value:,}"
    return str(value).replace("_", " ")
