"""The many lines of a long while, in few enough to read."""

import re
from collections.abc import Iterable

from shadowtable.engine.actions.scene import Line, Tone

_COUNT = re.compile(r" ?\d[\d,]*(?![\d,]*¥)(?:( [a-z]+?)(?:e?s|e)?\b)?")
"""A number, and the stem of its unit, which may be singular or plural. Sums of money are never passed over."""


def summed_up(lines: Iterable[Line]) -> list[Line]:
    """Lines that differ only in their numbers become the last of them. News of those who heal comes first."""
    alike: dict[tuple[object, ...], list[Line]] = {}
    for line in lines:
        kind = (_COUNT.sub(r"\1", line.text), line.about, line.audience)
        alike[kind] = [*alike.pop(kind, []), line]
    few = [_as_one(each) for each in alike.values()]
    healing = {line.about for line in few if line.tone is Tone.GOOD}
    return sorted(few, key=lambda line: line.about not in healing)


def _as_one(alike: list[Line]) -> Line:
    last, count = alike[-1], len(alike)
    if count == 1:
        return last
    same = all(each.text == last.text for each in alike)
    often = f"{count} times" if same else f"the last of {count}"
    verdict = f"{last.verdict} × {count}" if same and _COUNT.search(last.verdict) else last.verdict
    return last._replace(text=f"{last.text.removesuffix('.')} ({often}).", verdict=verdict)
