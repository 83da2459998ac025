"""Finding the row that a file means: by its catalogue id, and then by its English or German name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from shadowtable.rulesets.sr6.building.importing.dossier import Thing
from shadowtable.rulesets.sr6.building.tables import Ware
from shadowtable.rulesets.sr6.settings import Settings

OF_ITEMS = (
    "weapons",
    "armor",
    "devices",
    "vehicles",
    "explosives",
    "ammunition",
    "accessories",
    "gear",
    "programs",
    "foci",
    "ware",
)
OTHERS = ("qualities", "spells", "powers", "forms", "papers", "ammo_types", "grades")
# Where a thing may be found, if not just in the table that its file names.
ALSO_IN = {
    "": OF_ITEMS,
    "weapons": ("weapons", "explosives", "gear"),
    "armor": ("armor", "accessories", "gear"),
    "ware": ("ware", "devices"),
    "devices": ("devices", "ware"),
}
# Ids from before Genesis and Commlink6 agreed on them.
ALIASES = {
    "ares_predator": "ares_predator_vi",
    "colt_america": "colt_america_l36",
    "ingram_smartgun": "ingram_smartgun_xi",
    "synthleather": "synthleather_jacket",
    "sony_emperor": "sony_emporer",
    "spare_clip": "spare_clip_new",
    "bone_lacing_aluminum": "bone_lacing_aluminium",
}
RATED = re.compile(r"(.+?)[,_ ]*(?:(?:rating|stufe)[_ ]*)?(?<![0-9])([0-9]{1,2})", re.IGNORECASE)
BRACKETS = re.compile(r" *\((.*)\)")


class Found(NamedTuple):
    table: str
    row: Any
    level: int = 0  # One that was folded into its name.
    choices: tuple[str, ...] = ()  # And what was in brackets.


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


@lru_cache(maxsize=4)
def _index(settings: Settings) -> Mapping[str, list[tuple[str, Any, bool]]]:
    """By plain name. One such as "Smartlink (Cybereye)" is under its family's name too, inexactly."""
    found = defaultdict(list)
    for table in (*OF_ITEMS, *OTHERS):
        for row in getattr(settings, table).values():
            names = {row.key, row.name, row.german, *row.ids}
            for name in {plain(each) for each in names} - {""}:
                found[name].append((table, row, True))
            for name in {plain(BRACKETS.sub("", each)) for each in names if "(" in each}:
                found[name].append((table, row, False))
    return found


def _taken_apart(name: str) -> tuple[str, int, tuple[str, ...]]:
    """Into its stem, and the level and the choices that it ends in: "Rifles (10x) (Gel (Caseless))"."""
    rated = RATED.fullmatch(name)
    rest, level = (rated[1], int(rated[2])) if rated else (name, 0)
    opening = rest.find(" (", rest.find("(10x)") + 1)
    if opening < 0:
        return rest, level, ()
    choices = (each.strip() for each in re.split("[(),]", rest[opening:]))
    return rest[:opening].rpartition(" - ")[2], level, tuple(filter(None, choices))


def _names(thing: Thing) -> Iterator[str]:
    """Those to try, the likeliest first."""
    ref = ALIASES.get(thing.ref, thing.ref)
    if thing.variant or ref == "bow":
        yield f"{ref}_{thing.variant or max(thing.level, _taken_apart(thing.name)[1])}"
    for name in (ref, thing.name):
        yield from (name, rated[1] if (rated := RATED.fullmatch(name)) else "", _taken_apart(name)[0])
    yield re.sub(r"_rig$|(?<=^allergy)_.*|(?<=^addiction)_.*", "", ref)


def find(settings: Settings, thing: Thing, host: Any = None, tables: tuple[str, ...] = ()) -> Found | None:
    """`host` is the row that it is fitted into."""
    tables = tables or ALSO_IN.get(thing.table, (thing.table,))
    places = {*getattr(host, "bays", ()), *getattr(host, "mounts", ())}

    implanted = thing.table == "ware" or isinstance(host, Ware)

    def unlikeliness(entry: tuple[str, Any, bool]) -> tuple[int, ...]:
        table, row, exact = entry
        placed = places & set(getattr(row, "fits", ())) if places else not getattr(row, "needs_host", False)
        autosoft = table == "programs" and (row.kind == "autosoft") != (thing.subtype == "AUTOSOFT")
        return (table == "ware") != implanted, not placed, not exact, autosoft, tables.index(table)

    for name in _names(thing):
        if entries := [each for each in _index(settings).get(plain(name), ()) if each[0] in tables]:
            table, row, _exact = min(entries, key=unlikeliness)
            return Found(table, row, *_taken_apart(thing.name)[1:])
    return None


def key_in(settings: Settings, table: str, name: str) -> str:
    """That of the row which a choice names, such as a type of round."""
    entries = _index(settings).get(plain(name), ())
    return next((row.key for where, row, exact in entries if where == table and exact), "")
