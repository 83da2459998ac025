"""A build against the priority table."""

from collections.abc import Iterator

from shadowtable.engine.builder import Budget, Review
from shadowtable.engine.explained import counted
from shadowtable.rulesets.sr2 import prices, stats
from shadowtable.rulesets.sr2.build import CATEGORIES, Build, Magic
from shadowtable.rulesets.sr2.rows import Priority
from shadowtable.rulesets.sr2.rules import Rules
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

MOST_SKILL = 6
USUAL_PRIORITIES = dict(zip(CATEGORIES, "edabc", strict=True))


def priority(rules: Rules, build: Build, category: str) -> Priority:
    return rules.priorities[build.priorities.get(category, USUAL_PRIORITIES[category])]


def unspent(rules: Rules, build: Build) -> int:
    return priority(rules, build, "resources").nuyen - prices.spent(rules, build)


def review(rules: Rules, build: Build) -> Review:
    resources, force = priority(rules, build, "resources"), sum(pick.level for pick in build.picked("spells"))
    magician = build.magic is Magic.MAGICIAN
    budgets = [
        Budget(
            "Attribute points",
            sum(build.attributes.get(name, 1) for name in ATTRIBUTES),
            priority(rules, build, "attributes").attributes,
        ),
        Budget("Skill points", sum(build.skills.values()), priority(rules, build, "skills").skills),
        Budget("Nuyen", prices.spent(rules, build), resources.nuyen, "¥"),
        Budget("Essence", stats.essence_spent(rules, build), stats.ESSENCE),
        *([Budget("Force points", force, resources.force * magician)] if magician or force else []),
    ]
    over = [
        f"{each.label}: {each.spent - each.allowed:,}{each.unit} over."
        for each in budgets
        if each.spent > each.allowed
    ]
    return Review(budgets, [*_priority_faults(rules, build), *over, *_rating_faults(rules, build)])


def _priority_faults(rules: Rules, build: Build) -> Iterator[str]:
    metatype, magic = rules.metatypes[build.metatype], priority(rules, build, "magic")
    if len({priority(rules, build, category).key for category in CATEGORIES}) < len(CATEGORIES):
        yield "Each priority is given once."
    if metatype.metahuman and not priority(rules, build, "race").metahumans:
        yield f"{metatype.name} needs a higher priority for Race."
    best = magic.metahuman_magic if metatype.metahuman else magic.human_magic
    if list(Magic).index(build.magic) > list(Magic).index(best):
        yield f"{metatype.name} {build.magic} needs a higher priority for Magic."


def _rating_faults(rules: Rules, build: Build) -> Iterator[str]:
    for name, label in ATTRIBUTES.items():
        if build.attributes.get(name, 1) > stats.NATURAL_MOST:
            yield f"{label} is above its natural maximum."
        if stats.natural(rules, build, name) < 1:
            yield f"{label} comes to less than 1."
    for key, points in sorted(build.skills.items()):
        name, focus = rules.skills[key].name, build.focus.get(key)
        if points > MOST_SKILL:
            yield f"{name} takes at most {MOST_SKILL} points."
        if focus and points < (least := 3 if focus.specialization else 2):
            yield f"{name} needs {counted(least, 'point')} to be narrowed that far."
