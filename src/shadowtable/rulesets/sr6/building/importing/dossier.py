"""What a file says about a character, in one shape for all four formats."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from shadowtable.errors import InputError

LONGEST_NAME = 60
MOST_THINGS = 2000
MOST_DETAILS, LONGEST_DETAIL = 100, 4000
# Labels and units, by the names that the four formats have for them, in lower case.
PERSONAL = {
    "realname": ("Real name", ""),
    "gender": ("Gender", ""),
    "age": ("Age", ""),
    "size": ("Height", " cm"),
    "height": ("Height", " cm"),
    "weight": ("Weight", " kg"),
    "haircolor": ("Hair", ""),
    "eyecolor": ("Eyes", ""),
    "skincolor": ("Skin", ""),
    "reputation": ("Reputation", ""),
    "heat": ("Heat", ""),
    "debt": ("Debt", "¥"),
    "initiation": ("Initiation", ""),
    "submersion": ("Submersion", ""),
    "description": ("Description", ""),
    "background": ("Background", ""),
    "notes": ("Notes", ""),
}
SIN_RATINGS = (
    "ANYONE",
    "ROUGH_MATCH",
    "GOOD_MATCH",
    "SUPERFICIALLY_PLAUSIBLE",
    "HIGHLY_PLAUSIBLE",
    "SECOND_LIFE",
)
# The tables of the types and subtypes in the programs' catalogue, by how they begin.
TYPES = {
    "COMMLINK": "devices",
    "CYBERDECK": "devices",
    "RIGGER_CONSOLE": "devices",
    "WEAPON": "weapons",
    "ARMOR": "armor",
    "CYBERWARE": "ware",
    "BIOWARE": "ware",
    "NANOWARE": "ware",
    "GENE": "ware",
    "VEHICLE": "vehicles",
    "DRONE": "vehicles",
    "SOFTWARE": "programs",
}


@dataclass
class Thing:
    """Anything that a character has. `columns` is filled in where the file gives its figures."""

    table: str  # Empty if the file does not say what it is.
    name: str
    ref: str = ""  # Its id in the catalogue that the four programs share.
    level: int = 1
    count: int = 1
    choices: tuple[str, ...] = ()  # Whatever else was picked for it, such as a skill or a type of round.
    variant: str = ""
    grade: str = ""
    called: str = ""  # By its owner.
    subtype: str = ""
    stands_for: str = "gear"  # Its kind, should it turn out to have neither a row nor figures.
    stowed: bool = False
    essence: Decimal | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    parts: list["Thing"] = field(default_factory=list)  # What is fitted into it.


@dataclass
class Dossier:
    name: str
    metatype: str
    talent: str = ""
    tradition: str = ""
    karma: int = 0
    nuyen: int = 0
    defense_rating: int = 0  # As the file stores it, if it does.
    essence: Decimal | None = None
    portrait: str = ""  # In Base64.
    priorities: dict[str, str] = field(default_factory=dict)
    karma_for_nuyen: int = 0
    magic_for_spells: int = 0
    attributes: dict[str, int] = field(default_factory=dict)
    augmented: dict[str, int] = field(default_factory=dict)  # Finished values, where the file has them.
    skills: dict[str, int] = field(default_factory=dict)
    skill_bonuses: dict[str, int] = field(default_factory=dict)
    specializations: list[tuple[str, str, bool]] = field(default_factory=list)  # Skill, field, expertise.
    things: list[Thing] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=dict)  # What the GM should know, by heading.
    background: dict[str, str] = field(default_factory=dict)

    def describe(self, label: str, value: object) -> None:
        """Keep words that no rule reads."""
        label, told = text(label), text(value, LONGEST_DETAIL + 1)
        if not told or told in self.background.get(label, ""):
            return
        told = f"{self.background.get(label, '')} {told}".strip()
        if len(self.background) < MOST_DETAILS:
            self.background[label] = told[:LONGEST_DETAIL]
        if len(told) > LONGEST_DETAIL or label not in self.background:
            self.note("Too long to keep whole", label)

    def describe_person(self, fields: Mapping[str, object]) -> None:
        given = {name.lower(): value for name, value in fields.items()}
        for name, (label, unit) in PERSONAL.items():
            value = given.get(name)
            told = text(str(value) if type(value) in (int, float) else value, LONGEST_DETAIL + 1)
            if unit and re.fullmatch("[1-9][0-9]{1,8}", told):
                told = f"{int(told):,}{unit}"
            if told not in ("0", self.name):
                self.describe(label, spelled_out(told).capitalize() if name == "gender" else told)

    def note(self, heading: str, name: str) -> None:
        self.notes.setdefault(heading, []).append(name or "unnamed")


def text(value: object, most: int = LONGEST_NAME) -> str:
    """One printable line."""
    if not isinstance(value, str):
        return ""
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in value[: 1000 + most])
    return unicodedata.normalize("NFC", " ".join("".join(letters).split()))[:most].strip()


def from_id(ref: object) -> str:
    return text(ref).replace("_", " ").strip().capitalize()


def spelled_out(value: object, most: int = LONGEST_NAME) -> str:
    """A program's constant, such as STREET, as a word. Anything that a person typed stays as it is."""
    return from_id(value) if re.fullmatch("[A-Z_]{4,}", text(value)) else text(value, most)


