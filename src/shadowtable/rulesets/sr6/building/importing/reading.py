"""From a file to a character. An odd character gets warnings, and only an unusable file is refused."""

import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from shadowtable.engine.model.effects import Effect
from shadowtable.engine.system.parts import Imported
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building import review
from shadowtable.rulesets.sr6.building.builder import HIGHEST_RATING
from shadowtable.rulesets.sr6.building.importing import json_files, xml_files
from shadowtable.rulesets.sr6.building.importing.dossier import Dossier, from_id
from shadowtable.rulesets.sr6.building.importing.possessions import Possessions
from shadowtable.rulesets.sr6.building.rules import ESSENCE, fields_of, installed, starting_magic
from shadowtable.rulesets.sr6.magic import foci
from shadowtable.rulesets.sr6.magic.shelves import named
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
    metatype = _metatype(settings, dossier, warnings)
    owned, skills = Possessions(settings, dossier, metatype), _skills(dossier, warnings)
    specializations, expertises = _fields(dossier, skills)
    attributes = _attributes(dossier, warnings)
    talent = _talent(dossier, attributes)
    build = Build(
        metatype,
        talent=talent,
        attributes=attributes,
        skills=skills,
        specializations=specializations,
        expertises=expertises,
        picks=tuple(owned.picks),
        karma_for_nuyen=dossier.karma_for_nuyen,
        magic_for_spells=dossier.magic_for_spells * (talent is Talent.MYSTIC_ADEPT),
        background=dossier.background,
    )
    build = _with_essence(settings, dossier, _with_priorities(settings, dossier, build))
    if build.talent.casts:
        build = replace(build, tradition=_tradition(dossier, attributes, warnings))
    if not dossier.name:
        warnings.append("The file gives no name.")
    character = Character(
        name=dossier.name or "Unnamed runner",
        build=build,
        stowed=tuple(owned.stowed),
        effects=tuple(_lit(settings, build)),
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
    portrait = _portrait(dossier, warnings)
    return Imported(
        character,
        [*warnings, *review.above_maximum(settings, build), *_notes(settings, dossier, build)],
        portrait,
    )


def _with_priorities(settings: Settings, dossier: Dossier, build: Build) -> Build:
    """That for magic is left out if it would give more than the file has."""
    letters = {column: letter for column, letter in dossier.priorities.items() if letter in settings.priorities}
    built = replace(build, priorities=letters)
    if starting_magic(settings, built) > build.attributes.get(build.talent.attribute, 0):
        return replace(build, priorities={column: letters[column] for column in letters.keys() - {"magic"}})
    return built


def _with_essence(settings: Settings, dossier: Dossier, build: Build) -> Build:
    """The file's Essence holds, whatever our tables make of its implants."""
    costs = [each.essence for each in dossier.things if each.table == "ware"]
    lost = sum(filter(None, costs), Decimal(0)) if costs and None not in costs else None
    lost = lost if dossier.essence is None else ESSENCE - dossier.essence
    # A file that has implants and full Essence was saved before its program had worked that out.
    hole = lost - installed(settings, build) if lost else Decimal(0)
    return replace(build, essence_hole=max(Decimal(-100), min(Decimal(100), hole)))


def _lit(settings: Settings, build: Build) -> Iterator[Effect]:
    """A file's pools have its foci switched on. What a qi focus holds, it lists among the powers."""
    held = {foci.key_of(each): each for each in foci.bonded(build) if settings.row(each).use != "qi"}
    return (Effect(key, named(settings, focus), about=settings.row(focus).about) for key, focus in held.items())


def _portrait(dossier: Dossier, warnings: list[str]) -> bytes:
    try:
        return b64decode(dossier.portrait)
    except ValueError:
        warnings.append("The file's portrait is damaged.")
        return b""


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
                dossier.note("Not used. Skills", from_id(name))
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
        if skill not in skills:
            dossier.note("Not used. Specializations of a skill that has no rank", field)
        elif field and field not in (held := fields_of(fields.get(skill, ""))) and len(held) < MOST_LISTED // 2:
            fields[skill] = "; ".join([*held, field])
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
    powers = any(thing.table == "powers" for thing in dossier.things)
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
    own = stats.of(world, character)
    focus = max((each.level for each in foci.active(own, "power")), default=0)
    for name, dice in dossier.skill_bonuses.items():
        if name in SKILLS:
            ours = stats.added(own, name) + focus * (world.settings.skills[name].attribute == "magic")
            bonuses[name] = max(-HIGHEST_RATING, min(HIGHEST_RATING, dice - min(ours, max(0, dice))))
    most = world.settings.most_augmentation
    warnings += [
        f"{label(name)} is augmented by {bonus}, of which {most} counts."
        for name, bonus in bonuses.items()
        if bonus > most
    ]
    return {name: bonus for name, bonus in bonuses.items() if bonus}


def _notes(settings: Settings, dossier: Dossier, build: Build) -> Iterator[str]:
    if endless := [
        row.name for row in map(settings.row, build.picked("weapons")) if row.modes and not row.ammo
    ]:
        yield f"The file gives no magazine size, so shots are not counted for: {', '.join(endless)}."
    for heading, names in dossier.notes.items():
        unique = list(dict.fromkeys(names))
        more = f", and {len(unique) - MOST_LISTED} more" if len(unique) > MOST_LISTED else ""
        yield f"{heading}: {', '.join(unique[:MOST_LISTED])}{more}."
