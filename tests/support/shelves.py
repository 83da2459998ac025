"""What is wrong with a catalogue: rows that nobody would pick, that are another renamed, or unexplained."""

from collections import Counter
from decimal import Decimal
from itertools import combinations, permutations

from shadowtable.engine.content.rows import Origin, row_values

LABELS = {"key", "name", "about", "origin", "origins", "group", "grade"}


def shelf_faults(table, *, high=(), low=(), same=None, ignore=()):
    """Each fault of a table, as a sentence. A test asserts that there are none.

    `high` and `low` name the figures that are better so: columns, or functions of a row. "modifiers" may be
    among them, and counts each modifier as a figure. Only rows that agree in `same` are compared, by default
    in every other column but those to `ignore`. A row that is not our stand-in may be beaten, or be a twin.
    """
    rows = list(table.values())
    values = {row.key: row_values(row) for row in rows}
    columns = [name for name in values[rows[0].key] if name not in LABELS and name not in ignore]
    if same is None:
        same = [name for name in columns if name not in (*high, *low)]
    kinds = {row.key: [_read(row, each) for each in same] for row in rows}
    merits = {row.key: _merits(row, high, low) for row in rows}

    def beats(one, other):
        ours, theirs = merits[one.key], merits[other.key]
        leads = [ours[figure] - theirs[figure] for figure in {*ours, *theirs}]
        return kinds[one.key] == kinds[other.key] and any(leads) and min(leads) >= 0

    def twins(one, other):
        return all(values[one.key][name] == values[other.key][name] for name in columns)

    return [
        *(f"{row.name} has no line about it." for row in rows if not row.about),
        *(
            f"{one.name} and {other.name} differ only in name."
            for one, other in combinations(rows, 2)
            if Origin.STAND_IN in (one.origin, other.origin) and twins(one, other)
        ),
        *(
            f"{one.name} beats {other.name}."
            for one, other in permutations(rows, 2)
            if other.origin is Origin.STAND_IN and beats(one, other)
        ),
    ]


def _read(row, figure):
    return figure(row) if callable(figure) else getattr(row, figure)


def _merits(row, high, low):
    """More is better in each."""
    merits = Counter()
    for sign, figures in ((1, high), (-1, low)):
        for figure in figures:
            if figure == "modifiers":
                for each in row.modifiers:
                    merits[each.on, each.channel, each.when, each.per_level] += sign * each.by
            else:
                merits[figure] = sign * Decimal(_read(row, figure))
    return merits
