"""SR2's tables as its books write them."""

import re
from collections.abc import Mapping
from dataclasses import replace

from shadowtable.engine.content.columns import read_number
from shadowtable.engine.content.notation import (
    NOTHING,
    UNUSED,
    Cells,
    Code,
    Kinds,
    Notation,
    Values,
    beside_strength,
    measured,
    rounds_and_feed,
    unreadable,
    with_strength,
    yes,
)
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr2.tables import Armor, Feed, Grenade, Traded, Ware, Weapon

_FEEDS = {"c": Feed.CLIP, "m": Feed.LOOSE, "cy": Feed.LOOSE, "b": Feed.BREAK} | {
    each.value: each for each in Feed
}
_DAMAGE = ["Dmg", "Damage code"]


def _read_damage(text: str) -> Cells:
    strength, rest = beside_strength(text)
    if not (code := re.fullmatch(r"(\d+)([lmsd])(\(?stun\)?)?(\(f\))?", rest)):
        raise unreadable(text, "9M", "(STR+1)M Stun")
    cells = {"power": code[1], "level": code[2], "stun": yes(code[3]), "adds_strength": yes(strength)}
    return cells | ({"against": "flechette"} if code[4] else {})


def _read_blast(text: str) -> Cells:
    cells = _read_damage(text)
    if cells.pop("adds_strength") == "yes" or "against" in cells:
        raise unreadable(text, "10S", "12M Stun")
    return cells


def _write_damage(row: Values) -> str:
    return (
        with_strength(row["power"], row.get("adds_strength")) + f"{row['level'].upper()}{' Stun' * row['stun']}"
    )


def _read_ammo(text: str) -> Cells:
    rounds, feed = rounds_and_feed(text)
    return {"rounds": rounds} | ({"feed": _FEEDS[feed]} if feed in _FEEDS else {UNUSED: feed})


def _write_ammo(row: Values) -> str:
    letter = next(letter for letter, feed in _FEEDS.items() if feed == row["feed"])
    return f"{row['rounds']}({letter})" if row["rounds"] or letter != "c" else NOTHING


def _read_armor(text: str) -> Cells:
    if text.count("/") != 1:
        raise unreadable(text, "5/3")
    return dict(zip(("ballistic", "impact"), text.split("/"), strict=True))


def _read_street_index(text: str) -> Cells:
    return {"street_percent": text if text == NOTHING else f"{(read_number(text) * 100).normalize():f}"}


def _follows(row: Values) -> Values:
    return {"skill": "armed_combat"} if row.get("adds_strength") and not row.get("modes") else {}


_TRADED = Notation(codes=[Code("street_index", _read_street_index)])

NOTATIONS: Mapping[type[Row], Notation] = {
    Traded: _TRADED,
    Weapon: Notation(
        headings={
            "damage": _DAMAGE,
            "modes": ["Mode", "Firing modes"],
            "ammo": ["Ammunition"],
            "ranges": ["Range"],
            "concealability": ["Conceal", "Conc"],
            "compensation": ["RC", "Recoil compensation"],
        },
        codes=[
            Code("damage", _read_damage, ["power", "level", "stun", "adds_strength"], _write_damage),
            Code("ammo", _read_ammo, ["rounds", "feed"], _write_ammo),
            measured("ranges", "m"),
            *_TRADED.codes,
        ],
        kinds=Kinds(
            by=["name", "concentration"],
            lends=[
                *("skill", "concentration", "ranges", "modes", "rounds"),
                *("feed", "reach", "heavy_recoil", "against", "calibre"),
            ],
            also={
                **dict.fromkeys(["Hold-out", "Hold-out pistol", "Machine pistol", "Light"], "Light pistol"),
                **dict.fromkeys(["Blade", "Edged", "Melee"], "Sword"),
                **dict.fromkeys(["Sport rifle", "Sporting rifle", "Sport"], "Rifles"),
                "Heavy": "Heavy pistol",
                "Revolver": "Heavy revolver",
                "Taser": "Defiance Super Shock",
                "SMG": "Submachine gun",
                "Assault": "Assault rifle",
                "Sniper": "Sniper rifle",
                "LMG": "Light machine gun",
                "MMG": "Medium machine gun",
                "HMG": "Heavy machine gun",
                "Pole arm": "Staff",
            },
        ),
        follows=_follows,
        stays=lambda row: row.implanted or row.key == "unarmed",
    ),
    Grenade: Notation(
        headings={"damage": _DAMAGE},
        codes=[Code("damage", _read_blast, ["power", "level", "stun"], _write_damage), *_TRADED.codes],
    ),
    Armor: Notation(
        headings={"rating": ["Ballistic/Impact", "B/I", "Armor rating"]},
        codes=[Code("rating", _read_armor), *_TRADED.codes],
    ),
    Ware: replace(_TRADED, headings={"essence": ["Essence cost", "Ess"], "prices": ["Cost", "Price", "Nuyen"]}),
}
