"""The table of target numbers and modifiers, in the shapes that forms and tests use."""

from typing import NamedTuple

from shadowtable.engine.model.explained import Part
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
