"""What a build may spend, what it has spent, and the rules that it breaks."""

from collections.abc import Iterator

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Budget, Review, overspent
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.building import prices, qualities, techniques
from shadowtable.rulesets.minced.core import dice_tests, passives
from shadowtable.rulesets.minced.legwork import contacts
from shadowtable.rulesets.minced.magic import shelves as magic
from shadowtable.rulesets.minced.matrix import shelves as matrix
from shadowtable.rulesets.minced.settings import SORTED, Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Goods, Legality, Priority, Skill
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

COLUMNS = {"attributes": "Attributes", "skills": "Skills", "nuyen": "Nuyen", "magic": "Magic or Resonance"}
SORTED_LEVELS = [0, 1, 2, 3]


def review(world: World, character: Character) -> Review:
    settings, build = world.settings, character.build
    budgets = [
        priorities(settings, build),
        attribute_points(settings, build),
        *skill_points(settings, build),
        *resources(world, character),
        contacts.budget(build),
    ]
    over = overspent(replace(each, unit="") for each in budgets)
    return Review(
        [*budgets, *magic.budgets(world, character), *matrix.budgets(world, character)],
        [*over, *_faults(settings, build), *magic.faults(world, character), *matrix.faults(world, character)],
    )


def priority(settings: Settings, build: Build, column: str) -> Priority:
    level = build.priorities.get(column, 0)
    return min(settings.priorities.values(), key=lambda row: abs(row.level - level))


def priorities(settings: Settings, build: Build) -> Budget:
    allowed = sum(SORTED_LEVELS) if settings.method == SORTED else int(settings.method)
    return Budget("Priorities", sum(build.priorities.values()), allowed)


def attribute_points(settings: Settings, build: Build) -> Budget:
    spent = sum(build.natural(name) - 1 for name in ATTRIBUTES) + settings.edge_points * (build.edge - 1)
    return Budget(
        "Attribute points", spent, priority(settings, build, "attributes").attribute_points, forfeit=True
    )


def multiplier(build: Build, skill: Skill) -> int:
    if skill.knowledge:
        return 3 if build.quality("uneducated") else 1
    return 2 if "charisma" in skill.attributes and build.quality("uncouth") else 1


def _points(build: Build, skill: Skill) -> int:
    granted = skill.innate or build.option("aptitude") == skill.key
    free = build.natural(passives.governing(build, skill)) if granted else 0
    return max(0, build.skills[skill.key] - free) * multiplier(build, skill)


def skill_points(settings: Settings, build: Build) -> tuple[Budget, Budget]:
    """Skill points, and the free points for knowledge. Knowledge beyond those takes skill points."""
    costs = [(settings.skills[key], _points(build, settings.skills[key])) for key in build.skills]
    free, knowledge = 2 * build.natural("intelligence"), sum(cost for skill, cost in costs if skill.knowledge)
    if build.quality("technical-school-education"):
        technical = sum(cost for skill, cost in costs if skill.knowledge and "technical" in skill.kinds)
        knowledge -= min(technical, 2 * free) // 2
    active = sum(cost for skill, cost in costs if not skill.knowledge) + len(build.specializations)
    return (
        Budget(
            "Skill points",
            active + max(0, knowledge - free),
            priority(settings, build, "skills").skill_points,
            forfeit=True,
        ),
        Budget("Knowledge points", min(free, knowledge), free, forfeit=True),
    )


def goods(settings: Settings, build: Build) -> list[Pick]:
    return [pick for pick in build.picks if isinstance(settings.row(pick), Goods)]


def on_credit(settings: Settings, build: Build) -> int:
    """The price of the item that In Debt has paid for."""
    owed = (pick for pick in goods(settings, build) if f"{pick.table}/{pick.key}" == build.option("in-debt"))
    return max((prices.price(settings, build, replace(pick, count=1)) for pick in owed), default=0)


def _count(settings: Settings, build: Build, legality: Legality) -> int:
    excused = legality is Legality.LICENSED and build.quality("dealer-connection")
    counted = (pick for pick in goods(settings, build) if not (excused and pick.table == "drones"))
    return sum(pick.count for pick in counted if prices.legality(settings, pick) is legality)


def resources(world: World, character: Character) -> tuple[Budget, Budget]:
    """Resource points, and nuyen with all the points that are left turned into more."""
    settings, build = world.settings, character.build
    levels = priorities(settings, build)
    unspent = 0 if settings.method == SORTED else max(0, int(levels.allowed - levels.spent))
    gain = qualities.tally(settings, build.picked("qualities")).points
    allowed = (
        settings.metatypes[build.metatype].resource_points
        + settings.points_per_priority * unspent
        + max(0, gain)
    )
    spent = magic.resource_points(world, character) + matrix.resource_points(world, character)
    spent += techniques.resource_points(settings, build)
    spent += max(0, -gain) + settings.licence_points * _count(settings, build, Legality.LICENSED)
    paid = sum(prices.price(settings, build, pick) for pick in goods(settings, build)) - on_credit(
        settings, build
    )
    purse = priority(settings, build, "nuyen").nuyen + settings.nuyen_per_point * max(0, allowed - spent)
    return Budget("Resource points", spent, allowed), Budget("Nuyen", paid, purse, "¥")


def _faults(settings: Settings, build: Build) -> Iterator[str]:
    """Those that are not an overspent budget."""
    if (
        settings.method == SORTED
        and sorted(build.priorities.get(column, 0) for column in COLUMNS) != SORTED_LEVELS
    ):
        yield "Sorted priorities are 3, 2, 1 and 0, each once."
    if build.talent is not Talent.MUNDANE and build.talent not in priority(settings, build, "magic").talents:
        yield f"Magic priority {build.priorities.get('magic', 0)} makes no {build.talent}."
    for name, label in ATTRIBUTES.items():
        if build.natural(name) > (most := passives.maximum(settings, build, name)):
            yield Excess(
                f"{label} {build.natural(name)} is above its maximum of {most}.",
                f"most {name}",
                build.natural(name) - most,
            )
    if build.edge > (most := settings.most_edge + passives.lasting(settings, build, "max_edge")):
        yield Excess(f"Edge {build.edge} is above its maximum of {most}.", "edge", build.edge - most)
    yield from _skill_faults(settings, build)
    yield from techniques.faults(settings, build)
    yield from qualities.tally(settings, build.picked("qualities")).faults
    yield from sorted(
        filter(None, (qualities.unmet(settings, build, pick) for pick in build.picked("qualities")))
    )
    yield from sorted(
        filter(None, (qualities.ware_refused(settings, build, pick) for pick in build.picked("ware")))
    )
    if (essence := passives.essence(settings, build)) <= 0:
        yield Excess("Ware leaves no Essence.", "essence", -essence)
    if (over := _count(settings, build, Legality.RESTRICTED) - build.quality("restricted-gear")) > 0:
        yield Excess(
            "A new character has no restricted gear, or one piece with the Restricted Gear quality.",
            "restricted gear",
            over,
        )


def _skill_faults(settings: Settings, build: Build) -> Iterator[str]:
    for key, rating in sorted(build.skills.items()):
        skill = settings.skills[key]
        if rating and not dice_tests.may_learn(build, skill):
            yield f"{skill.name} needs another talent than {build.talent}."
        elif rating > (most := passives.skill_cap(settings, build, skill)) and _points(build, skill):
            yield Excess(f"{skill.name} {rating} is above its limit of {most}.", f"skill {key}", rating - most)
    for key in sorted(build.specializations):
        if not passives.rating(build, settings.skills[key]):
            yield f"A specialization needs a rating in {settings.skills[key].name}."
