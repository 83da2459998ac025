"""From the things in a file to picks: a row of our tables where one fits, or else an item of their own."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import count
from typing import Any

from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.building.importing import catalogue
from shadowtable.rulesets.sr6.building.importing.catalogue import Found, key_in, plain
from shadowtable.rulesets.sr6.building.importing.dossier import Dossier, Thing
from shadowtable.rulesets.sr6.building.shelves import CHOICES
from shadowtable.rulesets.sr6.building.tables import REGULAR, STANDARD
from shadowtable.rulesets.sr6.magic.foci import BONDED
from shadowtable.rulesets.sr6.magic.tables import Category
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.vocabulary import EIGHT, MATRIX, SKILLS

MOST_PICKS, MOST_OF_A_VEHICLE = 300, 20
NO_FIGURES = "Kept by name only. Fit or edit an item gives them figures"
OWN_FIGURES = "Not in our tables, and played with the file's figures"
KINDS = {"weapons": "weapon", "armor": "armor", "vehicles": "vehicle", "spells": "spell", "forms": "form"}
NEED_NO_FIGURES = ("knowledge", "contacts", "qualities", "ware", "powers", "programs", "papers")
KNOWN_ONCE = ("knowledge", "qualities", "spells", "powers", "forms", "foci", "programs")
STACKED = ("gear", "ammunition", "explosives", "accessories", "ware")
ALLERGY = (("rare", "uncommon", "seasonal", "common"), ("mild", "moderate", "severe", "extreme"))
GERMAN = dict(
    zip(
        (
            "konstitution",
            "geschicklichkeit",
            "reaktion",
            "stärke",
            "willenskraft",
            "logik",
            "intuition",
            "charisma",
        ),
        EIGHT,
        strict=True,
    )
)


class Possessions:
    """Reads a dossier's things, one after another."""

    def __init__(self, settings: Settings, dossier: Dossier, metatype: str) -> None:
        self.settings, self.dossier, self.born = settings, dossier, settings.metatypes[metatype].qualities
        self.picks: list[Pick] = []
        self.stowed: list[str] = []
        # A drone's gun is numbered, not its owner's. Some armor is only an implant under another heading.
        for thing in sorted(dossier.things, key=lambda each: (each.table == "armor", each.table == "vehicles")):
            self._add(thing, None)

    def _add(self, thing: Thing, host: Pick | None) -> None:
        if thing.table == "weapons" and plain(thing.ref or thing.name) in (
            "unarmed",
            "waffenlos",
            "unbewaffnet",
        ):
            thing = self._fists(thing)
        if not (thing.name or thing.ref or thing.parts) or self._counted_already(thing):
            return
        found = catalogue.find(self.settings, thing, host and self.settings.row(host))
        pick = self._listed(thing, found) if found and thing.table != "contacts" else self._own(thing, host)
        pick = replace(pick, host=host.handle if host else "")
        if host and host.table == pick.table == "ware" and not pick.own:
            pick = replace(pick, grade=host.grade)
        for _each in range(min(thing.count, MOST_OF_A_VEHICLE) if pick.table == "vehicles" else 1):
            # A mount's weapon goes by the vehicle.
            mount = host and (pick.table, host.table) == ("gear", "vehicles")
            placed = self._place(pick, holds=bool(thing.parts and not mount))
            for part in thing.parts:
                self._add(part, host if mount else placed)
        if pick.table == "armor" and thing.stowed and self.settings.row(pick).comes_off:
            self.stowed.append(pick.key)

    def _fists(self, thing: Thing) -> Thing:
        """Everyone has them, so they are an item only where something unknown to us has made them deadlier."""
        others = (each for each in self.dossier.things if each.table in ("ware", "powers", "qualities"))
        rows = [found.row for each in others if (found := catalogue.find(self.settings, each))]
        known = any(getattr(row, "fist_damage", None) or row.key == "critical-strike" for row in rows)
        usual = thing.columns.get("damage", 0) <= 2 and thing.columns.get("kind", "stun") == "stun"
        return Thing("", "") if known or usual else replace(thing, name=f"{thing.name} (augmented)", ref="")

    def _counted_already(self, thing: Thing) -> bool:
        """Whether this armor is an implant, a power or a quality that adds to the Defense Rating by itself."""
        if thing.table != "armor":
            return False
        twin = catalogue.find(self.settings, thing, tables=("ware", "powers", "qualities"))
        implants = {plain(each.name) for each in self.dossier.things if each.table == "ware"}
        if thing.columns and (twin or plain(thing.name) in implants):
            thing.columns["slot"] = "implant"
        if twin is None:
            return False
        holders = {each.handle for each in self.picks if each.key == twin.row.key}
        rows = (self.settings.row(each) for each in self.picks if {each.handle, each.host} & holders)
        return twin.row.key in self.born or any(
            change.on == "armor" for row in rows for change in row.modifiers
        )

    def _listed(self, thing: Thing, found: Found) -> Pick:
        table, row, choices = found.table, found.row, (*thing.choices, *found.choices)
        words = [GERMAN.get(each.lower(), each.lower().replace(" ", "_")) for each in choices]
        if table == "ammunition" and {"caseless", "hülsenlos"} & set(words):
            row = self.settings.ammunition.get(f"{row.key}-caseless", row)
        if row.key == "improved-ability" and not set(words) & set(row.choices):
            row = self.settings.powers["improved-ability-combat"] if set(words) & SKILLS.keys() else row
        level, most = max(thing.level, found.level), getattr(row, "levels", 1)
        if level > most > 1:
            self.dossier.note("Above the highest level in our tables, and kept so", f"{row.name} {level}")
        level = level if most > 1 else 1
        if row.key == "allergy":
            level = 1 + sum(steps.index(word) for steps in ALLERGY for word in set(words) & set(steps))
        if table == "qualities":
            level = max(0, level - self.born.get(row.key, 0))
        grade = key_in(self.settings, "grades", thing.grade) if table == "ware" else BONDED * (table == "foci")
        return Pick(
            table,
            row.key,
            level,
            self._option(table, row, choices, words),
            grade * (grade != STANDARD),
            thing.count if table not in (*KNOWN_ONCE, "vehicles") else 1,
            self._overrides(thing, table, row),
            thing.called * (table in ("weapons", "vehicles", "papers", "gear", "ware")),
        )

    def _option(self, table: str, row: Any, choices: tuple[str, ...], words: list[str]) -> str:
        settings, choice = self.settings, getattr(row, "choice", "")
        if table == "ammunition":
            return next(
                (key for each in choices if (key := key_in(settings, "ammo_types", each)) not in ("", REGULAR)),
                "",
            )
        if row.key == "targeting" or (table == "foci" and row.use == "weapon"):
            return next(filter(None, (key_in(settings, "weapons", each) for each in choices)), "")
        if choice == "text":
            return ", ".join(choices)
        if table == "forms" and choice == "program":
            return next(filter(None, (key_in(settings, "programs", each) for each in choices)), "")
        allowed = {
            "powers": getattr(row, "choices", ()),
            "forms": MATRIX,
            "foci": (*Category, *settings.spirits),
            "programs": SKILLS,
        }.get(table, CHOICES.get(choice, ()))
        return next((each for word in words for each in (word, f"matrix_{word}") if each in allowed), "")

    def _overrides(self, thing: Thing, table: str, row: Any) -> dict[str, Any]:
        """The whole row with the file's figures, where those are not the printed ones."""
        if table != thing.table or table not in ("weapons", "armor", "vehicles"):
            return {}
        printed = {
            name: value for name, value in row_values(row).items() if name not in ("key", "origin", "origins")
        }
        given = dict(thing.columns)
        if table == "weapons" and given:
            strength = self.dossier.augmented.get("strength", 0) * row.adds_strength
            usual = [rating and rating + strength for rating in row.attack_ratings]
            same = (
                given["damage"] == row.damage
                and [*usual, *[0] * 5][:5] == [*given["attack_ratings"], *[0] * 5][:5]
            )
            figures = ("damage", "kind", "attack_ratings", "modes", "ammo")
            given = (
                {}
                if same
                else {name: given[name] for name in figures if given[name]}
                | {"adds_strength": False, "finished": True}
            )
        given = {name: value for name, value in given.items() if name not in ("slot", "craft", "drone")}
        if table == "vehicles" and not row.off_road and given.get("off_road") == row.handling:
            del given["off_road"]
        given |= {"name": thing.called} if table == "armor" and thing.called else {}
        given |= {"name": thing.name} if given.get("finished") and thing.name and not thing.called else {}
        return printed | given if any(printed[name] != value for name, value in given.items()) else {}

    def _own(self, thing: Thing, host: Pick | None) -> Pick:
        name, table, columns = thing.called or thing.name or "Unnamed", thing.table, dict(thing.columns)
        name = f"{name} ({thing.variant.replace('_', ' ')})" if thing.variant else name
        if not table and host and host.table == "ware" and thing.stands_for == "gear":
            table = "ware"
        if table == "papers":
            columns["kind"] = "lifestyle"
        elif table == "ware":
            columns["costs"] = [str(thing.essence or 0)]
        elif not (columns or table in NEED_NO_FIGURES):
            table, columns = "gear", {"stands_for": KINDS.get(table, thing.stands_for)}
        if table not in ("knowledge", "contacts", "papers"):
            self.dossier.note(OWN_FIGURES if thing.columns and table != "powers" else NO_FIGURES, name)
        rated = table in ("gear", "ware", "qualities", "powers", "programs") and thing.level > 1
        if rated:
            columns["levels"] = min(20, thing.level)
        if rated and table == "powers" and thing.columns:
            columns["cost"] = str(round(Decimal(columns["cost"]) / thing.level, 3))
        return Pick(
            table,
            "own-" + re.sub(r"\W+", "-", name.lower()),
            min(12, thing.level) if table == "contacts" else thing.level if rated else 1,
            ", ".join(thing.choices)
            if thing.table != "gear" and table in ("qualities", "gear", "ware")
            else "",
            thing.grade * (table == "contacts"),
            1 if table in (*KNOWN_ONCE, "vehicles") else thing.count,
            {"name": name, **columns},
        )

    def _place(self, new: Pick, *, holds: bool) -> Pick:
        """Two of the same are one pick, unless each needs a handle of its own."""
        twin = next((each for each in self.picks if replace(each, count=new.count) == new), None)
        tableless = new.own.get("stands_for") in ("spell", "power", "form")
        if twin and (new.table in KNOWN_ONCE or tableless):
            return twin
        in_use = holds or any(each.host == new.handle for each in self.picks)
        if twin and (new.table in ("armor", "devices") or (new.table in STACKED and not in_use)):
            self.picks[self.picks.index(twin)] = replace(twin, count=twin.count + new.count)
            return twin
        if len(self.picks) >= MOST_PICKS:
            raise InputError(f"A character has at most {MOST_PICKS} different things, and this one has more.")
        taken = {each.handle for each in self.picks if each.table == new.table or holds}
        if (
            new.handle in taken
            and new.own
            and (new.table in ("contacts", "armor", "devices") or new.table in KNOWN_ONCE)
        ):
            new = replace(new, key=f"{new.key}-{len(self.picks)}")
        elif (
            new.handle in taken
            and new.table != "devices"
            and (in_use or new.table in ("weapons", "vehicles", "papers"))
        ):
            stem = new.name or self.settings.row(new).name
            new = next(each for n in count(2) if (each := replace(new, name=f"{stem} {n}")).handle not in taken)
        self.picks.append(new)
        return new
