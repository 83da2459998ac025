"""SR6's tables as its books write them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from shadowtable.engine.content.notation import (
    NOTHING,
    UNUSED,
    Cells,
    Code,
    Kinds,
    Notation,
    Values,
    rounds_and_feed,
    unreadable,
)
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr6.building.tables import Ware
from shadowtable.rulesets.sr6.tables import Armor, Damage, Element, Goods, Range, Weapon

_KINDS = {kind.letter.lower(): kind for kind in Damage}
_ELEMENTS = {"": Element.NONE, "e": Element.ELECTRICITY} | {each.value: each for each in Element}
_LEGALITIES = {"": NOTHING, "l": "licensed", "i": "illegal", "r": "licensed", "f": "illegal"}


def _read_damage(text: str) -> Cells:
    if not (code := re.fullmatch(r"(\d+)(?:([ps])(?:\((\w+)\))?)?", "".join(text.lower().split()))):
        raise unreadable(text, "3P", "4S(e)")
    figure, kind, mark = code.groups("")
    if not kind:
        return {"damage": figure}
    return {"damage": figure, "kind": _KINDS[kind]} | (
        {"element": _ELEMENTS[mark]} if mark in _ELEMENTS else {UNUSED: mark}
    )


def _write_damage(row: Values) -> str:
    mark = next(mark for mark, element in _ELEMENTS.items() if element == row["element"])
    return f"{row['damage']}{Damage(row['kind']).letter}{mark and f'({mark})'}"


def _read_ratings(text: str) -> Cells:
    return {"attack_ratings": re.sub(r"(?: ?/ ?[-–—]){1,4}$", "", text)}


def _write_ratings(row: Values) -> str:
    *ratings, last = row["attack_ratings"]
    return "/".join(
        [*(str(each or "-") for each in ratings), str(last), *"-" * (len(Range) - len(ratings) - 1)]
    )


def _read_ammo(text: str) -> Cells:
    rounds, feed = rounds_and_feed(text)
    return {"ammo": rounds, "feed": feed}


def _write_ammo(row: Values) -> str:
    return f"{row['ammo']}({row['feed']})" if row["feed"] else str(row["ammo"] or NOTHING)


def _read_availability(text: str) -> Cells:
    if not (code := re.fullmatch(r"(\d+) ?\(?([lirf])\)?", text.lower())):
        return {"availability": text, "legality": NOTHING}
    return {"availability": code[1], "legality": _LEGALITIES[code[2]]}


def _write_availability(row: Values) -> str:
    return f"{row['availability']}({row['legality'][:1].upper()})".removesuffix("()")


def _follows(row: Values) -> Values:
    close = len(row.get("attack_ratings", ())) == 1 and not (row.get("modes") or row.get("ammo"))
    melee = row.get("skill", "close_combat" if close else "") == "close_combat"
    return {"skill": "close_combat", "adds_strength": True} if melee else {}


_GOODS = Notation(
    codes=[Code("availability", _read_availability, ["availability", "legality"], _write_availability)]
)

NOTATIONS: Mapping[type[Row], Notation] = {
    Goods: _GOODS,
    Weapon: Notation(
        headings={
            "damage": ["DV", "Dmg", "Damage value"],
            "modes": ["Mode", "Firing modes"],
            "attack_ratings": ["AR", "Attack rating"],
            "ammo": ["Ammunition", "Rounds"],
        },
        codes=[
            Code("damage", _read_damage, ["damage", "kind", "element"], _write_damage),
            Code("attack_ratings", _read_ratings, ["attack_ratings"], _write_ratings),
            Code("ammo", _read_ammo, ["ammo", "feed"], _write_ammo),
            *_GOODS.codes,
        ],
        kinds=Kinds(
            by=["group", "specialization", "skill"],
            lends=[
                *("group", "skill", "specialization", "modes", "adds_strength"),
                *("swung", "bow", "calibre", "launches", "mounts", "bays"),
            ],
            also={
                **dict.fromkeys(["LMG", "MMG", "HMG"], "Machine guns"),
                "Pistol": "Light pistols",
                "Hold-out pistol": "Holdouts",
                "SMG": "Submachine guns",
                "Melee": "Blades",
            },
        ),
        follows=_follows,
        stays=lambda row: row.built_in or row.key == "unarmed",
    ),
    Armor: replace(_GOODS, headings={"defense": ["DR", "Defense rating", "Rating"]}),
    Ware: replace(_GOODS, headings={"cost": ["Essence", "Essence cost", "Ess"], "price": ["Cost"]}),
}
