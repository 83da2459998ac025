"""A build against the rules for a new character."""

from collections.abc import Iterator

from shadowtable.engine.content.faults import Excess, each_once
from shadowtable.engine.system.builder import Budget, Review, overspent
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import budget, fitting
from shadowtable.rulesets.sr6.building.rules import ESSENCE, maximum, natural, priority, spent_on
from shadowtable.rulesets.sr6.magic import shelves as magic
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, SKILLS

COLUMNS = ("metatype", "attributes", "skills", "magic", "resources")
STARTING_RANK, HIGHEST_RANK = 6, 9
MOST_QUALITIES, MOST_KARMA_FROM_QUALITIES = 6, 20


def review(world: World, character: Character) -> Review:
    settings, build = world.settings, character.build
    spent, charisma = budget.spending(settings, build), natural(settings, build, "charisma")
    budgets = [
        Budget("Adjustment", spent.adjustment, priority(settings, build, "metatype").adjustment, forfeit=True),
        Budget(
            "Attributes", spent.attributes, priority(settings, build, "attributes").attributes, forfeit=True
        ),
        Budget("Skills", spent.skills, priority(settings, build, "skills").skills, forfeit=True),
        Budget("Karma", spent.karma, settings.starting_karma),
        Budget("Nuyen", spent.nuyen, spent.nuyen_allowed, "¥"),
        Budget(
            "Contacts", budget.contact_points(build), budget.CONTACT_POINTS_A_CHARISMA * charisma, forfeit=True
        ),
    ]
    if build.talent.has_powers or build.picked("powers"):
        budgets.append(
            Budget("Power points", spent_on(settings, build, "powers"), magic.power_points(settings, build))
        )
    return Review(
        budgets,
        [
            *_priorities(settings, build),
            *overspent(budgets),
            *_ratings(settings, build),
            *each_once(_picks(settings, build)),
        ],
    )


def apt(build: Build, skill: str) -> bool:
    return any((pick.key, pick.option) == ("aptitude", skill) for pick in build.picked("qualities"))


def _priorities(settings: Settings, build: Build) -> Iterator[str]:
    if unset := [column for column in COLUMNS if column not in build.priorities]:
        yield f"No priority is set for {listed(unset)}. Until one is, the budgets count it as E."
        return
    if len({build.priorities[column] for column in COLUMNS}) < len(COLUMNS):
        yield "Each priority from A to E must be used once."
    metatype, letter = settings.metatypes[build.metatype], build.priorities["metatype"].upper()
    if letter not in metatype.priorities:
        yield f"{metatype.name} is not open at metatype priority {letter}."
    if build.talent.attribute and not priority(settings, build, "magic").magic:
        yield "That magic priority is for the mundane."


def above_maximum(settings: Settings, build: Build) -> Iterator[str]:
    for name, label in ATTRIBUTES.items():
        if (rating := natural(settings, build, name)) > (most := maximum(settings, build, name)):
            yield Excess(f"{label} {rating} is above the maximum of {most}.", f"most {name}", rating - most)


def _ratings(settings: Settings, build: Build) -> Iterator[str]:
    yield from above_maximum(settings, build)
    at_most = [
        label
        for name, label in EIGHT.items()
        if natural(settings, build, name) >= maximum(settings, build, name)
    ]
    if len(at_most) > 1:
        yield Excess(
            f"Only one attribute may start at its maximum, not {listed(at_most)}.",
            "attributes at most",
            len(at_most) - 1,
        )
    ranks = {name: build.skills.get(name, 0) for name in SKILLS}
    for name, rank in ranks.items():
        if rank > (limit := STARTING_RANK + apt(build, name)):
            yield Excess(
                f"{SKILLS[name]} {rank} is above the starting limit of {limit}.", f"skill {name}", rank - limit
            )
        if not rank and name in build.specializations:
            yield f"A specialization in {SKILLS[name]} needs a rank in it."
        needs = settings.skills[name].attribute
        if rank and needs in ("magic", "resonance") and needs != build.talent.attribute:
            yield f"{SKILLS[name]} needs {ATTRIBUTES[needs]}."
    best = [SKILLS[name] for name, rank in ranks.items() if rank >= STARTING_RANK + apt(build, name)]
    if len(best) > 1:
        yield Excess(
            f"Only one skill may start at its limit, not {listed(best)}.", "skills at most", len(best) - 1
        )
    if build.expertises:
        yield Excess("A new character has no expertise.", "expertises", len(build.expertises))


def _picks(settings: Settings, build: Build) -> Iterator[str]:
    if (over := sum(pick.level > 0 for pick in build.picked("qualities")) - MOST_QUALITIES) > 0:
        yield Excess(f"A new character has at most {MOST_QUALITIES} qualities.", "qualities", over)
    if (over := -budget.quality_karma(settings, build) - MOST_KARMA_FROM_QUALITIES) > 0:
        yield Excess(
            f"Qualities give at most {MOST_KARMA_FROM_QUALITIES} karma in all.", "karma from qualities", over
        )
    if (lost := spent_on(settings, build, "ware")) >= ESSENCE:
        yield Excess("That much ware leaves no Essence.", "essence", lost - ESSENCE)
    yield from fitting.faults(settings, build)
    yield from magic.faults(settings, build)
    if build.picked("forms") and build.talent.attribute != "resonance":
        yield "Only technomancers have complex forms."
    if build.picked("spells") and not build.talent.casts:
        yield "Only magicians and mystic adepts have spells."
    charisma = natural(settings, build, "charisma")
    for pick in build.picks:
        row = settings.row(pick)
        if (
            pick.table == "qualities"
            and row.requires
            and {build.metatype, build.talent}.isdisjoint(row.requires)
        ):
            yield f"{row.name} is only for: {', '.join(row.requires)}."
        if (over := budget.availability(settings, pick) - settings.most_availability) > 0:
            yield Excess(
                f"{row.name} has an Availability above {settings.most_availability}.",
                f"availability {pick.table} {pick.key}",
                over,
            )
        if pick.table == "contacts" and (over := max(pick.level, budget.loyalty(pick)) - charisma) > 0:
            yield Excess(
                f"{row.name}: Connection and Loyalty go no higher than Charisma.", f"contact {pick.key}", over
            )
