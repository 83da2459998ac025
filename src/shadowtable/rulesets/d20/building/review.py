"""A build against the rules: what it may have at its level, and where it goes beyond that."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Budget, Review
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.text import counted, listed
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Build, Contact
from shadowtable.rulesets.d20.building import rules
from shadowtable.rulesets.d20.core import pools
from shadowtable.rulesets.d20.core.traits import class_proficiencies, free_knacks, free_skills, species_of
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import ARMOR_GROUPS, Armor, Gear, Weapon
from shadowtable.rulesets.d20.vocabulary import ABILITIES

SHOP = ("weapons", "armor", "gear")
CONTACTS, LANGUAGES, HIGHEST_SCORE = 2, 2, 20


def price(world: World, who: Character, pick: Pick) -> int:
    row, species = world.settings.row(pick), species_of(world.settings, who.build)
    if isinstance(row, Armor) or (isinstance(row, Gear) and row.clothing):
        percent = species.armor_percent
    else:
        percent = species.firearm_percent if isinstance(row, Weapon) and row.firearm else 100
    return int(-(-row.price * percent // 100) * pick.count)


def money(world: World, who: Character) -> Budget:
    spent = sum(price(world, who, pick) for pick in who.build.picks if pick.table in SHOP)
    return Budget("Nuyen", spent, world.settings.backgrounds[who.build.background].nuyen, "¥")


def skills_allowed(settings: Settings, build: Build) -> int:
    extra = species_of(settings, build).chosen_skills + stats.unaffected(settings, build).ranks["skilled"]
    return settings.classes[build.first_class].skills + extra


def contacts_allowed(settings: Settings, build: Build) -> int:
    return CONTACTS + stats.unaffected(settings, build).ranks["connected"]


def general_feats(settings: Settings, build: Build) -> int:
    return rules.feats(build.level) + species_of(settings, build).chosen_feats


def bonus_feat_list(settings: Settings, build: Build) -> set[str]:
    return {key for name in build.levels for key in settings.classes[name].bonus_feats}


def highest_score(settings: Settings, build: Build, ability: str) -> int:
    species = species_of(settings, build)
    favoured = settings.humans_reach_21 and species.chosen_abilities > 0 and ability in build.favoured
    return HIGHEST_SCORE + favoured + sum(each.by for each in species.modifiers if each.on == ability)


def natural_score(world: World, who: Character, ability: str) -> int:
    return stats.Stats(world.settings, replace(who.build, picks=()), ()).score(ability)


def _taken(build: Build, table: str) -> int:
    return sum(pick.count for pick in build.picked(table))


def choices(settings: Settings, build: Build) -> list[Budget]:
    """Core talents and a species' feats come free, and each further class adds one of its core talents."""
    careers = build.levels.values() if settings.gains_by_class_level else [build.level]
    talents = sum(rules.talents(level) - rules.CORE_TALENTS for level in careers) + len(build.levels) - 1
    return [
        Budget(
            "Skills", len(set(build.skills) - free_skills(settings, build)), skills_allowed(settings, build)
        ),
        Budget("Expertise", len(build.expertise), stats.unaffected(settings, build).ranks["expertise"]),
        Budget("Talents", _taken(build, "talents"), talents, forfeit=True),
        Budget(
            "Feats",
            _taken(build, "feats"),
            general_feats(settings, build) + sum(map(rules.bonus_feats, careers)),
            forfeit=True,
        ),
        Budget(
            "Boost points",
            sum(build.boosts.values()),
            rules.BOOST_POINTS * rules.boosts(build.level),
            forfeit=True,
        ),
        Budget("Contacts", len(build.contacts), contacts_allowed(settings, build)),
    ]