def whole(value: object, what: str, default: int = 0) -> int:
    """Exporters write numbers as 3, 3.0 and "3"."""
    if value is None or value == "":
        return default
    found = (
        re.fullmatch(r"([+-]?[0-9]{1,12})(\.0*)?", str(value).strip())
        if isinstance(value, str | int | float)
        else None
    )
    if found is None:
        raise InputError(f"{what} must be a whole number, not {value!a:.40}.")
    return int(found[1])


def rating(value: object, default: int = 1) -> int:
    """For a detail that is not worth a refusal, such as a level given as "-"."""
    try:
        return max(default, min(99, whole(value, "", default)))
    except InputError:
        return default


def mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def records(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def decimal(value: object) -> Decimal | None:
    """A small figure, such as Essence. Exporters write 0.4 as 0.4000000059604645, or as "0,4"."""
    found = re.fullmatch(r"[0-9](\.[0-9]{1,20})?", str(value).strip().replace(",", "."))
    return round(Decimal(found[0]), 3).normalize() if found else None


def table_of(kind: object, subtype: object) -> str:
    """A subtype says more than a type only for Matrix devices."""
    if TYPES.get(text(subtype).upper()) == "devices" and not text(kind).upper().endswith("WARE"):
        return "devices"
    return next((table for start, table in TYPES.items() if text(kind).upper().startswith(start)), "")


def sin(name: str, quality: object) -> Thing:
    real = quality in ("REAL_SIN", 0, "0")
    return Thing("papers", "SIN", "real_sin" if real else "fake_sin", papers_rating(quality), called=name)


def licence(name: str, quality: object) -> Thing:
    return Thing("papers", "Licence", "fake_licence", papers_rating(quality), called=name)


def lifestyle(kind: str, name: str, months: object) -> Thing:
    return Thing("papers", from_id(kind) or "Lifestyle", kind, count=rating(months), called=name)


def papers_rating(quality: object) -> int:
    named = text(quality).upper()
    return SIN_RATINGS.index(named) + 1 if named in SIN_RATINGS else rating(quality)


def contact(name: str, connection: object, loyalty: object, *about: object) -> Thing:
    told = ". ".join(dict.fromkeys(filter(None, (spelled_out(each, 2000) for each in about))))
    return Thing(
        "contacts",
        name or "Contact",
        level=rating(connection),
        grade=str(min(12, rating(loyalty))),
        columns={"about": told} if told else {},
    )
