"""The figures that JSON files give for weapons, armor, vehicles, devices and spells, as our columns."""

import re
from collections.abc import Mapping
from typing import Any

from shadowtable.rulesets.sr6.building.importing.dossier import from_id, rating, text
from shadowtable.rulesets.sr6.vocabulary import SKILLS

Record = dict[str, Any]
ELEMENTS = {"e": "electricity", "fire": "fire", "cold": "cold", "acid": "chemical"}
MODES = {"ss": "em", "sa": "hm", "bf": "sm", "fa": "am"}  # With their German names.
# By how a subtype begins: the skill, the specialization and the calibre.
SUBTYPES = {
    "taser": ("firearms", "Tasers", "taser"),
    "holdout": ("firearms", "Holdouts", "light"),
    "pistols_light": ("firearms", "Light pistols", "light"),
    "machine_pistol": ("firearms", "Machine pistols", "light"),
    "pistols_heavy": ("firearms", "Heavy pistols", "heavy"),
    "submachine": ("firearms", "Submachine guns", "heavy"),
    "shotgun": ("firearms", "Shotguns", "shotgun"),
    "rifle": ("firearms", "Rifles", "rifle"),
    **dict.fromkeys(("lmg", "mmg", "hmg"), ("firearms", "Machine guns", "machine gun")),
    "assault_cannon": ("firearms", "Assault cannons", "cannon"),
    "launcher": ("exotic_weapons", "Launchers", ""),
    "whip": ("exotic_weapons", "Whips", ""),
    "bow": ("athletics", "Archery", "arrow"),
    "crossbow": ("athletics", "Archery", "bolt"),
    "throw": ("athletics", "Throwing", ""),
    **{name: ("close_combat", name.capitalize(), "") for name in ("blades", "clubs", "unarmed")},
}
USUAL_SKILLS = {
    "WEAPON_FIREARMS": "firearms",
    "WEAPON_CLOSE_COMBAT": "close_combat",
    "WEAPON_SPECIAL": "exotic_weapons",
}
# Roll20's names, then Foundry's.
VEHICLE = {
    "handling": ("handlOn",),
    "off_road": ("handlOff",),
    "acceleration": ("accelOn", "accOn"),
    "interval": ("speedIntOn", "spdiOn"),
    "top_speed": ("speed", "tspd"),
    "body": ("body", "bod"),
    "armor": ("armor", "arm"),
    "pilot": ("pilot", "pil"),
    "sensor": ("sensor", "sen"),
    "seats": ("seats", "sea"),
}
DEVICE = {
    "rating": ("deviceRating", "devRating"),
    "attack": ("attack", "a"),
    "sleaze": ("sleaze", "s"),
    "data_processing": ("dataProcessing", "d"),
    "firewall": ("firewall", "f"),
    "slots": ("concurrentPrograms", "progSlots"),
}
CATEGORIES = {
    "combat": "kampf",
    "detection": "wahrnehmung",
    "health": "heilung",
    "illusion": "illusion",
    "manipulation": "manipulation",
}


def weapon(item: Record, code: str, ratings: list[Any], modes: str) -> Record:
    """Its Attack Ratings are finished figures, with Strength and accessories in them."""
    damage = re.match(r"([0-9]{1,2}) ?([PSKB])(?:\s*\((\w+))?", code, re.IGNORECASE)
    bands, subtype = [rating(each, 0) for each in ratings[:5]], text(item.get("subtype")).lower()
    if not (damage and any(bands)):
        return {}
    usual, field, calibre = next(
        (each for start, each in SUBTYPES.items() if subtype.startswith(start)), ("", "", "")
    )
    skills = (text(item.get("skill")).lower(), usual, USUAL_SKILLS.get(text(item.get("type")).upper()))
    ammo = re.match(r"[0-9]{1,3}", str(item.get("ammunition") or item.get("ammocap") or ""))
    given = re.findall("[a-z]+", modes.lower())
    return {
        "skill": next(
            (each for each in skills if each in SKILLS), "firearms" if any(bands[1:]) else "close_combat"
        ),
        "specialization": field or from_id(item.get("skillSpec")) or from_id(subtype),
        "group": from_id(subtype),
        "damage": int(damage[1]),
        "kind": "physical" if damage[2].upper() in "PK" else "stun",  # German sheets have K and B.
        "element": ELEMENTS.get((damage[3] or "").lower(), "none"),
        "attack_ratings": bands,
        "modes": [mode for mode, german in MODES.items() if mode in given or german in given],
        "ammo": int(ammo[0]) if ammo else 0,
        "calibre": calibre,
        "bow": calibre == "arrow",
        "quick_reload": calibre == "arrow",
        "swung": field == "Whips",
        "launches": "grenade" * (field == "Launchers" and not int(damage[1])),
        "adds_strength": False,
        "finished": True,
    }


