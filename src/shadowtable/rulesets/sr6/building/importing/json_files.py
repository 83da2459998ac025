"""Roll20 exports and Foundry actors. Both give the figures of what they list."""

import json
import re
from typing import Any

from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.building.importing import armory
from shadowtable.rulesets.sr6.building.importing.dossier import (
    MOST_THINGS,
    Dossier,
    Thing,
    contact,
    decimal,
    from_id,
    licence,
    lifestyle,
    mapping,
    rating,
    records,
    sin,
    table_of,
    text,
    whole,
)
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

Record = dict[str, Any]
# Our tables, by Roll20's lists and by Foundry's types of item. With none, its own type tells.
TABLES = {
    **dict.fromkeys(("longRangeWeapons", "closeCombatWeapons"), "weapons"),
    **dict.fromkeys(("vehicles", "drones"), "vehicles"),
    **dict.fromkeys(("qualities", "quality"), "qualities"),
    **dict.fromkeys(("spells", "spell"), "spells"),
    **dict.fromkeys(("adeptPowers", "adeptpower"), "powers"),
    **dict.fromkeys(("complexForms", "complexform"), "forms"),
    **dict.fromkeys(("foci", "focus"), "foci"),
    "armors": "armor",
    "augmentations": "ware",
    "matrixItems": "devices",
    "software": "programs",
    "items": "",
    "gear": "",
}
PAPERS = ("sins", "sin", "licenses", "license", "lifestyles", "lifestyle")
TABLELESS = {
    **dict.fromkeys(("rituals", "ritual"), "spell"),
    **dict.fromkeys(
        (
            "metamagic",
            "echoes",
            "echo",
            "critterpower",
            "martialArts",
            "signatureManeuvers",
            "martialartstyle",
            "martialarttech",
        ),
        "power",
    ),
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
    for key in (*TABLES, *TABLELESS):
        dossier.things += (_thing(key, text(each.get("name")), each) for each in _listed(document.get(key)))
    for each in _listed(document.get("contacts")):
        about = (each.get("type"), each.get("description"))
        dossier.things.append(
            contact(text(each.get("name")), each.get("influence"), each.get("loyalty"), *about)
        )
    _roll20_papers(dossier, document)
    dossier.describe_person({**document, "realname": document.get("name")})
    for key in (*TABLES, *TABLELESS, *PAPERS, "contacts"):
        for each in _listed(document.get(key)):
            _remarks(dossier, text(each.get("customName")) or text(each.get("name")), key, each)
    return dossier


def _remarks(dossier: Dossier, name: str, listed_as: str, item: Record) -> None:
    """What its owner wrote. The description of anything from the catalogue is the book's, and ours stands."""
    for key in ("description", "notes") if listed_as in PAPERS else ("notes",):
        dossier.describe(f"On {name}", item.get(key))
    if favors := rating(item.get("favors"), 0):
        dossier.describe(f"On {name}", f"Favors: {favors}.")


def _listed(value: object) -> list[Record]:
    if len(found := records(value)) > MOST_THINGS:
        raise InputError(f"A character file holds at most {MOST_THINGS:,} items.")
    return found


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


def _roll20_papers(dossier: Dossier, document: Record) -> None:
    sins = [sin(text(each.get("name")), each.get("quality")) for each in _listed(document.get("sins"))]
    by_name = {each.called: each for each in sins}
    papers = (
        *(
            (each, licence(text(each.get("name")) or text(each.get("type")), each.get("rating")))
            for each in _listed(document.get("licenses"))
        ),
        *(
            (each, lifestyle(text(each.get("name")), text(each.get("customName")), each.get("paidMonths")))
            for each in _listed(document.get("lifestyles"))
        ),
    )
    dossier.things += sins
    for each, thing in papers:
        holder = by_name.get(text(each.get("sin")))
        (holder.parts if holder else dossier.things).append(thing)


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
    dossier.portrait = image.partition(";base64,")[2] if isinstance(image := document.get("img"), str) else ""
    for item in _listed(document.get("items")):
        dossier.things += _foundry_item(text(item.get("name")), text(item.get("type")).lower(), _body(item))
        _remarks(dossier, text(item.get("name")), text(item.get("type")).lower(), _body(item))
    dossier.describe_person({**body, "realname": body.get("realname") or body.get("name")})
    return dossier


def _foundry_item(name: str, kind: str, item: Record) -> list[Thing]:
    match kind:
        case "skill":
            return [Thing("knowledge", name)]
        case "contact":
            return [
                contact(
                    name, item.get("rating"), item.get("loyalty"), item.get("type"), item.get("description")
                )
            ]
        case "sin":
            return [sin(name, item.get("quality"))]
        case "license":
            return [licence(name, item.get("rating") or item.get("quality"))]
        case "lifestyle":
            return [lifestyle(text(item.get("genesisID")) or text(item.get("type")), name, item.get("paid"))]
    thing = _thing(kind, name, item)
    # An implant may be a weapon or armor as well.
    both = (("weapons", rating(item.get("dmg"), 0)), ("armor", rating(item.get("defense"), 0)))
    also = [table for table, figure in both if figure and thing.table == "ware"]
    return [
        thing,
        *(Thing(table, name, thing.ref, columns=_columns(table, f"cyber {name}", item)) for table in also),
    ]


def _thing(listed_as: str, name: str, item: Record, *, part: bool = False) -> Thing:
    subtype = text(item.get("subtype") or item.get("subType")).upper()
    table = "gear" if listed_as in TABLELESS else TABLES.get(listed_as) or table_of(item.get("type"), subtype)
    levels = (item.get(key) for key in ("rating", "level", "value") if not isinstance(item.get(key), bool))
    return Thing(
        table,
        name,
        text(item.get("genesisID") or item.get("id")),
        1 if table == "armor" else max(map(rating, levels), default=1),
        rating(item.get("count")),
        tuple(filter(None, (text(item.get("choice")), text(item.get("explain"))))),
        grade=text(item.get("quality")),
        called=text(item.get("customName")),
        subtype=subtype,
        stands_for=TABLELESS.get(listed_as, "gear"),
        stowed=item.get("isIgnored") is True or item.get("usedForPool") is False,
        essence=decimal(item.get("essence")),
        columns=_columns(table, name, item),
        parts=[] if part else _parts(item),
    )


def _parts(item: Record) -> list[Thing]:
    """Foundry has only their names, with commas between."""
    if isinstance(names := item.get("accessories"), str):
        return [
            Thing("", text(name))
            for name in re.split(r",(?! *(?:Rating|Stufe))", text(names, 2000))
            if text(name)
        ]
    fitted = (*_listed(names), *_listed(item.get("programs")), *_listed(item.get("weapons")))
    return [_thing("", text(each.get("name")), each, part=True) for each in fitted]


def _columns(table: str, name: str, item: Record) -> Record:
    subtype = text(item.get("subtype") or item.get("subType")).upper()
    match table:
        case "weapons":
            plain = f"{rating(item['dmg'], 0)}{'S' if item.get('stun') else 'P'}" if "dmg" in item else ""
            modes = text(item.get("mode")) or " ".join(
                key for key, on in mapping(item.get("modes")).items() if on
            )
            given = item.get("attackRating")
            ratings = (
                given if isinstance(given, list) else list(mapping(given).values()) or text(given).split("/")
            )
            return armory.weapon(
                item, text(item.get("damage")) or text(item.get("dmgDef")) or plain, ratings, modes
            )
        case "armor":
            return armory.armor(
                f"{name} {text(item.get('genesisID'))} {subtype}", item.get("defense", item.get("rating"))
            )
        case "vehicles":
            return armory.vehicle(item)
        case "devices":
            return armory.device(item, subtype)
        case "spells":
            return armory.spell(item)
        case "powers":
            return {"cost": str(decimal(item.get("cost")) or 0)}
        case "forms":
            return {"fading": min(50, fading)} if (fading := rating(item.get("fading"), 0)) else {}
    return {}
