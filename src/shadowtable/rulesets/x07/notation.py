"""X.07's tables as GMs write them."""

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
from shadowtable.rulesets.x07.tables import Armor, Damage, Weapon

_KINDS = {kind.letter.lower(): kind for kind in Damage}


def _read_damage(text: str) -> Cells:
    strength, rest = beside_strength(text)
    if not (code := re.fullmatch(r"(\d+)([ps])?", rest)):
        raise unreadable(text, "7P", "(STR+2)S")
    said = {"adds_strength": yes(strength)} if strength or code[2] else {}
    return {"damage": code[1], **said, **({"kind": _KINDS[code[2]]} if code[2] else {})}


def _write_damage(row: Values) -> str:
    return with_strength(row["damage"], row["adds_strength"]) + Damage(row["kind"]).letter


def _follows(row: Values) -> Values:
    return {"skill": "close_combat"} if row.get("adds_strength") and not row.get("short_range") else {}


NOTATIONS: Mapping[type[Row], Notation] = {
    Weapon: Notation(
        headings={
            "damage": ["DV", "Dmg", "Damage code"],
            "short_range": ["Range", "Short", "Range (m)", "Short range (m)"],
            "magazine": ["Ammo", "Rounds", "Capacity"],
            "ignores_armor": ["Pierce"],
            "min_strength": ["Min Str", "Minimum strength"],
        },
        codes=[
            Code("damage", _read_damage, ["damage", "kind", "adds_strength"], _write_damage),
            measured("short_range", "m|metres|meters"),
            rounds_only("magazine"),
        ],
        kinds=Kinds(
            by=["name", "skill"],
            lends=["skill", "short_range", "size", "magazine", "burst", "area", "fixed"],
            also={"Pistol": "Light pistol", "Submachine gun": "SMG", "Blade": "Sword", "Melee": "Sword"},
        ),
        follows=_follows,
        doubts=[
            Doubt(
                "adds_strength",
                "Does the damage include Strength?",
                off="Yes, it is the whole damage",
                on="No, add the wielder's Strength",
                arises=lambda row: row["skill"] == "close_combat",
            )
        ],
        stays=lambda row: row.natural,
    ),
    Armor: Notation(headings={"name": ["Armor", "Armour"], "armor": ["Rating", "Armor rating", "Armour"]}),
}