def review(world: World, character: Character) -> Review:
    settings, build = world.settings, character.build
    if build.block:
        raise InputError("An opponent has no class or background, so it cannot be a player's character.")
    budgets = [
        each for each in (*choices(settings, build), money(world, character)) if each.spent or each.allowed
    ]
    over = (
        f"{each.label}: {each.spent - each.allowed:,}{each.unit} over."
        for each in budgets
        if each.spent > each.allowed
    )
    return Review(
        budgets,
        [
            *_ability_faults(world, character),
            *over,
            *sorted(_knack_faults(settings, build)),
            *_other_faults(settings, build),
        ],
    )


def _ability_faults(world: World, who: Character) -> Iterator[str]:
    settings, build = world.settings, who.build
    if sorted(build.scores.values(), reverse=True) != list(rules.ARRAY):
        yield f"Use each of {listed(map(str, rules.ARRAY))} once."
    species = species_of(settings, build)
    if species.chosen_abilities and len(build.favoured) != species.chosen_abilities:
        yield f"{species.name}: choose {counted(species.chosen_abilities, 'ability', 'abilities')} to raise."
    for key, name in ABILITIES.items():
        if natural_score(world, who, key) > (most := highest_score(settings, build, key)):
            yield f"{name} is at most {most}."


def _knack_faults(settings: Settings, build: Build) -> Iterator[str]:
    chosen = [*build.picked("talents"), *build.picked("feats")]
    keys = [pick.key for pick in (*free_knacks(settings, build), *chosen) for _ in range(pick.count)]
    for row in {pick.key: settings.row(pick) for pick in chosen}.values():
        if row.least_level > build.level:
            yield f"{row.name} needs level {row.least_level}."
        if keys.count(row.key) > 1 and not row.repeats:
            yield f"{row.name} can be had only once."
    listed_feats = bonus_feat_list(settings, build)
    general = sum(pick.count for pick in build.picked("feats") if pick.key not in listed_feats and not pick.own)
    if general > general_feats(settings, build):
        yield f"Only {counted(general_feats(settings, build), 'feat')} may be from outside the class list."
    if not _has_core_talents(settings, build):
        yield "Each further class needs one of its core talents."
    if stats.unaffected(settings, build).ranks["armor-training"] > len(
        ARMOR_GROUPS.keys() - class_proficiencies(settings, build)
    ):
        yield "Armor Training has no armor group left to teach."


def _has_core_talents(settings: Settings, build: Build) -> bool:
    """Whether each further class with a talent left to give can be matched with one."""
    picked = {pick.key: pick.count for pick in build.picked("talents")}
    free = {pick.key for pick in free_knacks(settings, build)}

    def obtainable(key: str) -> bool:
        return key in settings.talents and (settings.talents[key].repeats or key not in free)

    cores = [settings.classes[key].core_talents for key in build.levels if key != build.first_class]
    wanting = [core for core in cores if any(map(obtainable, core))]
    return any(all(match.count(key) <= picked.get(key, 0) for key in match) for match in product(*wanting))


def _other_faults(settings: Settings, build: Build) -> Iterator[str]:
    if build.level > rules.HIGHEST:
        yield f"The classes' levels add up to {build.level}, and the most is {rules.HIGHEST}."
    for key in sorted(set(build.expertise) - stats.unaffected(settings, build).skills):
        yield f"Expertise needs proficiency in {settings.skills[key].name}."
    if len(build.languages) > LANGUAGES:
        yield f"A new character has {LANGUAGES} languages."
    if build.lifestyle and not settings.lifestyles[build.lifestyle].prepaid_months:
        yield f"A new character cannot start with a {settings.lifestyles[build.lifestyle].name} lifestyle."
    if any(each != Contact(each.name, each.role) for each in build.contacts):
        yield "A new character's contacts are indifferent and low-end."


def ratings(world: World, character: Character) -> Ratings:
    natural = replace(character, effects=())
    scores = {name.lower(): natural_score(world, natural, key) for key, name in ABILITIES.items()}
    trained = sorted(stats.of(world, natural).skills)
    skills = {key.replace("-", "_"): pools.skill_check(world, natural, key).bonus.value for key in trained}
    return Ratings(character.build.species, scores, skills)
