"""Roll20 exports and Foundry actors. Both give the figures of weapons and armor."""

import json
import re
from decimal import Decimal
from typing import Any

from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.building.importing import armory
from shadowtable.rulesets.sr6.building.importing.dossier import (
    DEVICES,
    Dossier,
    Thing,
    from_id,
    mapping,
    rating,
    records,
    text,
    whole,
)
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

Record = dict[str, Any]
ROLL20_LISTS = {"qualities": "qualities", "spells": "spells", "items": "gear", "matrixItems": "devices"}
ROLL20_LEFT_OUT = {
    "adeptPowers": "Adept powers",
    "rituals": "Rituals",
    "metamagic": "Metamagics",
    "echoes": "Echoes",
    "complexForms": "Complex forms",
    "martialArts": "Martial arts",
    "vehicles": "Vehicles and drones",
    "drones": "Vehicles and drones",
    "lifestyles": "Lifestyles",
    "sins": "SINs",
    "licenses": "Licenses",
}
FOUNDRY_LEFT_OUT = {
    "adeptpower": "Adept powers",
    "metamagic": "Metamagics",
    "echo": "Echoes",
    "focus": "Foci",
    "sin": "SINs",
    "lifestyle": "Lifestyles",
}


def read(file: bytes) -> Dossier:
    try:
        document = mapping(json.loads(file))
    except (ValueError, RecursionError) as error:
        raise InputError(f"This JSON file is cut short or damaged: {error!s:.100}.") from None
    if document.get("system") == "SHADOWRUN6":
        return _roll20(document)
    if document.get("type") == "Player" and "bod" in mapping(_body(document).get("attributes")):
        return _foundry(document)
    raise InputError("This JSON file is not an SR6 character from Roll20 or Foundry.")


def _roll20(document: Record) -> Dossier:
    name = text(document.get("streetName")) or text(document.get("name"))
    dossier = Dossier(name, text(document.get("metaType")))
    dossier.karma, dossier.nuyen = (
        whole(document.get("freeKarma"), "Karma"),
        whole(document.get("nuyen"), "Nuyen"),
    )
    for each in records(document.get("attributes")):
        if (key := text(each.get("id")).lower()) in ATTRIBUTES:
            dossier.attributes[key] = points = whole(each.get("points"), ATTRIBUTES[key])
            dossier.augmented[key] = whole(each.get("modifiedValue"), ATTRIBUTES[key], points)
    for each in records(document.get("initiatives")):
        dice = re.search(r"([0-9])D6", text(each.get("dice")).upper())
        if dice and each.get("id") == "INITIATIVE_PHYSICAL":
            dossier.augmented["initiative_dice"] = int(dice[1])
    for each in records(document.get("skills")):
        _roll20_skill(dossier, each)
    for each in (*records(document.get("longRangeWeapons")), *records(document.get("closeCombatWeapons"))):
        armory.add_weapon(
            dossier,
            text(each.get("name")),
            each,
            text(each.get("damage")),
            text(each.get("attackRating")).split("/"),
            text(each.get("mode")),
        )
    for each in records(document.get("armors")):
        dossier.things.append(
            armory.armor(text(each.get("name")), "", each.get("rating"), stowed=each.get("isIgnored") is True)
        )
        for accessory in records(each.get("accessories")):
            dossier.leave_out("Armor accessories", text(accessory.get("name")))
    _roll20_things(dossier, document)
    return dossier


def _roll20_skill(dossier: Dossier, skill: Record) -> None:
    key = text(skill.get("id")).lower()
    if key in ("knowledge", "language"):
        dossier.things.append(Thing("knowledge", text(skill.get("name"))))
        return
    dossier.skills[key] = whole(skill.get("rating"), from_id(key))
    for each in records(skill.get("specializations")):
        dossier.specializations.append(
            (key, from_id(each.get("id")) or text(each.get("name")), each.get("expertise") is True)
        )


def _roll20_things(dossier: Dossier, document: Record) -> None:
    for key, table in ROLL20_LISTS.items():
        for each in records(document.get(key)):
            level, count = rating(each.get("rating")), rating(each.get("count"))
            dossier.things.append(
                Thing(
                    table,
                    text(each.get("name")),
                    text(each.get("id")),
                    level,
                    count,
                    text(each.get("choice")).lower(),
                )
            )
    for each in records(document.get("augmentations")):
        dossier.things.append(_ware(text(each.get("name")), each.get("level"), each.get("essence")))
    for each in records(document.get("contacts")):
        dossier.things.append(
            Thing(
                "contacts",
                text(each.get("name")),
                level=rating(each.get("influence")),
                loyalty=rating(each.get("loyalty")),
            )
        )
    for key, heading in ROLL20_LEFT_OUT.items():
        for each in records(document.get(key)):
            dossier.leave_out(heading, text(each.get("name")))


