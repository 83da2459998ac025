"""From a file to a character. An odd character gets warnings, and only an unusable file is refused."""

import re
from collections.abc import Iterator
from dataclasses import replace

from shadowtable.engine.content.rows import Origin
from shadowtable.engine.system.parts import Imported
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building import review
from shadowtable.rulesets.sr6.building.builder import HIGHEST_RATING
from shadowtable.rulesets.sr6.building.importing import json_files, possessions, xml_files
from shadowtable.rulesets.sr6.building.importing.dossier import Dossier, from_id
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, SKILLS, label

MOST_BYTES = 5 * 1024 * 1024
MOST_LISTED = 40
KINDS = "a Commlink6 or Genesis XML file, a Roll20 JSON export, or a Foundry actor"
KIN = {
    "human": "mensch nartaki",
    "dwarf": "zwerg gnome hanuman koborokuru menehune duende",
    "elf": "dryad nocturna wakyambi xapiri dalakitnon",
    "ork": "orc hobgoblin ogre oni satyr",
    "troll": "cyclops fomorian giant minotaur",
}


def read_character(world: World, file: bytes) -> Imported[Character]:
    dossier, settings = _dossier(file), world.settings
    if missing := [name for key, name in EIGHT.items() if key not in dossier.attributes]:
        raise InputError(f"This file gives no {', '.join(missing)}, so it is not a whole SR6 character.")
    warnings: list[str] = []
    picks, stowed = possessions.picks_of(settings, dossier)
    skills = _skills(dossier, warnings)
    specializations, expertises = _fields(dossier, skills)
    attributes = _attributes(dossier, warnings)
    build = Build(
        _metatype(settings, dossier, warnings),
        talent=_talent(dossier, attributes),
        attributes=attributes,
        skills=skills,
        specializations=specializations,
        expertises=expertises,
        picks=picks,
    )
    if build.talent.casts:
        build = replace(build, tradition=_tradition(dossier, attributes, warnings))
    if not dossier.name:
        warnings.append("The file gives no name.")
    character = Character(
        name=dossier.name or "Unnamed runner",
        build=build,
        stowed=stowed,
        karma=dossier.karma,
        nuyen=dossier.nuyen,
    )
    character = replace(
        character, build=replace(character.build, bonuses=_bonuses(world, character, dossier, warnings))
    )
    ours = stats.defense_rating(world, character).value
    if dossier.defense_rating not in (0, ours):
        warnings.append(
            f"The file stores Defense Rating {dossier.defense_rating}. Body and the best armor give {ours}."
        )
    return Imported(
        character, [*warnings, *review.above_maximum(settings, build), *_left_out(settings, dossier, build)]
    )


def _dossier(file: bytes) -> Dossier:
    if len(file) > MOST_BYTES:
        raise InputError("A character file is at most 5 MB.")
    # Both parsers work out the encoding for themselves, so this only has to see past a byte order mark.
    start = file.lstrip(b"\xef\xbb\xbf\xfe\xff\x00 \t\r\n")[:1]
    if start == b"<":
        return xml_files.read(file.lstrip())
    if start in (b"{", b"["):
        return json_files.read(file)
    raise InputError(f"This file is {'not XML or JSON' if start else 'empty'}. SR6 reads {KINDS}.")


def _within(name: str, value: int, least: int, warnings: list[str]) -> int:
    kept = max(least, min(HIGHEST_RATING, value))
    if kept != value:
        warnings.append(f"{label(name)} {value} is read as {kept}.")
    return kept


def _attributes(dossier: Dossier, warnings: list[str]) -> dict[str, int]:
    ratings = {
        name: _within(name, dossier.attributes.get(name, 0), int(name in (*EIGHT, "edge")), warnings)
        for name in ATTRIBUTES
    }
    return {name: rating for name, rating in ratings.items() if rating}


def _skills(dossier: Dossier, warnings: list[str]) -> dict[str, int]:
    skills = {}
    for name, rank in dossier.skills.items():
        if name not in SKILLS:
            if rank:
                dossier.leave_out("Skills", from_id(name))
        elif kept := _within(name, rank, 0, warnings):
            skills[name] = kept
            if kept > review.HIGHEST_RANK:
                warnings.append(f"{SKILLS[name]} {kept} is above the maximum of {review.HIGHEST_RANK}.")
    return dict(sorted(skills.items()))


