"""Minced's tables as GMs write them."""

import re
from collections.abc import Mapping

from shadowtable.engine.content.notation import (
    Cells,
    Code,
    Doubt,
    Kinds,
    Notation,
    Values,
    beside_strength,
    measured,
    rounds_only,
    unreadable,
    with_strength,
    yes,
)
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.minced.tables import Armor, Damage, Element, Gear, Weapon

_KINDS = {"p": "physical", "s": "stun"}
_ELEMENTS = {"e": "electric", "": Element.NONE}
_MODES = {"ss": "single", "sa": "single, double-tap", "bf": "burst", "fa": "full-auto"}
_POUNDS = measured("pounds", "lbs?")
_WEIGHT = ["Weight", "Weight (lb)", "Wt"]


def _read_damage(text: str) -> Cells:
    strength, rest = beside_strength(text, "str/2")
    if not (code := re.fullmatch(rf"(\d+)(?:({'|'.join(Damage)}|p|s)(?:\((\w+)\))?)?", rest)):
        raise unreadable(text, "7P", "5S(e)", "6 magical", "(STR/2+2)P")
    figure, kind, element = code.groups("")
    if not kind:
        return {"damage": figure, **({"adds_strength": "yes"} if strength else {})}
    return {
        "damage": figure,
        "kind": _KINDS.get(kind, kind),
        "element": _ELEMENTS.get(element, element),
        "adds_strength": yes(strength),
    }


def _write_damage(row: Values) -> str:
    kind = row["kind"][0].upper() if row["kind"] in _KINDS.values() else f" {row['kind']}"
    element = f"({row['element']})" * (row["element"] != Element.NONE)
    return with_strength(row["damage"], row["adds_strength"], "STR/2") + f"{kind}{element}"


def _read_modes(text: str) -> Cells:
    modes = ", ".join(_MODES.get(each.lower(), each) for each in re.split(r" ?[/,] ?", text))
    return {"modes": ", ".join(dict.fromkeys(modes.split(", ")))}


def _follows(row: Values) -> Values:
    close = row.get("adds_strength") or row.get("skill") in ("unarmed", "blades", "blunt_weapons")
    return {"melee": True, "skill": "blades"} if close and not (row.get("ranges") or row.get("modes")) else {}


NOTATIONS: Mapping[type[Row], Notation] = {
    Weapon: Notation(
        headings={
            "damage": ["DV", "Dmg"],
            "modes": ["Mode", "Firing modes"],
            "rounds": ["Ammo", "Capacity"],
            "ranges": ["Range"],
            "pounds": _WEIGHT,
        },
        codes=[
            Code("damage", _read_damage, ["damage", "kind", "element", "adds_strength"], _write_damage),
            Code("modes", _read_modes),
            rounds_only("rounds"),
            measured("ranges", "m"),
            _POUNDS,
        ],
        kinds=Kinds(
            by=["name", "skill", "group"],
            lends=["group", "skill", "melee", "ranges", "modes", "rounds", "single_use"],
            also={"SMG": "Submachine gun", "Rifle": "Longarms", "Club": "Baton", "Melee": "Knife"},
        ),
        follows=_follows,
        doubts=[
            Doubt(
                "adds_strength",
                "Does the damage include Strength?",
                off="Yes, it is the whole damage",
                on="No, add half the wielder's Strength",
                arises=lambda row: row["melee"],
            )
        ],
        stays=lambda row: row.natural or row.key == "unarmed",
    ),
    Armor: Notation(headings={"name": ["Armor", "Armour"], "armor": ["Rating", "Armor rating", "Armour"]}),
    Gear: Notation(headings={"pounds": _WEIGHT}, codes=[_POUNDS]),
}
