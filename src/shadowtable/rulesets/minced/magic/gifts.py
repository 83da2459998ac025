"""What each kind of Awakened can do, and with which dice."""

from typing import Any

from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import remembered, replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build, Kind, Talent
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.magic import rules
from shadowtable.rulesets.minced.magic.tables import Aspect, Background, School, Spell
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World

PERCEIVING = "perceiving"
_SKILLS = {School.CHI: "chi_casting", School.CONJURING: "spirit_summoning"}


def change_aura(scene: Scene, character: Character, **fields: Any) -> None:
    scene.edit(character).aura = replace(scene.current(character).aura, **fields)


def has_magic(world: World, character: Character) -> bool:
    build = character.build
    return (
        build.talent.awakened and passives.essence(world.settings, build) >= world.settings.least_magic_essence
    )


def works_magic(world: World, character: Character) -> bool:
    return has_magic(world, character) and can(world, character, Faculty.MAGIC)


def is_magical(character: Character) -> bool:
    return character.build.talent.awakened or character.build.kind is Kind.SPIRIT


def aspect(settings: Settings, build: Build) -> Aspect:
    return settings.aspects[build.aspect or next(iter(settings.aspects))]


def schools(settings: Settings, build: Build) -> set[School]:
    """Those whose spells they can learn."""
    return {
        Talent.ADEPT: {School.CHI},
        Talent.ASPECTED: {aspect(settings, build).school},
        Talent.MYSTIC: set(School),
        Talent.MAGICIAN: set(School) - {School.CHI},
    }.get(build.talent, set())


def counters(settings: Settings, build: Build) -> set[School]:
    return schools(settings, build) if build.talent is Talent.ASPECTED else set(School)


def conjures(settings: Settings, build: Build) -> bool:
    """Whether they bind and banish."""
    return School.CONJURING in schools(settings, build)


def summons(settings: Settings, build: Build) -> bool:
    return build.talent.summons and (settings.every_aspect_summons or conjures(settings, build))


def brews(settings: Settings, build: Build) -> bool:
    """Whether they can use Alchemy."""
    return bool(schools(settings, build) - set(_SKILLS))


def perceives(build: Build) -> bool:
    return build.talent in (Talent.MYSTIC, Talent.MAGICIAN) or (
        build.talent is Talent.ADEPT and build.second_sight
    )


def sees_astrally(character: Character) -> bool:
    """Whether they are looking into astral space now."""
    looking = character.effect(PERCEIVING) or character.effect(stats.PROJECTING)
    return character.build.kind is Kind.SPIRIT or bool(looking)


def casting_skill(school: School) -> str:
    return _SKILLS.get(school, "spellcasting")


def potency(world: World, character: Character, school: School) -> Explained:
    settings, build = world.settings, character.build
    skill = stats.skill(world, character, casting_skill(school))
    return rules.potency(settings, build.talent, skill, passives.essence(settings, build))


def potencies(world: World, character: Character) -> dict[str, Explained]:
    """By the name of each casting skill that they can use."""
    settings, build = world.settings, character.build
    usable = schools(settings, build) | ({School.CONJURING} if summons(settings, build) else set())
    return {
        settings.skills[casting_skill(school)].name: potency(world, character, school)
        for school in School
        if school in usable
    }


def highest_force(world: World, character: Character, school: School) -> int:
    if not has_magic(world, character):
        return 0
    return potency(world, character, school).value + character.build.quality("focused-concentration")


def known(world: World, character: Character) -> list[Spell]:
    """The spells that they cast. An anchored one needs no casting."""
    picks = character.build.picked("spells")
    return [world.settings.row(pick) for pick in picks if pick.grade != passives.ANCHORED]


@remembered
def castable(world: World, character: Character) -> list[Spell]:
    if not works_magic(world, character):
        return []
    open_to_them = schools(world.settings, character.build)
    return [
        spell
        for spell in known(world, character)
        if spell.school in open_to_them and spell.force <= highest_force(world, character, spell.school)
    ]


def background(world: World, character: Character) -> Background | None:
    """What the background count does to them, if anything."""
    excess = world.astral.background - character.aura.acclimation
    if excess <= 0 or not is_magical(character):
        return None
    reached = (row for row in world.settings.backgrounds.values() if row.excess <= excess)
    return max(reached, key=lambda row: row.excess, default=None)


def pool(world: World, character: Character, skill: str, *tags: str, attribute: str = "") -> Pool:
    """A magic test."""
    dice, count = (
        pools.skill(world, character, skill, "magic", *tags, attribute=attribute),
        background(world, character),
    )
    return dice.plus_successes("Background count", count.successes if count else 0)
