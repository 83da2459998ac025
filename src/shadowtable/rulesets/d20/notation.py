"""The d20 tables as its books write them."""

import re
from collections.abc import Mapping

from shadowtable.engine.content.notation import (
    NOTHING,
    Cells,
    Code,
    Notation,
    Values,
    measured,
    unreadable,
    unused,
)
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.d20.tables import Armor, Gear, Implant, Weapon

_SWITCHES = ("finesse", "two_handed", "autofire", "burst", "rending", "keen", "mounted", "thrown")
_PLAIN = dict.fromkeys((*_SWITCHES, "normal_range", "long_range"), NOTHING) | {"versatile": ""}
_REACH = r"(\d[\d,]*)(?: ?/ ?(\d[\d,]*))?(?: ?(?:ft|feet)\.?)?"
_WEIGHT = measured("weight", "lbs?")


def _read_damage(text: str) -> Cells:
    if not (code := re.fullmatch(r"([\ddw+−\- ]*\d)(?: ?\(?([a-z]+)\)?)?", text.lower())):
        raise unreadable(text, "1d6 slashing", "2d8+3")
    return {"damage": code[1].replace(" ", "").replace("w", "d"), **({"harm": code[2]} if code[2] else {})}


def _read_range(text: str) -> Cells:
    if not (found := re.fullmatch(_REACH, text.lower())):
        if text != NOTHING:
            raise unreadable(text, "30/90")
        return {"normal_range": NOTHING, "long_range": NOTHING}
    return {"normal_range": found[1], "long_range": found[2] or found[1]}


def _read_properties(text: str) -> Cells:
    cells, others = dict(_PLAIN), []
    for each in re.findall(r"(?:[^,;(]|\([^)]*\)?|(?<=\d),(?=\d{3}))+", text.lower()):
        word, _, detail = (part.strip(" )") for part in re.sub(r"^ ?range ", "range(", each).partition("("))
        word = re.sub(r"[ -]", "_", word)
        if word in ("thrown", "ammunition", "range") and detail:
            cells |= _read_range(detail.removeprefix("range").strip())
            cells |= {"thrown": "yes"} if word == "thrown" else {}
        elif word == "versatile" and detail:
            cells["versatile"] = detail
        elif word == "reload" and detail:
            cells["rounds"] = detail.removesuffix("s").removesuffix("shot")
        elif word in _SWITCHES and not detail:
            cells[word] = "yes"
        elif word not in ("", NOTHING):
            others.append(each.strip())
    return cells | unused(others)


def _write_properties(row: Values) -> str:
    words = [each.replace("_", "-") for each in _SWITCHES if row[each]]
    if row["normal_range"] or row["long_range"]:
        carrier = words.pop() if row["thrown"] else "ammunition"
        words.append(f"{carrier} (range {row['normal_range']}/{row['long_range']})")
    if row["versatile"]:
        words.append(f"versatile ({row['versatile']})")
    return ", ".join(words).capitalize() or NOTHING


def _read_group(text: str) -> Cells:
    """Whether it is melee or ranged follows from its range."""
    group = re.sub(r"^(simple|martial) .*", r"\1", text.lower())
    return {"group": group.replace("super heavy weapons", "super-heavy")}


_CARRIED = Notation(headings={"weight": ["Wt", "Weight (lb)"]}, codes=[_WEIGHT])

NOTATIONS: Mapping[type[Row], Notation] = {
    Weapon: Notation(
        headings={
            "damage": ["Dmg"],
            "harm": ["Damage type"],
            "group": ["Category", "Type", "Proficiency"],
            "rounds": ["Ammo", "Magazine", "Shots"],
            "range": ["Range (ft)"],
            **_CARRIED.headings,
        },
        codes=[
            Code("damage", _read_damage, ["damage", "harm"], "{damage} {harm}".format_map),
            Code("properties", _read_properties, list(_PLAIN), _write_properties),
            Code("range", _read_range),
            Code("group", _read_group),
            _WEIGHT,
        ],
        stays=lambda row: row.built_in,
    ),
    Armor: Notation(
        headings={"ac": ["Armor class", "AC bonus"], "group": ["Category", "Type"], **_CARRIED.headings},
        codes=[_WEIGHT],
    ),
    Gear: _CARRIED,
    Implant: Notation(headings={"strain": ["Strain cost"]}),
}