def armor(hints: str, defense: object) -> Record:
    words = {
        "implant": "mysti|dermal|orthoskin|lacing|kompositknochen|cyber",
        "helmet": "helm|mask",
        "shield": "shield|schild",
    }
    slot = next((slot for slot, pattern in words.items() if re.search(pattern, hints.lower())), "suit")
    return {} if defense in (None, "") else {"defense": rating(defense, 0), "slot": slot}


def _figures(item: Record, names: Mapping[str, tuple[str, ...]]) -> Record:
    given = {column: item[name] for column, known in names.items() for name in known if name in item}
    return {
        column: int(found[0])
        for column, value in given.items()
        if (found := re.match("[0-9]{1,3}", str(value)))
    }


def vehicle(item: Record) -> Record:
    figures, subtype = _figures(item, VEHICLE), text(item.get("subtype")).lower()
    crafts = {"Aircraft": "air|wing|rotor|vtol|lav", "Watercraft": "boat|sub|ship|aqua"}
    craft = next((craft for craft, pattern in crafts.items() if re.search(pattern, subtype)), "Ground craft")
    if "body" not in figures:
        return {}
    return figures | {"craft": craft, "drone": text(item.get("type")).upper().startswith("DRONE")}


def device(item: Record, subtype: str) -> Record:
    figures, kinds = _figures(item, DEVICE), {"CYBERDECK": "cyberdeck", "RIGGER_CONSOLE": "rigger console"}
    return figures | {"kind": kinds.get(subtype, "commlink")} if figures else {}


def spell(item: Record) -> Record:
    """Enough to cast it by the usual procedure of its category."""
    said = {
        name: str(item.get(name) or "").lower()
        for name in ("category", "type", "range", "duration", "damage", "combatSpellType", "features")
    }
    category = next(
        (key for key, german in CATEGORIES.items() if said["category"].startswith((key, german))), ""
    )
    if not (category and rating(item.get("drain"), 0)):
        return {}
    mana, how = said["type"].startswith("m"), said["combatSpellType"] + said["features"]
    procedures = {
        "combat": "direct" if "indire" not in how and (mana or "dire" in how) else "indirect",
        "detection": "detect",
    }
    procedure = procedures.get(category) or ("afflict" if item.get("isOpposed") is True else "boost")
    lasting = {"s": "sustained", "a": "sustained", "l": "limited", "b": "limited", "p": "permanent"}
    return {
        "category": category,
        "procedure": procedure,
        "duration": "instant" if category == "combat" else lasting.get(said["duration"][:1], "instant"),
        "touch": said["range"].startswith(("t", "b")),
        "area": bool(re.search(r"area|\([af]\)|fläche", said["range"])),
        "mana": mana,
        "drain": min(50, rating(item.get("drain"))),
        "kind": "stun" if said["damage"].startswith(("s", "b")) else "physical",
        "resisted_by": ["willpower", "logic"] if procedure == "afflict" else [],
        "adds_magic": procedure == "detect",
        "result": {"combat": "", "detection": "senses out to # m"}.get(category, "the GM says what it does"),
    }
