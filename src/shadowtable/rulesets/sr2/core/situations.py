"""The table of target numbers and modifiers, in the shapes that forms and tests use."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.model.explained import Part
from shadowtable.rulesets.sr2.settings import Settings


class Band(NamedTuple):
    """One of a weapon's ranges, in metres."""

    target: Part
    near: int
    far: int


@lru_cache(maxsize=1024)
def part(settings: Settings, key: str, times: int = 1) -> Part:
    row = settings.situations[key]
    return Part(row.name, row.target * times)


@lru_cache(maxsize=256)
def names(settings: Settings, category: str) -> dict[str, str]:
    return {key: row.name for key, row in settings.situations.items() if row.category == category}


@lru_cache(maxsize=256)
def bands(settings: Settings, ends: tuple[int, ...]) -> dict[str, Band]:
    return {
        key: Band(Part(f"{name} range", settings.situations[key].target), near, far)
        for (key, name), near, far in zip(names(settings, "range").items(), (0, *ends), ends, strict=False)
    }


@lru_cache(maxsize=256)
def band_labels(settings: Settings, ends: tuple[int, ...]) -> dict[str, str]:
    return {
        key: f"{settings.situations[key].name}, to {band.far} m" for key, band in bands(settings, ends).items()
    }
