"""A build against the rules for a new runner: its budgets, and what it breaks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from math import ceil

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.system.builder import Budget, Review
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import prices
from shadowtable.rulesets.x07.building.prices import campaign, decimal
from shadowtable.rulesets.x07.building.rules import essence_lost
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, label

MAGICAL_SKILLS = ("sorcery", "conjuring")
LIMBS_OF_A_KIND = 2


def is_adept(build: Build) -> bool:
    return build.has("qualities", "adept") is not None


def metatype_modifier(settings: Settings, build: Build, stat: str) -> int:
    effects = [settings.metatypes[build.metatype].effect()] if build.metatype else []
    return sum(part.amount for part in parts_from(effects, {stat}))


def review(settings: Settings, build: Build) -> Review:
    checks = (_attributes, _skills, _qualities, _magic, power_faults, ware_faults, _goods, _contacts, _veteran)
    faults = (fault for check in checks for fault in sorted(set(check(settings, build))))
    return Review(list(_budgets(settings, build)), list(faults))


def power_faults(settings: Settings, build: Build) -> Iterator[str]:
    """These hold in play too."""
    powers, most = build.picked("powers"), campaign(settings).power_level
    if powers and not is_adept(build):
        yield "Adept powers need the Adept quality."
    if (over := prices.power_points_spent(settings, build) - prices.power_points(settings, build)) > 0:
        yield Excess(f"Adept powers are {over} over.", "powers", over)
    levels: Counter[tuple[str, str]] = Counter()
    for pick in powers:
        levels[pick.key, pick.option] += pick.level * pick.count
    for pick in powers:
        row, level = settings.row(pick), levels[pick.key, pick.option]
        if level > (top := most if row.levelled else 1):
            yield Excess(
                f"{row.name} is at level {level}, and goes up to {top} here.",
                f"power {pick.key} {pick.option}",
                level - top,
            )
        if row.needs and not build.has("powers", row.needs):
            yield f"{row.name} needs {_name_of(settings, 'powers', row.needs)}."


def ware_faults(settings: Settings, build: Build) -> Iterator[str]:
    """These hold in play too."""
    ware, lost = build.picked("ware"), essence_lost(settings, build)
    if lost >= settings.essence:
        yield Excess(
            f"Ware takes {decimal(lost)} of {settings.essence} Essence, and some must be left.",
            "essence",
            decimal(lost) - settings.essence,
        )
    for pick in ware:
        row = settings.row(pick)
        count = sum(each.count for each in ware if each.key == pick.key)
        most = LIMBS_OF_A_KIND if row.limb else 1
        if count > most:
            yield Excess(
                f"{row.name} is fitted {count} times, and a body has room for {most}.",
                f"ware {pick.key}",
                count - most,
            )
        if row.excludes and build.has("ware", row.excludes):
            yield f"{row.name} does not go with {_name_of(settings, 'ware', row.excludes)}."
        if row.needs and not build.has("ware", row.needs):
            yield f"{row.name} needs {_name_of(settings, 'ware', row.needs)}."
        elif row.accessory and not any(settings.row(each).limb for each in ware):
            yield f"{row.name} needs a cyberlimb to be built into."


def _budgets(settings: Settings, build: Build) -> Iterator[Budget]:
    level = campaign(settings)
    qualities, handicaps = _quality_points(settings, build)
    yield Budget("Attributes", sum(build.attributes.values()), sum(level.attributes), forfeit=True)
    yield Budget("Skills", _skill_points(settings, build), level.skill_points, forfeit=True)
    yield Budget("Knowledge", sum(build.knowledge.values()), settings.free_knowledge, forfeit=True)
    yield Budget("Contacts", _contact_power(build), _contact_power_allowed(settings, build), forfeit=True)
    if qualities or handicaps:
        yield Budget("Qualities", qualities, settings.quality_points)
        yield Budget("Handicaps", handicaps, settings.quality_points)
    if build.is_magician:
        yield Budget("Spells", len(build.picked("spells")), level.spells, forfeit=True)
    if is_adept(build):
        yield Budget("Powers", prices.power_points_spent(settings, build), prices.power_points(settings, build))
    if build.picked("ware"):
        yield Budget("Essence", decimal(essence_lost(settings, build)), Decimal(settings.essence))
    yield Budget(
        "Money", prices.money_spent(settings, build), prices.money_allowed(settings, build.metatype), "¥"
    )


def _attributes(settings: Settings, build: Build) -> Iterator[str]:
    allowed = sorted(campaign(settings).attributes, reverse=True)
    chosen = sorted((build.attributes.get(name, 1) for name in ATTRIBUTES), reverse=True)
    if over := sum(max(0, rating - most) for rating, most in zip(chosen, allowed, strict=False)):
        yield Excess(
            f"The attributes are {_row(chosen)}, and the values to hand out are {_row(allowed)}.",
            "attributes",
            over,
        )
    for name, title in ATTRIBUTES.items():
        if (rating := build.attributes.get(name, 1) + metatype_modifier(settings, build, name)) < 1:
            yield Excess(f"{title} ends at {rating}, and must be at least 1.", f"least {name}", 1 - rating)


def _skills(settings: Settings, build: Build) -> Iterator[str]:
    level = campaign(settings)
    if (over := _skill_points(settings, build) - level.skill_points) > 0:
        contacts = (
            f", counting {bought} spent on contacts" if (bought := _contacts_bought(settings, build)) else ""
        )
        yield Excess(f"Skills are {counted(over, 'point')} over{contacts}.", "skills", over)
    for name, rating in build.skills.items():
        if rating > level.highest_skill:
            yield Excess(
                f"{label(name)} is {rating}, and a new runner's skills go up to {level.highest_skill}.",
                f"skill {name}",
                rating - level.highest_skill,
            )
        if rating and name in MAGICAL_SKILLS and not build.is_magician:
            yield f"{label(name)} needs the Magician quality."
    if (over := sum(build.knowledge.values()) - settings.free_knowledge) > 0:
        yield Excess(f"Knowledge and languages are {counted(over, 'point')} over.", "knowledge", over)


def _qualities(settings: Settings, build: Build) -> Iterator[str]:
    qualities, handicaps = _quality_points(settings, build)
    for title, points in (("Qualities", qualities), ("Handicaps", handicaps)):
        if (over := points - settings.quality_points) > 0:
            yield Excess(f"{title} are {counted(over, 'point')} over.", title, over)
    if settings.handicaps_pay and (owed := min(qualities, settings.quality_points) - handicaps) > 0:
        yield Excess(
            f"The qualities need {counted(owed, 'more point')} of handicaps to pay for them.",
            "unpaid qualities",
            owed,
        )
    if build.is_magician and is_adept(build):
        yield "Nobody is both a Magician and an Adept."
    for pick in build.picked("qualities"):
        if pick.count > 1:
            yield Excess(
                f"{settings.row(pick).name} is taken {pick.count} times for the same thing.",
                f"quality {pick.key}",
                pick.count - 1,
            )


def _magic(settings: Settings, build: Build) -> Iterator[str]:
    spells, totems = build.picked("spells"), build.picked("totems")
    if (spells or totems) and not build.is_magician:
        yield "Spells and totems need the Magician quality."
    if (over := len(spells) - campaign(settings).spells) > 0:
        yield Excess(f"There {'is' if over == 1 else 'are'} {counted(over, 'spell')} too many.", "spells", over)
    if len(totems) > 1:
        yield Excess(
            f"A shaman has one totem, not {listed(sorted(settings.row(pick).name for pick in totems))}.",
            "totems",
            len(totems) - 1,
        )


def _goods(settings: Settings, build: Build) -> Iterator[str]:
    most = campaign(settings).availability
    if (over := prices.money_spent(settings, build) - prices.money_allowed(settings, build.metatype)) > 0:
        yield Excess(f"Money is {yen(over)} over.", "money", over)
    for pick in build.picks:
        if pick.table in prices.FOR_SALE and (rarity := prices.availability(settings, pick)) > most:
            name = prices.name(settings, pick)
            yield Excess(
                f"{name} has availability {rarity}, and a new runner gets up to {most}.",
                f"availability {pick.table} {pick.key}",
                rarity - most,
            )


def _contacts(settings: Settings, build: Build) -> Iterator[str]:
    most = campaign(settings).power
    for pick in build.picked("contacts"):
        if pick.level > most:
            name = pick.option or settings.row(pick).name
            yield Excess(
                f"{name} has power {pick.level}, and a new runner's contacts go up to {most}.",
                f"contact {name}",
                pick.level - most,
            )


def _veteran(settings: Settings, build: Build) -> Iterator[str]:
    """What only karma buys, in the copy of a runner who has played."""
    if build.edge > 0:
        yield Excess("Edge is raised, which takes karma.", "edge", build.edge)
    if grades := sum(build.initiations.values()):
        yield Excess(f"A new runner has no initiations, and this one has {grades}.", "initiations", grades)
    if foci := build.picked("foci"):
        yield Excess("A focus is bonded, which takes karma.", "foci", len(foci))


def _quality_points(settings: Settings, build: Build) -> tuple[int, int]:
    points = [settings.row(pick).points * pick.count for pick in build.picked("qualities")]
    return sum(each for each in points if each > 0), -sum(each for each in points if each < 0)


def _skill_points(settings: Settings, build: Build) -> int:
    free = min(settings.free_etiquette, build.skills.get("etiquette", 0))
    return sum(build.skills.values()) - free + _contacts_bought(settings, build)


def _contact_power(build: Build) -> int:
    return sum(pick.level * pick.count for pick in build.picked("contacts"))


def _contacts_bought(settings: Settings, build: Build) -> int:
    """Each skill point buys another contact's worth of power, which can be split like the rest."""
    return max(0, ceil(_contact_power(build) / max(1, campaign(settings).power)) - settings.free_contacts)


def _contact_power_allowed(settings: Settings, build: Build) -> int:
    return (settings.free_contacts + _contacts_bought(settings, build)) * campaign(settings).power


def _name_of(settings: Settings, table: str, key: str) -> str:
    rows = getattr(settings, table)
    return str(rows[key].name) if key in rows else key


def _row(ratings: list[int]) -> str:
    return ", ".join(map(str, ratings))


def ratings(world: World, character: Character) -> Ratings:
    natural = replace(character, build=replace(character.build, picks=()), effects=())
    attributes = {label.lower(): stats.value(world, natural, name) for name, label in ATTRIBUTES.items()}
    return Ratings(character.build.metatype, attributes, character.build.skills)
