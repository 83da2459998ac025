"""What a file says about a character, in one shape for all four formats."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from shadowtable.errors import InputError

LONGEST_NAME = 60
DEVICES = ("COMMLINK", "CYBERDECK", "RIGGER_CONSOLE")  # Subtypes in the programs' catalogue.


@dataclass
class Thing:
    """Anything that a character has. `columns` is filled in where the file gives its figures."""

    table: str  # Empty if the file does not say what it is.
    name: str
    ref: str = ""  # Its id in the catalogue that the four programs share.
    level: int = 1
    count: int = 1
    option: str = ""
    loyalty: int = 0
    stowed: bool = False
    essence: Decimal | None = None
    columns: dict[str, Any] = field(default_factory=dict)


@dataclass
class Dossier:
    name: str
    metatype: str
    talent: str = ""
    tradition: str = ""
    karma: int = 0
    nuyen: int = 0
    defense_rating: int = 0  # As the file stores it, if it does.
    attributes: dict[str, int] = field(default_factory=dict)
    augmented: dict[str, int] = field(default_factory=dict)  # Finished values, where the file has them.
    skills: dict[str, int] = field(default_factory=dict)
    skill_bonuses: dict[str, int] = field(default_factory=dict)
    specializations: list[tuple[str, str, bool]] = field(default_factory=list)  # Skill, field, expertise.
    things: list[Thing] = field(default_factory=list)
    unused: dict[str, list[str]] = field(default_factory=dict)  # By heading.

    def leave_out(self, heading: str, name: str) -> None:
        self.unused.setdefault(heading, []).append(name or "unnamed")


def text(value: object) -> str:
    """One printable line."""
    if not isinstance(value, str):
        return ""
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in value[:1000])
    return unicodedata.normalize("NFC", " ".join("".join(letters).split()))[:LONGEST_NAME].strip()


def from_id(ref: object) -> str:
    return text(ref).replace("_", " ").strip().capitalize()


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
