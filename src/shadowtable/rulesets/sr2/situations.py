"""The table of target numbers and modifiers, in the shapes that forms and tests use."""

from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.explained import Part
from shadowtable.rulesets.sr2.rules import Rules


class Band(NamedTuple):
    """One of a weapon's ranges, in metres."""

    target: Part
    near: int
    far: int


@lru_cache(maxsize=1024)
def part(rules: Rules, key: str, times: int = 1) -> Part:
    row = rules.situations[key]
    return Part(row.name, row.target * times)


@lru_cache(maxsize=256)
def names(rules: Rules, category: str) -> dict[str, str]:
    return {key: row.name for key, row in rules.situations.items() if row.category == category}


@lru_cache(maxsize=256)
def bands(rules: Rules, ends: tuple[int, ...]) -> dict[str, Band]:
    return {
        key: Band(Part(f"{name} range", rules.situations[key].target), near, far)
        for (key, name), near, far in zip(names(rules, "range").items(), (0, *ends), ends, strict=False)
    }


@lru_cache(maxsize=256)
def band_labels(rules: Rules, ends: tuple[int, ...]) -> dict[str, str]:
    return {key: f"{rules.situations[key].name}, to {band.far} m" for key, band in bands(rules, ends).items()}
