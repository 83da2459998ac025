"""Weapons and armor whose figures are in the file. One without them is looked up in our tables later."""

import re
from typing import Any

from shadowtable.rulesets.sr6.building.importing.dossier import Dossier, Thing, from_id, rating, text
from shadowtable.rulesets.sr6.vocabulary import SKILLS

ELEMENTS = {"e": "electricity", "fire": "fire", "cold": "cold", "acid": "chemical"}
FIELDS = {"rifle_assault": "Rifles", "rifle_hunting": "Rifles", "rifle_sniper": "Rifles", "bows": "Archery"}
USUAL_SKILLS = {"WEAPON_FIREARMS": "firearms", "WEAPON_CLOSE_COMBAT": "close_combat"}


def add_weapon(
    dossier: Dossier, name: str, item: dict[str, Any], code: str, ratings: list[Any], modes: str
) -> None:
    """Its Attack Ratings are finished figures, with Strength and accessories in them."""
    subtype, ref = text(item.get("subtype")).lower(), text(item.get("genesisID"))
    skill = text(item.get("skill")).lower() or USUAL_SKILLS.get(text(item.get("type")).upper(), "")
    damage = re.match(r"([0-9]{1,2}) ?([PSKB])(?:\s*\((\w+))?", code, re.IGNORECASE)
    bands = [rating(each, 0) for each in ratings[:5]]
    if "unarmed" in (name.lower(), ref):
        # Everyone has fists, so only those that bone lacing or a power has made deadlier are an item.
        if not damage or damage[0].upper() in ("2S", "2B"):
            return
        name = f"{name} (augmented)"
    if not (damage and any(bands) and skill in SKILLS):
        dossier.things.append(Thing("weapons", name, ref))
        return
    ammo = re.match(r"[0-9]{1,3}", str(item.get("ammunition") or item.get("ammocap") or ""))
    columns = {
        "skill": skill,
        "specialization": from_id(item.get("skillSpec")) or FIELDS.get(subtype) or from_id(subtype),
        "damage": int(damage[1]),
        "kind": "physical" if damage[2].upper() in "PK" else "stun",  # German sheets have K and B.
        "element": ELEMENTS.get((damage[3] or "").lower(), "none"),
        "attack_ratings": bands,
        "modes": [mode for mode in ("ss", "sa", "bf", "fa") if mode in modes.lower()],
        "ammo": int(ammo[0]) if ammo else 0,
        "bow": subtype == "bows",
        "quick_reload": subtype == "bows",
    }
    dossier.things.append(Thing("weapons", name, ref, columns=columns))


def armor(name: str, hints: str, defense: object, *, stowed: bool) -> Thing:
    words = {"natural": "mystic|dermal|orthoskin|lacing", "helmet": "helm|mask", "shield": "shield|schild"}
    slot = next(
        (slot for slot, pattern in words.items() if re.search(pattern, f"{name} {hints}".lower())), "suit"
    )
    columns = {} if defense in (None, "") else {"defense": rating(defense, 0), "slot": slot}
    return Thing("armor", name, stowed=stowed, columns=columns)
