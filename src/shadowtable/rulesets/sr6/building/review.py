"""A build against the rules for a new character."""

from collections.abc import Iterator

from shadowtable.engine.builder import Budget, Review
from shadowtable.engine.content import Pick
from shadowtable.engine.explained import listed
from shadowtable.engine.ledger import yen
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import budget
from shadowtable.rulesets.sr6.passives import ESSENCE, maximum, natural, priority, spent_on
from shadowtable.rulesets.sr6.rules import Rules
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, SKILLS

COLUMNS = ("metatype", "attributes", "skills", "magic", "resources")
STARTING_RANK, HIGHEST_RANK = 6, 9
MOST_QUALITIES, MOST_KARMA_FROM_QUALITIES = 6, 20


def review(world: World, character: Character) -> Review:
    rules, build = world.rules, character.build
    spent, charisma = budget.spending(rules, build), natural(rules, build, "charisma")
    budgets = [
        Budget("Adjustment", spent.adjustment, priority(rules, build, "metatype").adjustment),
        Budget("Attributes", spent.attributes, priority(rules, build, "attributes").attributes),
        Budget("Skills", spent.skills, priority(rules, build, "skills").skills),
        Budget("Karma", spent.karma, rules.starting_karma),
        Budget("Nuyen", spent.nuyen, spent.nuyen_allowed, "¥"),
        Budget("Contacts", budget.contact_points(build), budget.CONTACT_POINTS_A_CHARISMA * charisma),
    ]
    if build.talent.has_powers or build.picked("powers"):
        budgets.append(Budget("Power points", spent_on(rules, build, "powers"), power_points(rules, build)))
    over = (
        f"{each.label}: {yen(int(each.spent - each.allowed)) if each.unit else each.spent - each.allowed} over."
        for each in budgets
        if each.spent > each.allowed
    )
    return Review(
        budgets,
        [*_priorities(rules, build), *over, *_ratings(rules, build), *sorted(set(_picks(rules, build)))],
    )


def power_points(rules: Rules, build: Build) -> int:
    return natural(rules, build, "magic") if build.talent.has_powers else 0


def apt(build: Build, skill: str) -> bool:
    return Pick("qualities", "aptitude", option=skill) in build.picks


def _priorities(rules: Rules, build: Build) -> Iterator[str]:
    if len({build.priorities.get(column) for column in COLUMNS} - {None}) < len(COLUMNS):
        yield "Each priority from A to E must be used once."
    metatype, letter = rules.metatypes[build.metatype], build.priorities.get("metatype", "e").upper()
    if letter not in metatype.priorities:
        yield f"{metatype.name} is not open at metatype priority {letter}."
    if build.talent.attribute and not priority(rules, build, "magic").magic:
        yield "That magic priority is for the mundane."


def above_maximum(rules: Rules, build: Build) -> Iterator[str]:
    for name, label in ATTRIBUTES.items():
        if (rating := natural(rules, build, name)) > (most := maximum(rules, build, name)):
            yield f"{label} {rating} is above the maximum of {most}."


def _ratings(rules: Rules, build: Build) -> Iterator[str]:
    yield from above_maximum(rules, build)
    at_most = [
        label for name, label in EIGHT.items() if natural(rules, build, name) >= maximum(rules, build, name)
    ]
    if len(at_most) > 1:
        yield f"Only one attribute may start at its maximum, not {listed(at_most)}."
    ranks = {name: build.skills.get(name, 0) for name in SKILLS}
    for name, rank in ranks.items():
        if rank > STARTING_RANK + apt(build, name):
            yield f"{SKILLS[name]} {rank} is above the starting limit of {STARTING_RANK + apt(build, name)}."
        if not rank and name in build.specializations:
            yield f"A specialization in {SKILLS[name]} needs a rank in it."
        needs = rules.skills[name].attribute
        if rank and needs in ("magic", "resonance") and needs != build.talent.attribute:
            yield f"{SKILLS[name]} needs {ATTRIBUTES[needs]}."
    if (
        len(best := [SKILLS[name] for name, rank in ranks.items() if rank >= STARTING_RANK + apt(build, name)])
        > 1
    ):
        yield f"Only one skill may start at its limit, not {listed(best)}."
    if build.expertises:
        yield "A new character has no expertise."


def _picks(rules: Rules, build: Build) -> Iterator[str]:
    if len(build.picked("qualities")) > MOST_QUALITIES:
        yield f"A new character has at most {MOST_QUALITIES} qualities."
    if -budget.quality_karma(rules, build) > MOST_KARMA_FROM_QUALITIES:
        yield f"Qualities give at most {MOST_KARMA_FROM_QUALITIES} karma in all."
    if spent_on(rules, build, "ware") >= ESSENCE:
        yield "That much ware leaves no Essence."
    if build.picked("spells") and not build.talent.casts:
        yield "Only magicians and mystic adepts have spells."
    for pick in build.picks:
        row = rules.row(pick)
        if getattr(row, "availability", 0) > rules.most_availability:
            yield f"{row.name} has an Availability above {rules.most_availability}."
        if pick.table == "contacts" and max(pick.level, budget.loyalty(pick)) > natural(
            rules, build, "charisma"
        ):
            yield f"{row.name}: Connection and Loyalty go no higher than Charisma."