def _body(record: Record) -> Record:
    """Foundry 10 renamed `data` to `system`."""
    return mapping(record.get("system")) or mapping(record.get("data"))


def _foundry(document: Record) -> Dossier:
    body = _body(document)
    tradition = text(mapping(body.get("tradition")).get("attribute"))
    dossier = Dossier(
        text(document.get("name")), text(body.get("metatype")), text(body.get("mortype")), tradition
    )
    dossier.karma, dossier.nuyen = whole(body.get("karma"), "Karma"), whole(body.get("nuyen"), "Nuyen")
    for key, label in ATTRIBUTES.items():
        if stored := mapping(body["attributes"].get(key[:3])):
            dossier.attributes[key] = base = whole(stored.get("base"), label)
            dossier.augmented[key] = (
                base + whole(stored.get("mod"), label) + whole(stored.get("augment"), label)
            )
    if edge := whole(mapping(body.get("edge")).get("max"), "Edge"):
        dossier.attributes["edge"] = dossier.augmented["edge"] = edge
    dice = mapping(mapping(body.get("initiative")).get("physical"))
    dossier.augmented["initiative_dice"] = rating(dice.get("dice")) + rating(dice.get("diceMod"), 0)
    stored_rating = mapping(mapping(body.get("derived")).get("defense_rating")).get("pool")
    dossier.defense_rating = rating(stored_rating, 0)
    for stored_key, stored in mapping(body.get("skills")).items():
        key, skill = text(stored_key).lower(), mapping(stored)
        dossier.skills[key] = whole(skill.get("points"), from_id(key))
        dossier.skill_bonuses[key] = whole(skill.get("modifier"), from_id(key)) + whole(
            skill.get("augment"), from_id(key)
        )
        for kind in ("specialization", "expertise"):
            if field := from_id(skill.get(kind)):
                dossier.specializations.append((key, field, kind == "expertise"))
    for item in records(document.get("items")):
        _foundry_item(dossier, text(item.get("name")), text(item.get("type")).lower(), _body(item))
    return dossier


def _foundry_item(dossier: Dossier, name: str, kind: str, item: Record) -> None:
    ref, group, things = text(item.get("genesisID")), text(item.get("type")), dossier.things
    if kind == "skill":
        things.append(Thing("knowledge", name))
    elif kind in ("quality", "spell"):
        things.append(Thing("spells" if kind == "spell" else "qualities", name, ref, rating(item.get("value"))))
    elif kind == "contact":
        things.append(
            Thing("contacts", name, level=rating(item.get("rating")), loyalty=rating(item.get("loyalty")))
        )
    elif kind != "gear":
        dossier.leave_out(FOUNDRY_LEFT_OUT.get(kind, "Other"), name)
    elif group.startswith("WEAPON"):
        code = text(item.get("dmgDef")) or f"{rating(item.get('dmg'), 0)}{'S' if item.get('stun') else 'P'}"
        ratings, modes = (
            item.get("attackRating"),
            " ".join(key for key, on in mapping(item.get("modes")).items() if on),
        )
        armory.add_weapon(
            dossier,
            name,
            item,
            code,
            ratings if isinstance(ratings, list) else list(mapping(ratings).values()),
            modes,
        )
    elif group == "ARMOR" and rating(item.get("defense"), 0):
        things.append(
            armory.armor(
                name,
                f"{ref} {text(item.get('subtype'))}",
                item.get("defense"),
                stowed=item.get("usedForPool") is False,
            )
        )
    elif group in ("CYBERWARE", "BIOWARE"):
        things.append(_ware(name, item.get("rating"), item.get("essence")))
    elif group.startswith(("VEHICLE", "DRONE")):
        dossier.leave_out("Vehicles and drones", name)
    else:
        table = "devices" if item.get("subtype") in DEVICES else "gear"
        things.append(Thing(table, name, ref, rating(item.get("rating")), rating(item.get("count"))))


def _ware(name: str, level: object, essence: object) -> Thing:
    known = re.fullmatch(r"[0-9](\.[0-9]{1,20})?", str(essence))
    cost = round(Decimal(known[0]), 2).normalize() if known else Decimal(0)
    return Thing("ware", f"{name} {rating(level)}" if rating(level, 0) else name, essence=cost)
