"""Commlink6 and Genesis. They share a root element, and spell most things differently below it."""

import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.building.importing.dossier import (
    DEVICES,
    Dossier,
    Thing,
    from_id,
    rating,
    text,
    whole,
)

LISTS = {"qualities": "qualities", "adeptPowers": "powers", "powers": "powers", "spells": "spells"}
TABLES = {"WEAPON": "weapons", "ARMOR": "armor"}  # By an item's type, which only Genesis gives.
LEFT_OUT = {
    "rituals": "Rituals",
    "complexforms": "Complex forms",
    "complexForms": "Complex forms",
    "metaEchoes": "Metamagics and echoes",
    "metamagics": "Metamagics and echoes",
    "foci": "Foci",
    "sins": "SINs",
    "lifestyles": "Lifestyles",
}


def read(file: bytes) -> Dossier:
    try:
        root = fromstring(file)
    except DefusedXmlException:
        raise InputError("This XML file declares entities, which a character file never needs.") from None
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"This XML file is cut short or damaged: {error!s:.100}.") from None
    if root.tag != "sr6char":
        raise InputError(
            f"This is not an SR6 character: its XML starts with <{text(root.tag)}>, not <sr6char>."
        )
    dossier = Dossier(
        text(root.findtext("name")) or text(root.findtext("realname")) or text(root.findtext("realName")),
        text(root.get("meta")),
        text(root.get("magic") or root.findtext("mortype")),
        text(root.get("tradition") or root.findtext("tradition")),
        whole(root.get("karmaF"), "Karma"),
        whole(root.get("nuyen"), "Nuyen"),
    )
    for each in root.iterfind("attributes/*"):
        name = text(each.get("id")).lower()
        dossier.attributes[name] = whole(each.get("value"), from_id(name))
    for skill in root.iterfind("skills/*"):
        _skill(dossier, skill)
    _things(dossier, root)
    return dossier


def _first(element: Element, *names: str) -> str:
    return next(filter(None, (text(element.get(name)) for name in names)), "")


def _decision(element: Element) -> str:
    """Commlink6 keeps a rating, a subject or a chosen attribute in a child element."""
    return next((text(each.get("value")) for each in element.iterfind("decision")), "")


def _skill(dossier: Dossier, skill: Element) -> None:
    name = _first(skill, "ref", "skill").lower()
    if name in ("knowledge", "language"):
        dossier.things.append(
            Thing("knowledge", _first(skill, "custname") or _decision(skill) or from_id(name))
        )
        return
    dossier.skills[name] = whole(_first(skill, "value", "val"), from_id(name))
    for each in skill.iterfind("skillspec"):
        field = from_id(_first(each, "ref", "special").rpartition("/")[2])
        dossier.specializations.append(
            (name, field, each.get("expertise") == "true" or each.get("value") == "1")
        )


def _things(dossier: Dossier, root: Element) -> None:
    for tag, table in LISTS.items():
        for each in root.iterfind(f"{tag}/*"):
            ref = _first(each, "ref", "quality", "power", "spell")
            option = (_first(each, "choice") or _decision(each)).lower()
            dossier.things.append(
                Thing(table, from_id(ref), ref, rating(_first(each, "value", "val", "level")), option=option)
            )
    for each in (*root.iterfind("items/item"), *root.iterfind("gear/item")):
        # What is mounted on a drone or a vehicle is not in the character's hands.
        if not each.get("embedin") and each.get("mode") != "EMBEDDED":
            dossier.things.append(_item(each))
    for each in root.iterfind(".//item[@slot='VEHICLE_WEAPON']"):
        dossier.leave_out("Weapons mounted on vehicles and drones", from_id(each.get("ref")))
    for each in (*root.iterfind("contacts/*"), *root.iterfind("connections/*")):
        connection, loyalty = rating(_first(each, "rat", "infl")), rating(each.get("loy"))
        dossier.things.append(
            Thing("contacts", _first(each, "name") or "Contact", level=connection, loyalty=loyalty)
        )
    for tag, heading in LEFT_OUT.items():
        for each in root.iterfind(f"{tag}/*"):
            dossier.leave_out(heading, _first(each, "name") or from_id(_first(each, "ref")))


def _item(item: Element) -> Thing:
    ref, level = _first(item, "ref"), rating(_first(item, "rating") or _decision(item))
    if numbered := re.fullmatch(r"(wired_reflexes)_?([1-4])", ref):
        ref, level = numbered[1], int(numbered[2])
    group = _first(item, "type").partition("_")[0]
    table = "devices" if item.get("subtype") in DEVICES else TABLES.get(group, "")
    return Thing(table, _first(item, "customName") or from_id(ref), ref, level, rating(item.get("count")))
