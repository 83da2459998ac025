"""What follows from a build: skill ratings, Essence, and the lasting modifiers of everything picked."""

from collections.abc import Iterator
from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.tables import Armor, Quality, Skill, Ware
from shadowtable.rulesets.minced.vocabulary import PHYSICAL

ANCHORED = "anchored"
"""The grade of a spell or Complex Form that is always on."""
ALWAYS_ON = ("ware", "techniques", "foci", "spirits", "sprites")


def essence_cost(settings: Settings, build: Build, pick: Pick) -> Decimal:
    ware: Ware = settings.row(pick)
    cost = ware.essence * pick.level
    if cost and build.quality("biocompatability") == (2 if ware.bioware else 1):
        cost -= Decimal("0.1") if cost >= Decimal("0.2") else Decimal("0.01")
    if build.quality("sensitive-system") and not ware.bioware:
        cost *= 2
    return cost * pick.count


def essence(settings: Settings, build: Build) -> Decimal:
    return Decimal(settings.essence) - sum(essence_cost(settings, build, pick) for pick in build.picked("ware"))


def limb_sets(settings: Settings, build: Build, *, torso: bool = True) -> int:
    return sum(
        settings.row(pick).limbs and (torso or pick.key != "cybertorso") for pick in build.picked("ware")
    )


def has_artificial_eyes(settings: Settings, build: Build) -> bool:
    return any(settings.row(pick).eyes for pick in build.picked("ware"))


def worn(settings: Settings, build: Build) -> Armor | None:
    """Only the best armor counts."""
    suits: list[Armor] = [settings.row(pick) for pick in build.picked("armor")]
    return max(suits, key=lambda suit: (suit.armor, suit.key), default=None)


def pounds(settings: Settings, build: Build) -> int:
    """Of what is carried. Armor is worn, and does not count."""
    carried = (pick for pick in build.picks if pick.table in ("weapons", "gear"))
    return sum(settings.row(pick).pounds * pick.count for pick in carried)


def governing(build: Build, skill: Skill) -> str:
    """The attribute that limits a skill. Resonance is no attribute, and takes the place of Intelligence."""
    if skill.key in build.by_strength:
        return "strength"
    return "intelligence" if skill.attributes[0] == "resonance" else skill.attributes[0]


def barred(build: Build, skill: Skill) -> str:
    """The quality that holds a skill at 0, if one does."""
    if skill.group and build.option("incompetent") == skill.group:
        return "Incompetent"
    return "Paraplegic" if build.quality("paraplegic") and "legs" in skill.kinds else ""


def rating(build: Build, skill: Skill) -> int:
    if barred(build, skill):
        return 0
    attribute = build.natural(governing(build, skill))
    if build.option("aptitude") == skill.key:
        return max(attribute, build.skills.get(skill.key, 0))
    if skill.key in build.skills:
        return build.skills[skill.key]
    if skill.knowledge and build.quality("college-education"):
        return 1
    return attribute if skill.innate else build.level


def lasting(settings: Settings, build: Build, stat: str) -> int:
    """What the build's picks add to a stat."""
    return sum(part.amount for part in parts_from(passives(settings, build), (stat,)))


def maximum(settings: Settings, build: Build, attribute: str) -> int:
    most = settings.metatypes[build.metatype or "human"].maxima[attribute]
    return max(1, most + lasting(settings, build, f"max_{attribute}"))


def skill_cap(settings: Settings, build: Build, skill: Skill) -> int:
    """The highest natural rating."""
    if barred(build, skill):
        return 0
    if (skill.key == "artisan" and build.quality("inspired")) or (
        skill.key in ("deceit", "leadership", "impersonation") and build.quality("would-i-lie-to-you")
    ):
        return settings.highest_skill
    attribute = governing(build, skill)
    shift = lasting(settings, build, "physical_limit" if attribute in PHYSICAL else "mental_limit")
    shift += lasting(settings, build, attribute) if settings.ware_raises_limits else 0
    return min(settings.highest_skill, max(1, build.natural(attribute) + shift))


def melee_training(settings: Settings, build: Build) -> int:
    """In Reaction Class."""
    skills = {"blades", "blunt_weapons", "unarmed"}
    skills |= {settings.row(pick).skill for pick in build.picked("weapons") if settings.row(pick).melee}
    mastered = sum(rating(build, settings.skills[key]) >= settings.reaction_step for key in skills)
    return mastered if settings.each_melee_skill_counts else min(1, mastered)


def passives(settings: Settings, build: Build) -> tuple[Effect, ...]:
    return tuple(effect for effect in _passives(settings, build) if effect.modifiers)


def _passives(settings: Settings, build: Build) -> Iterator[Effect]:
    if build.metatype:
        yield settings.metatypes[build.metatype].effect()
    if suit := worn(settings, build):
        yield suit.effect()
    for pick in sorted(build.picks, key=lambda pick: (pick.table, pick.key, pick.level)):
        if pick.table == "qualities":
            yield _quality(settings, build, pick)
        elif (
            (pick.table == "gear" and not settings.row(pick).minutes)
            or pick.table in ALWAYS_ON
            or (pick.grade == ANCHORED and essence(settings, build) >= settings.least_magic_essence)
        ):
            yield settings.row(pick).effect(pick.level)


def _quality(settings: Settings, build: Build, pick: Pick) -> Effect:
    quality: Quality = settings.row(pick)
    modifiers = (*quality.modifiers, *quality.at_level.get(quality.level_name(pick.level), ()))
    level = pick.level
    if quality.dice and pick.option:
        modifiers += (Modifier(pick.option, quality.dice, per_level=True),)
    match quality.key:
        case "exceptional-attribute":
            modifiers += (Modifier(f"max_{pick.option}", 1),)
        case "cyber-devotion" | "redliner":
            level = limb_sets(settings, build, torso=quality.key == "cyber-devotion")
        case "albinism" if has_artificial_eyes(settings, build):
            modifiers = ()
    return Effect(quality.key, quality.name, modifiers if level else (), level)
