"""A build against the rules: what it may have at its level, and where it goes beyond that."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import product

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Budget, Review, overspent
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.text import counted, listed
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import KEEN, KIT, Build, Contact
from shadowtable.rulesets.d20.building import kits, prerequisites, rules
from shadowtable.rulesets.d20.core import pools
from shadowtable.rulesets.d20.core.traits import class_proficiencies, free_knacks, free_skills, species_of
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import ARMOR_GROUPS, Armor, Gear, Implant, Weapon
from shadowtable.rulesets.d20.vocabulary import ABILITIES

SHOP = kits.GOODS
KEEN_PRICE, FREE_STRAIN = 200, 6
CONTACTS, LANGUAGES, HIGHEST_SCORE = 2, 2, 20


def price(world: World, who: Character, pick: Pick) -> int:
    row, species = world.settings.row(pick), species_of(world.settings, who.build)
    if isinstance(row, Armor) or (isinstance(row, Gear) and row.clothing):
        percent = species.armor_percent
    else:
        percent = species.firearm_percent if isinstance(row, Weapon) and row.firearm else 100
    each = row.price * (pick.level if isinstance(row, Implant) else 1) + KEEN_PRICE * (pick.option == KEEN)
    return int(-(-each * percent // 100) * pick.count)


def money(world: World, who: Character) -> Budget:
    settings, build = world.settings, who.build
    bought = [pick for pick in build.picks if pick.table in SHOP and pick.grade != KIT]
    spent = sum(price(world, who, pick) for pick in bought) - _free_implants(world, who, bought)[1]
    return Budget(
        "Nuyen", spent, settings.backgrounds[build.background].nuyen + kits.cash(settings, build), "¥"
    )


def _free_strain(world: World, who: Character) -> int:
    return FREE_STRAIN * stats.unaffected(world.settings, who.build).ranks[prerequisites.CYBERNETICS]


def _free_implants(world: World, who: Character, bought: list[Pick]) -> tuple[int, int]:
    """The Strain and the price of those that Cybernetics pays for: the dearest set that fits."""
    best, room = {0: 0}, _free_strain(world, who)
    for pick in (each for each in bought if each.table == "implants"):
        strain, cost = world.settings.row(pick).strain * pick.level * pick.count, price(world, who, pick)
        for used, worth in list(best.items()) if strain else ():
            if used + strain <= room:
                best[used + strain] = max(best.get(used + strain, 0), worth + cost)
    return max(best.items(), key=lambda each: (each[1], -each[0]))


def _implant_budgets(world: World, who: Character) -> list[Budget]:
    bought = [pick for pick in who.build.picks if pick.grade != KIT]
    return [
        Budget(
            "Free implants",
            _free_implants(world, who, bought)[0],
            _free_strain(world, who),
            " Strain",
            forfeit=True,
        )
    ]


def spells_allowed(settings: Settings, build: Build) -> int:
    if not stats.unaffected(settings, build).ranks["spellcasting"]:
        return 0
    return rules.spells(build.levels.get("magic-user", 0))


def class_skills(settings: Settings, build: Build) -> Collection[str]:
    return settings.classes[build.first_class].skill_list or settings.keys("skills")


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
    talents += len(build.swapped) + rules.CORE_TALENTS * settings.classes[build.first_class].picks_a_tree
    return [
        Budget(
            "Skills",
            len(set(build.skills) - free_skills(settings, build)),
            skills_allowed(settings, build),
            forfeit=True,
        ),
        Budget(
            "Expertise",
            len(build.expertise),
            stats.unaffected(settings, build).ranks["expertise"],
            forfeit=True,
        ),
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
        Budget("Spells", _taken(build, "spells"), spells_allowed(settings, build), forfeit=True),
        Budget("Contacts", len(build.contacts), contacts_allowed(settings, build), forfeit=True),
    ]


def review(world: World, character: Character) -> Review:
    settings, build = world.settings, character.build
    if build.block:
        raise InputError("An opponent has no class or background, so it cannot be a player's character.")
    budgets = [
        each
        for each in (*choices(settings, build), *_implant_budgets(world, character), money(world, character))
        if each.spent or each.allowed
    ]
    return Review(
        budgets,
        [
            *_ability_faults(world, character),
            *overspent(budgets),
            *sorted([*_knack_faults(settings, build), *prerequisites.faults(settings, build)]),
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
        if (score := natural_score(world, who, key)) > (most := highest_score(settings, build, key)):
            yield Excess(f"{name} is at most {most}.", f"most {key}", score - most)


def _knack_faults(settings: Settings, build: Build) -> Iterator[str]:
    chosen = [*build.picked("talents"), *build.picked("feats")]
    keys = [pick.key for pick in (*free_knacks(settings, build), *chosen) for _ in range(pick.count)]
    for row in {pick.key: settings.row(pick) for pick in chosen}.values():
        if keys.count(row.key) > 1 and not row.repeats:
            yield Excess(f"{row.name} can be had only once.", f"once {row.key}", keys.count(row.key) - 1)
    listed_feats = bonus_feat_list(settings, build)
    general = sum(pick.count for pick in build.picked("feats") if pick.key not in listed_feats and not pick.own)
    if general > (most := general_feats(settings, build)):
        yield Excess(
            f"Only {counted(most, 'feat')} may be from outside the class list.", "general feats", general - most
        )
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

    cores = [
        prerequisites.core_choices(settings, settings.classes[key])
        for key in build.levels
        if key != build.first_class
    ]
    wanting = [core for core in cores if any(map(obtainable, core))]
    return any(all(match.count(key) <= picked.get(key, 0) for key in match) for match in product(*wanting))


def _other_faults(settings: Settings, build: Build) -> Iterator[str]:
    if build.level > rules.HIGHEST:
        yield Excess(
            f"The classes' levels add up to {build.level}, and the most is {rules.HIGHEST}.",
            "level",
            build.level - rules.HIGHEST,
        )
    own = stats.unaffected(settings, build)
    if prerequisites.is_barred(settings, build, build.first_class):
        yield "An Adept cannot take Magic-User levels."
    outside = set(build.skills) - free_skills(settings, build) - set(class_skills(settings, build))
    if len(outside) > (free := skills_allowed(settings, build) - settings.classes[build.first_class].skills):
        yield Excess(
            f"{counted(free, 'skill') if free else 'No skill'} may be from outside the class's list.",
            "outside skills",
            len(outside) - free,
        )
    if own.excess_strain >= stats.FATAL:
        yield Excess(
            f"Strain {own.strain} against a limit of {own.strain_limit} would kill them.",
            "strain",
            own.excess_strain,
        )
    for spell in sorted(map(settings.row, build.picked("spells")), key=lambda row: row.key):
        if spell.cost > own.proficiency:
            yield Excess(
                f"{spell.name} is Magnitude {spell.cost}, and they can reach {own.proficiency}.",
                f"spell {spell.key}",
                spell.cost - own.proficiency,
            )
    for key in sorted(set(build.expertise) - stats.unaffected(settings, build).skills):
        yield f"Expertise needs proficiency in {settings.skills[key].name}."
    if len(build.languages) > LANGUAGES:
        yield Excess(
            f"A new character has {LANGUAGES} languages.", "languages", len(build.languages) - LANGUAGES
        )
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
