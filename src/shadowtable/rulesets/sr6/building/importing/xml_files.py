"""Commlink6 and Genesis. They share a root element, and spell most things differently below it."""

import json
from contextlib import suppress
from decimal import Decimal
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, fromstring

from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.building.importing.dossier import (
    MOST_THINGS,
    Dossier,
    Thing,
    contact,
    from_id,
    licence,
    lifestyle,
    mapping,
    rating,
    sin,
    table_of,
    text,
    whole,
)

# By the element that lists them, in lower case: their table, or for those that have none, what they stand for.
LISTS = {
    "qualities": "qualities",
    "adeptpowers": "powers",
    "powers": "powers",
    "spells": "spells",
    "complexforms": "forms",
    "foci": "foci",
}
TABLELESS = {"rituals": "spell"} | dict.fromkeys(
    ("metaechoes", "metamagics", "echoes", "critterpowers", "martialarts", "techniques"), "power"
)
COLUMNS = {
    "METATYPE": "metatype",
    "ATTRIBUTE": "attributes",
    "SKILLS": "skills",
    "MAGIC": "magic",
    "RESOURCES": "resources",
}
GRADE = "c2d17c87-1cfe-4355-9877-a20fe09c170c"  # The choice under which Commlink6 keeps one.
REFS = ("ref", "quality", "power", "spell", "cform", "form", "focus", "ritual", "meta")
DEEPEST = 10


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
    if root.get("essMax"):
        dossier.essence = Decimal(max(0, min(9000, whole(root.get("essMax"), "Essence")))) / 1000
    dossier.portrait = root.findtext("image") or ""
    _creation(dossier, root.findtext("chargenSettings") or "")
    for each in root.iterfind("attributes/*"):
        name = text(each.get("id")).lower()
        dossier.attributes[name] = whole(each.get("value"), from_id(name))
    for skill in root.iterfind("skills/*"):
        _skill(dossier, skill)
    _things(dossier, root)
    _background(dossier, root)
    return dossier


def _background(dossier: Dossier, root: Element) -> None:
    dossier.describe_person({**root.attrib, **{each.tag: each.text for each in root}})
    for each in root.iterfind("*//*"):
        # A contact's description is on the contact.
        for tag in ("notes",) if each.tag in ("contact", "connection") else ("description", "notes"):
            if told := each.findtext(tag):
                name = _first(each, "customName", "name") or from_id(_first(each, *REFS) or each.tag)
                dossier.describe(f"On {name}", told)
    if root.find("history/*") is not None or root.find("rewards/*") is not None:
        dossier.note("Left out", "the history of rewards and spending")


def _first(element: Element, *names: str) -> str:
    return next(filter(None, (text(element.get(name)) for name in names)), "")


def _creation(dossier: Dossier, written: str) -> None:
    """How the character was built is JSON, inside the XML."""
    with suppress(ValueError, RecursionError):
        settings = mapping(json.loads(written))
        letters = mapping(settings.get("priorities"))
        dossier.priorities = {column: text(letters.get(name)).lower() for name, column in COLUMNS.items()}
        dossier.karma_for_nuyen = rating(settings.get("toNuyen"), 0)
        magic, powers = (rating(settings.get(f"mysticAdept{name}Points"), 0) for name in ("Max", "Power"))
        dossier.magic_for_spells = max(0, magic - powers)


def _decisions(element: Element) -> list[str]:
    """Commlink6 keeps a rating, a subject or a chosen attribute in child elements, in no fixed order."""
    values = (each.get("value") for each in element.iterfind("decision") if each.get("choice") != GRADE)
    return list(filter(None, map(text, values)))


def _skill(dossier: Dossier, skill: Element) -> None:
    name = _first(skill, "ref", "skill").lower()
    if name in ("knowledge", "language"):
        dossier.things.append(
            Thing(
                "knowledge", next(filter(None, (_first(skill, "custname"), *_decisions(skill))), from_id(name))
            )
        )
        return
    rank = whole(_first(skill, "value", "val"), from_id(name))
    dossier.skills[name] = max(rank, dossier.skills.get(name, rank))
    for each in skill.iterfind("skillspec"):
        field = from_id(_first(each, "ref", "special").rpartition("/")[2])
        dossier.specializations.append(
            (name, field, each.get("expertise") == "true" or each.get("value") == "1")
        )


