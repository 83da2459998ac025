"""The table of target numbers and modifiers, in the shapes that forms and tests use."""

from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2.settings import Settings


class Band(NamedTuple):
    """One of a weapon's ranges, in metres."""

    target: Part
    near: int
    far: int


def part(settings: Settings, key: str, times: int = 1) -> Part:
    row = settings.situations[key]
    return Part(row.name, row.target * times)


def pace(settings: Settings, key: str) -> Part:
    row = settings.paces[key]
    return Part(row.name, row.target)


def bands(settings: Settings, ends: tuple[int, ...]) -> dict[str, Band]:
    return {
        key: Band(Part(f"{name} range", settings.situations[key].target), near, far)
        for (key, name), near, far in zip(settings.ranges.items(), (0, *ends), ends, strict=False)
    }


def band_at(known: dict[str, Band], metres: float) -> str:
    """Beyond them all, it is the last."""
    return next((key for key, each in known.items() if metres <= each.far), next(reversed(known)))


def cover_on(settings: Settings, line: Sightline) -> str:
    """Any cover is partial. With no line of sight, it is blind fire."""
    none, *others = settings.situations_of["cover"]
    return others[0 if line.clear else -1] if line.cover and others else none
