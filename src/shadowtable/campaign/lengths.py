"""A length on a map, as the GM types it."""

import re
from math import ceil

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.maps import FOOT, METRE, Unit
from shadowtable.errors import InputError
from shadowtable.geometry.layout import MAX_METRES

SHORTEST = 0.1


def ask_metres(ask: Form, name: str, label: str, default: float, unit: Unit) -> float:
    """It is typed in that unit, unless it names the other."""
    typed = ask.text(name, label, f"{round(default / unit.metres, 2):g}", required=True, most=20)
    try:
        return read_metres(typed, unit)
    except InputError as error:
        ask.mark(str(error))
        return default


def read_metres(typed: str, unit: Unit) -> float:
    found = re.fullmatch(r"([0-9]{0,5}(?:[.,][0-9]{1,2})?) ?(m|ft)?", typed.strip().lower())
    named = {each.symbol: each for each in (METRE, FOOT)}
    metres = float(found[1].replace(",", ".") or 0) * named.get(found[2], unit).metres if found else 0
    if not SHORTEST <= metres <= MAX_METRES:
        least, examples = ceil(10 * SHORTEST / unit.metres) / 10, (unit, FOOT if unit is METRE else METRE)
        usual = " or ".join(each.length(1.5) for each in examples)
        raise InputError(f"Give a length from {least} to {longest(unit)}, such as {usual}.")
    return round(metres, 2)


def longest(unit: Unit) -> str:
    return f"{int(MAX_METRES / unit.metres):,} {unit.plural}"