def _things(dossier: Dossier, root: Element) -> None:
    for listing in root:
        tag = listing.tag.lower()
        for each in listing if tag in LISTS or tag in TABLELESS else ():
            ref = _first(each, *REFS)
            thing = _thing(each, LISTS.get(tag, "gear"), ref, "value", "val", "level", "force")
            thing.stands_for = TABLELESS.get(tag, "gear")
            dossier.things.append(thing)
    _items(dossier, root)
    for each in (*root.iterfind("contacts/*"), *root.iterfind("connections/*")):
        about = (each.get("typename"), each.get("type"), each.findtext("description"))
        dossier.things.append(
            contact(_first(each, "name"), _first(each, "rat", "infl"), each.get("loy"), *about)
        )
    sins = {
        _first(each, "uniqueid") or str(id(each)): sin(_first(each, "name"), each.get("quality"))
        for each in root.iterfind("sins/*")
    }
    papers = (
        *(
            (each, licence(_first(each, "name") or from_id(each.get("type")), each.get("rating")))
            for each in root.iterfind("licenses/*")
        ),
        *(
            (each, lifestyle(_first(each, "ref"), _first(each, "name"), _first(each, "months", "value")))
            for each in root.iterfind("lifestyles/*")
        ),
    )
    dossier.things += sins.values()
    for each, thing in papers:
        holder = sins.get(_first(each, "sin"))
        (holder.parts if holder else dossier.things).append(thing)


def _thing(element: Element, table: str, ref: str, *levels: str) -> Thing:
    decisions = _decisions(element)
    level = _first(element, *levels) or next((each for each in decisions if each.isdecimal()), "")
    graded = (each.get("value") for each in element.iterfind("decision") if each.get("choice") == GRADE)
    return Thing(
        table,
        from_id(ref),
        ref,
        rating(level),
        rating(element.get("count")),
        tuple(each for each in (_first(element, "choice"), *decisions) if each and not each.isdecimal()),
        _first(element, "variant"),
        _first(element, "qual") or text(next(graded, "")),
        _first(element, "customName") or text(element.findtext("customName")),
        _first(element, "subtype").upper(),
    )


def _items(dossier: Dossier, root: Element) -> None:
    """Genesis lists a mounted weapon twice: inside its mount, and again with the id of what it is in."""
    listed = [*root.iterfind("items/item"), *root.iterfind("gear/item")]
    if sum(1 for each in listed for _item in each.iter("item")) > MOST_THINGS:
        raise InputError(f"A character file holds at most {MOST_THINGS:,} items.")
    by_id: dict[str, Thing] = {}
    for each in sorted(listed, key=lambda each: bool(each.get("embedin"))):
        known = _first(each, "uniqueid", "uuid") in by_id and each.get("embedin")
        if not known and each.get("ref") != "unarmed":
            holder = by_id.get(_first(each, "embedin"))
            (holder.parts if holder else dossier.things).append(_item(each, by_id, 0))


def _item(item: Element, by_id: dict[str, Thing], depth: int) -> Thing:
    if depth > DEEPEST:
        raise InputError(f"Its items are fitted into one another more than {DEEPEST} deep.")
    table = "ware" if item.get("mode") == "IMPLANTED" else table_of(item.get("type"), item.get("subtype"))
    thing = _thing(item, table, _first(item, "ref"), "rating")
    if _first(item, "slot").startswith(("VEHICLE_WEAPON", "IMPLANT_")):
        thing.stands_for = "weapon"
    turrets = (text(each.text, 200).rpartition("|")[2] for each in item.iterfind("generatedUUIDs/uuid"))
    by_id |= {key: thing for key in (_first(item, "uniqueid", "uuid"), *turrets) if key}
    thing.parts = [_item(each, by_id, depth + 1) for each in item.iterfind("accessories/item")]
    return thing
