"""A build against the priority table."""

from collections.abc import Iterator

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Budget, Review, overspent
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import CATEGORIES, Build, Magic
from shadowtable.rulesets.sr2.building import prices
from shadowtable.rulesets.sr2.magic import shelves as magic_shelves
from shadowtable.rulesets.sr2.matrix import shelves as matrix_shelves
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.tables import Priority
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

MOST_SKILL = 6
USUAL_PRIORITIES = dict(zip(CATEGORIES, "edabc", strict=True))


def priority(settings: Settings, build: Build, category: str) -> Priority:
    return settings.priorities[build.priorities.get(category, USUAL_PRIORITIES[category])]


def unspent(settings: Settings, build: Build) -> int:
    return priority(settings, build, "resources").nuyen - prices.spent(settings, build)


def review(settings: Settings, build: Build) -> Review:
    resources = priority(settings, build, "resources")
    budgets = [
        Budget(
            "Attribute points",
            sum(build.attributes.get(name, 1) for name in ATTRIBUTES),
            priority(settings, build, "attributes").attributes,
            forfeit=True,
        ),
        Budget(
            "Skill points", sum(build.skills.values()), priority(settings, build, "skills").skills, forfeit=True
        ),
        Budget("Nuyen", prices.spent(settings, build), resources.nuyen, "¥"),
        Budget("Essence", stats.essence_spent(settings, build), stats.ESSENCE),
        *magic_shelves.budgets(settings, build, resources.force),
    ]
    return Review(
        budgets,
        [
            *_priority_faults(settings, build),
            *overspent(budgets),
            *_rating_faults(settings, build),
            *sorted(filter(None, (limb_fault(settings, build, pick) for pick in build.picked("ware")))),
            *magic_shelves.faults(settings, build),
            *matrix_shelves.faults(settings, build),
        ],
    )


def limb_fault(settings: Settings, build: Build, pick: Pick) -> str:
    row, limbs = settings.row(pick), (settings.row(each).takes_extras for each in build.picked("ware"))
    return f"{row.name} needs a cyberarm or a cyberleg." if row.in_a_limb and not any(limbs) else ""


def _priority_faults(settings: Settings, build: Build) -> Iterator[str]:
    metatype, magic = settings.metatypes[build.metatype], priority(settings, build, "magic")
    if len({priority(settings, build, category).key for category in CATEGORIES}) < len(CATEGORIES):
        yield "Each priority is given once."
    if metatype.metahuman and not priority(settings, build, "race").metahumans:
        yield f"{metatype.name} needs a higher priority for Race."
    best = magic.metahuman_magic if metatype.metahuman else magic.human_magic
    if list(Magic).index(build.magic) > list(Magic).index(best):
        yield f"{metatype.name} {build.magic} needs a higher priority for Magic."


def _rating_faults(settings: Settings, build: Build) -> Iterator[str]:
    for name, label in ATTRIBUTES.items():
        if (over := build.attributes.get(name, 1) - stats.NATURAL_MOST) > 0:
            yield Excess(f"{label} is above its natural maximum.", f"most {name}", over)
        if (rating := stats.natural(settings, build, name)) < 1:
            yield Excess(f"{label} comes to less than 1.", f"least {name}", 1 - rating)
    for key, points in sorted(build.skills.items()):
        name, focus = settings.skills[key].name, build.focus.get(key)
        if points > MOST_SKILL:
            yield Excess(f"{name} takes at most {MOST_SKILL} points.", f"skill {key}", points - MOST_SKILL)
        if focus and points < (least := 3 if focus.specialization else 2):
            yield f"{name} needs {counted(least, 'point')} to be narrowed that far."
