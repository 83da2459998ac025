"""Which talents and feats are open to whom."""

from collections.abc import Iterator

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.text import listed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Build
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.tables import (
    ARMOR_GROUPS,
    GENERIC_TREES,
    TREES,
    WEAPON_GROUPS,
    HeroicClass,
    Knack,
)
from shadowtable.rulesets.d20.vocabulary import ABILITIES

MOST_SWAPS = 2
CYBERNETICS = "cybernetics"
_FOR_ANY_TECH = ("expertise", "field-medic", "lucky")


def open_trees(settings: Settings, build: Build) -> set[str]:
    return {"", *GENERIC_TREES, *(tree for key in build.levels for tree in settings.classes[key].trees)}


def core_choices(settings: Settings, career: HeroicClass) -> tuple[str, ...]:
    """The talents of which someone who enters the class later takes one."""
    if not career.picks_a_tree:
        return career.core_talents
    return tuple(key for key, row in settings.talents.items() if row.core and row.tree in career.trees)


def _either(names: Iterator[str]) -> str:
    return " or ".join(names)


def unmet(settings: Settings, build: Build, row: Knack) -> Iterator[str]:
    """What it needs that they lack."""
    own, groups = stats.unaffected(settings, build), WEAPON_GROUPS | ARMOR_GROUPS
    if row.least_level > build.level:
        yield f"level {row.least_level}"
    if row.tree not in open_trees(settings, build):
        yield f"a class with the {TREES[row.tree]} tree"
    yield from (settings.talents[key].name for key in row.needs_talents if not own.ranks[key])
    if row.needs_a_skill and own.skills.isdisjoint(row.needs_a_skill):
        yield _either(settings.skills[key].name for key in row.needs_a_skill)
    if row.needs_a_group and own.proficiencies.isdisjoint(row.needs_a_group):
        yield _either(groups[key] for key in row.needs_a_group)
    if row.needs_an_implant and not any(build.has("implants", key) for key in row.needs_an_implant):
        yield _either(settings.implants[key].name for key in row.needs_an_implant)
    yield from (
        f"{ABILITIES[key]} {least}" for key, least in row.needs_scores.items() if own.score(key) < least
    )
    for key, least in row.needs_levels.items():
        if build.levels.get(key, 0) < least:
            yield f"{settings.classes[key].name} {least}"


def faults(settings: Settings, build: Build) -> Iterator[str]:
    own, first = stats.unaffected(settings, build), settings.classes[build.first_class]
    for row in {
        pick.key: settings.row(pick) for pick in (*build.picked("talents"), *build.picked("feats"))
    }.values():
        if lacking := list(unmet(settings, build, row)):
            yield f"{row.name} needs {listed(lacking)}."
        if row.most and own.ranks[row.key] > row.most:
            yield Excess(
                f"{row.name} can be taken at most {row.most} times.",
                f"ranks {row.key}",
                own.ranks[row.key] - row.most,
            )
    talents = [settings.row(pick) for pick in build.picked("talents") for _ in range(pick.count)]
    generic = ("fortune",) if first.key == "adept" else GENERIC_TREES
    if len(build.swapped) > MOST_SWAPS:
        yield Excess(
            f"At most {MOST_SWAPS} core talents can be given up.", "swaps", len(build.swapped) - MOST_SWAPS
        )
    if sum(row.tree in generic for row in talents) < len(build.swapped):
        yield f"Each core talent given up needs one from the {_either(TREES[key] for key in generic)} tree."
    if first.key == "adept" and own.ranks[CYBERNETICS]:
        yield "An Adept starts with no Cybernetic talent."
    if first.picks_a_tree and not any(_fills_the_core(talents, tree) for tree in first.trees):
        yield f"A {first.name} takes one tree's core ability, and two more from it or from Cybernetic."


def _fills_the_core(talents: list[Knack], tree: str) -> bool:
    fitting = [row for row in talents if row.tree in (tree, "cybernetic") or row.key in _FOR_ANY_TECH]
    return any(row.core and row.tree == tree for row in fitting) and len(fitting) >= min(3, len(talents))


def is_barred(settings: Settings, build: Build, career: str) -> bool:
    """Whether the classes that they have keep them from this one."""
    return settings.adepts_keep_apart and {"adept", "magic-user"} <= {*build.levels, career}
