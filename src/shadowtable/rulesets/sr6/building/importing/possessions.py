"""From the things in a file to picks: a row of our tables where one fits, or else an item of their own."""

import re
from dataclasses import replace

from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.building.importing.dossier import Dossier, Thing
from shadowtable.rulesets.sr6.building.shelves import CHOICES
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Weapon

MOST_PICKS = 250
CATALOGUED = ("weapons", "armor", "gear", "ware", "devices")
ALIASES = {
    "ares_predator": "ares-predator-vi",
    "colt_america": "colt-america-l36",
    "ingram_smartgun": "ingram-smartgun-xi",
    "synthleather": "synthleather-jacket",
}
COMMLINKS = re.compile("meta_link|sony_emp|renraku_sensei|erika_elite|hermes_ikon|transys_avalon")
NAME_ONLY = {"gear": "Gear", "qualities": "Qualities"}
UNMATCHED = {
    "": "Items with no figures in the file or in our tables",
    "weapons": "Weapons with no usable figures in the file or in our tables",
    "armor": "Armor with no figures in the file or in our tables",
    "spells": "Spells",
    "powers": "Adept powers",
}


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def _match(settings: Settings, thing: Thing) -> tuple[str, Row] | None:
    names = {_plain(thing.ref), _plain(thing.name), _plain(ALIASES.get(thing.ref, ""))} - {""}
    if any(re.match("docwagon.*(gold|platin)", name) for name in names):
        names.add("docwagongold")
    for table in [thing.table] if thing.table else CATALOGUED:
        for row in getattr(settings, table).values():
            if names & {_plain(row.key), _plain(row.name)}:
                return table, row
    return None


def _loading(row: Row, weapon: Thing) -> dict[str, int | bool]:
    """No file says how fast a weapon reloads, and some leave out how much it holds."""
    assert isinstance(row, Weapon)
    return {"ammo": weapon.columns["ammo"] or row.ammo, "quick_reload": row.quick_reload}


def _pick(settings: Settings, dossier: Dossier, thing: Thing) -> Pick | None:
    name = thing.name or "Unnamed"
    table = "devices" if not thing.table and COMMLINKS.match(thing.ref) else thing.table
    own = Pick(table, "own-" + re.sub(r"\W+", "-", name.lower()), own={"name": name, **thing.columns})
    if table == "contacts":
        return replace(own, level=min(12, thing.level), grade=str(min(12, thing.loyalty)))
    if thing.essence is not None:
        return replace(own, own={"name": name, "cost": str(thing.essence)})
    if table == "weapons" and thing.columns and (known := _match(settings, thing)):
        return replace(own, own={"name": name, **thing.columns, **_loading(known[1], thing)})
    if thing.columns or table in ("knowledge", "devices"):
        return own
    if found := _match(settings, thing):
        table, row = found
        if table != "qualities" and thing.level > getattr(row, "levels", 1):
            dossier.leave_out(
                "Ratings that our tables do not have", f"{name} {thing.level} (played as {row.name})"
            )
        option = thing.option if thing.option in CHOICES.get(getattr(row, "choice", ""), ()) else ""
        return Pick(
            table,
            row.key,
            min(thing.level, getattr(row, "levels", 1)),
            option,
            count=thing.count if table == "gear" else 1,
        )
    if table in NAME_ONLY:
        dossier.leave_out(f"{NAME_ONLY[table]} kept by name, with no effect on the numbers", name)
        return replace(own, count=thing.count)
    dossier.leave_out(UNMATCHED[table], name)
    return None


def picks_of(settings: Settings, dossier: Dossier) -> tuple[tuple[Pick, ...], tuple[str, ...]]:
    """The picks, and the keys of the armor that is not worn."""
    picks: dict[tuple[str, str], Pick] = {}
    stowed = []
    for thing in dossier.things:
        if len(picks) >= MOST_PICKS:
            dossier.leave_out(f"Beyond the first {MOST_PICKS} things", thing.name)
        elif pick := _pick(settings, dossier, thing):
            same = picks.get((pick.table, pick.key))
            if same and same.own != pick.own:
                pick, same = replace(pick, key=f"{pick.key}-{len(picks)}"), None
            if same is None:
                picks[pick.table, pick.key] = pick
                stowed += [pick.key] * thing.stowed
            elif pick.table in ("gear", "ware"):
                picks[pick.table, pick.key] = replace(same, count=min(99, same.count + pick.count))
    return tuple(picks.values()), tuple(stowed)
