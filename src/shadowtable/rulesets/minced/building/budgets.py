"""What a build may spend, what it has spent, and the rules that it breaks."""

from collections.abc import Iterator

from shadowtable.engine.builder import Budget
from shadowtable.engine.content import Pick
from shadowtable.engine.frozen import replace
from shadowtable.rulesets.minced import inventory, passives, qualities, testing
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.rows import Goods, Legality, Priority, Skill
from shadowtable.rulesets.minced.rules import SORTED, Rules
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

COLUMNS = {"attributes": "Attributes", "skills": "Skills", "nuyen": "Nuyen", "magic": "Magic or Resonance"}
SORTED_LEVELS = [0, 1, 2, 3]


def priority(rules: Rules, build: Build, column: str) -> Priority:
    level = build.priorities.get(column, 0)
    return min(rules.priorities.values(), key=lambda row: abs(row.level - level))


def priorities(rules: Rules, build: Build) -> Budget:
    allowed = sum(SORTED_LEVELS) if rules.method == SORTED else int(rules.method)
    return Budget("Priorities", sum(build.priorities.values()), allowed)


def attribute_points(rules: Rules, build: Build) -> Budget:
    spent = sum(build.natural(name) - 1 for name in ATTRIBUTES) + rules.edge_points * (build.edge - 1)
    return Budget(
        "Attribute points", spent, priority(rules, build, "attributes").attribute_points, forfeit=True
    )


def multiplier(build: Build, skill: Skill) -> int:
    if skill.knowledge:
        return 3 if build.quality("uneducated") else 1
    return 2 if "charisma" in skill.attributes and build.quality("uncouth") else 1


def _points(build: Build, skill: Skill) -> int:
    granted = skill.innate or build.option("aptitude") == skill.key
    free = build.natural(passives.governing(build, skill)) if granted else 0
    return max(0, build.skills[skill.key] - free) * multiplier(build, skill)


def skill_points(rules: Rules, build: Build) -> tuple[Budget, Budget]:
    """Skill points, and the free points for knowledge. Knowledge beyond those takes skill points."""
    costs = [(rules.skills[key], _points(build, rules.skills[key])) for key in build.skills]
    free, knowledge = 2 * build.natural("intelligence"), sum(cost for skill, cost in costs if skill.knowledge)
    if build.quality("technical-school-education"):
        technical = sum(cost for skill, cost in costs if skill.knowledge and "technical" in skill.kinds)
        knowledge -= min(technical, 2 * free) // 2
    active = sum(cost for skill, cost in costs if not skill.knowledge) + len(build.specializations)
    return (
        Budget(
            "Skill points",
            active + max(0, knowledge - free),
            priority(rules, build, "skills").skill_points,
            forfeit=True,
        ),
        Budget("Knowledge points", min(free, knowledge), free, forfeit=True),
    )


def goods(rules: Rules, build: Build) -> list[Pick]:
    return [pick for pick in build.picks if isinstance(rules.row(pick), Goods)]


def on_credit(rules: Rules, build: Build) -> int:
    """The price of the item that In Debt has paid for."""
    owed = (pick for pick in goods(rules, build) if f"{pick.table}/{pick.key}" == build.option("in-debt"))
    return max((inventory.price(rules, build, replace(pick, count=1)) for pick in owed), default=0)


def _count(rules: Rules, build: Build, legality: Legality) -> int:
    excused = legality is Legality.LICENSED and build.quality("dealer-connection")
    counted = (pick for pick in goods(rules, build) if not (excused and pick.table == "drones"))
    return sum(pick.count for pick in counted if inventory.legality(rules, pick) is legality)


def resources(rules: Rules, build: Build, elsewhere: int) -> tuple[Budget, Budget]:
    """Resource points, and nuyen with all the points that are left turned into more."""
    levels = priorities(rules, build)
    unspent = 0 if rules.method == SORTED else max(0, int(levels.allowed - levels.spent))
    gain = qualities.tally(rules, build.picked("qualities")).points
    allowed = (
        rules.metatypes[build.metatype].resource_points + rules.points_per_priority * unspent + max(0, gain)
    )
    spent = elsewhere + max(0, -gain) + rules.licence_points * _count(rules, build, Legality.LICENSED)
    paid = sum(inventory.price(rules, build, pick) for pick in goods(rules, build)) - on_credit(rules, build)
    purse = priority(rules, build, "nuyen").nuyen + rules.nuyen_per_point * max(0, allowed - spent)
    return Budget("Resource points", spent, allowed), Budget("Nuyen", paid, purse, "¥")


def faults(rules: Rules, build: Build) -> Iterator[str]:
    """Those that are not an overspent budget."""
    if (
        rules.method == SORTED
        and sorted(build.priorities.get(column, 0) for column in COLUMNS) != SORTED_LEVELS
    ):
        yield "Sorted priorities are 3, 2, 1 and 0, each once."
    if build.talent is not Talent.MUNDANE and build.talent not in priority(rules, build, "magic").talents:
        yield f"Magic priority {build.priorities.get('magic', 0)} makes no {build.talent}."
    for name, label in ATTRIBUTES.items():
        if build.natural(name) > (most := passives.maximum(rules, build, name)):
            yield f"{label} {build.natural(name)} is above its maximum of {most}."
    if build.edge > (most := rules.most_edge + passives.lasting(rules, build, "max_edge")):
        yield f"Edge {build.edge} is above its maximum of {most}."
    yield from _skill_faults(rules, build)
    yield from qualities.tally(rules, build.picked("qualities")).faults
    yield from sorted(filter(None, (qualities.unmet(rules, build, pick) for pick in build.picked("qualities"))))
    yield from sorted(
        filter(None, (qualities.ware_refused(rules, build, pick) for pick in build.picked("ware")))
    )
    if passives.essence(rules, build) <= 0:
        yield "Ware leaves no Essence."
    if _count(rules, build, Legality.RESTRICTED) > build.quality("restricted-gear"):
        yield "A new character has no restricted gear, or one piece with the Restricted Gear quality."


def _skill_faults(rules: Rules, build: Build) -> Iterator[str]:
    for key, rating in sorted(build.skills.items()):
        skill = rules.skills[key]
        if rating and not testing.may_learn(build, skill):
            yield f"{skill.name} needs another talent than {build.talent}."
        elif rating > (most := passives.skill_cap(rules, build, skill)) and _points(build, skill):
            yield f"{skill.name} {rating} is above its limit of {most}."
    for key in sorted(build.specializations):
        if not passives.rating(build, rules.skills[key]):
            yield f"A specialization needs a rating in {rules.skills[key].name}."