def _fields(dossier: Dossier, skills: dict[str, int]) -> tuple[dict[str, str], dict[str, str]]:
    specializations: dict[str, str] = {}
    expertises: dict[str, str] = {}
    for skill, field, expert in dossier.specializations:
        fields = expertises if expert else specializations
        if skill in skills and field and skill not in fields:
            fields[skill] = field
        else:
            dossier.leave_out("Further specializations", field)
    return specializations, expertises


def _metatype(settings: Settings, dossier: Dossier, warnings: list[str]) -> str:
    name = dossier.metatype.lower()
    for key, row in settings.metatypes.items():
        if name in (key, row.name.lower()):
            return key
    words = set(re.findall("[a-z]+", name))
    nearest = next((key for key, kin in KIN.items() if words & {key, *kin.split()}), "human")
    warnings.append(
        f"The metatype {dossier.metatype or 'is missing, and'} is played as {settings.metatypes[nearest].name}."
    )
    return nearest


def _talent(dossier: Dossier, attributes: dict[str, int]) -> Talent:
    """Roll20 files do not name it."""
    named = {each.replace(" ", ""): each for each in Talent}.get(re.sub("[^a-z]", "", dossier.talent.lower()))
    if named and named.attribute in attributes:
        return named
    if "magic" not in attributes:
        return Talent.TECHNOMANCER if "resonance" in attributes else Talent.MUNDANE
    powers = "Adept powers" in dossier.unused or any(thing.table == "powers" for thing in dossier.things)
    if powers:
        return Talent.MYSTIC_ADEPT if dossier.skills.get("sorcery") else Talent.ADEPT
    return Talent.MAGICIAN


def _tradition(dossier: Dossier, attributes: dict[str, int], warnings: list[str]) -> str:
    known = {"her": "logic", "log": "logic", "sha": "charisma", "cha": "charisma", "int": "intuition"}
    if found := known.get(dossier.tradition.lower()[:3]):
        return found
    higher = max(("logic", "charisma"), key=attributes.__getitem__)
    warnings.append(f"No tradition that we know is named, so drain is resisted with {label(higher)}.")
    return higher


def _bonuses(world: World, character: Character, dossier: Dossier, warnings: list[str]) -> dict[str, int]:
    """Whatever makes our figures equal the file's finished ones."""
    special = {"magic", "resonance"} - {character.build.talent.attribute}
    bonuses = {
        name: max(0, min(HIGHEST_RATING, finished)) - stats.value(world, character, name)
        for name, finished in dossier.augmented.items()
        if name not in special and (finished > 0 or name in ("magic", "resonance"))
    }
    bonuses |= {
        name: max(-HIGHEST_RATING, min(HIGHEST_RATING, dice))
        for name, dice in dossier.skill_bonuses.items()
        if name in SKILLS
    }
    most = world.settings.most_augmentation
    warnings += [
        f"{label(name)} is augmented by {bonus}, of which {most} counts."
        for name, bonus in bonuses.items()
        if bonus > most
    ]
    return {name: bonus for name, bonus in bonuses.items() if bonus}


def _left_out(settings: Settings, dossier: Dossier, build: Build) -> Iterator[str]:
    ours = [
        row.name
        for pick in build.picks
        if (row := settings.row(pick)).origin is Origin.STAND_IN and row.modifiers
    ]
    if ours:
        yield f"Played with our stand-in figures: {', '.join(ours)}."
    if endless := [
        row.name for row in map(settings.row, build.picked("weapons")) if row.modes and not row.ammo
    ]:
        yield f"The file gives no magazine size, so shots are not counted for: {', '.join(endless)}."
    if any(pick.own for pick in build.picked("ware")):
        yield "Ware costs its Essence. Of its effects, only the augmented ratings in the file are used."
    for heading, names in dossier.unused.items():
        unique = list(dict.fromkeys(names))
        more = f", and {len(unique) - MOST_LISTED} more" if len(unique) > MOST_LISTED else ""
        opening = heading if "kept by name" in heading else f"Not used. {heading}"
        yield f"{opening}: {', '.join(unique[:MOST_LISTED])}{more}."
