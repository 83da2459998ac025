"""What each kind of Awakened can do, and with which dice."""

from collections.abc import Sequence

from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build, Kind, Talent
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.magic import rules
from shadowtable.rulesets.minced.magic.state import Aura
from shadowtable.rulesets.minced.magic.tables import Aspect, Background, School, Spell
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.stats import Stats

PERCEIVING = "perceiving"
_SKILLS = {School.CHI: "chi_casting", School.CONJURING: "spirit_summoning"}


def edit_aura(scene: Scene, character: Character) -> Aura:
    scene.edit(character).aura, aura = drafted(scene.current(character).aura)
    return aura


def has_magic(world: World, character: Character) -> bool:
    return (
        character.build.talent.awakened
        and stats.of(world, character).essence >= world.settings.least_magic_essence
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
    return _potency(stats.of(world, character), school)


@kept
def _potency(now: Stats, school: School) -> Explained:
    return rules.potency(now.settings, now.build.talent, now.skill(casting_skill(school)), now.essence)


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
    return _highest_force(stats.of(world, character), school) if has_magic(world, character) else 0


def _highest_force(now: Stats, school: School) -> int:
    return _potency(now, school).value + now.build.quality("focused-concentration")


def castable(world: World, character: Character) -> Sequence[Spell]:
    return _within_reach(stats.of(world, character)) if works_magic(world, character) else ()


@kept
def _within_reach(now: Stats) -> Sequence[Spell]:
    """An anchored spell needs no casting."""
    spells = (now.settings.row(pick) for pick in now.build.picked("spells") if pick.grade != passives.ANCHORED)
    open_to_them = schools(now.settings, now.build)
    return [
        each
        for each in spells
        if each.school in open_to_them and each.force <= _highest_force(now, each.school)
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
    dice = pools.skill(world, character, skill, "magic", *tags, attribute=attribute)
    count = background(world, character)
    return dice.plus_successes("Background count", count.successes if count else 0)


def mentor(settings: Settings, build: Build) -> Row | None:
    """None for one that the player has made up."""
    named = build.tradition.casefold()
    return next((row for row in settings.mentors.values() if row.name.casefold() == named), None)
