"""What a build costs. Ranks beyond a priority's points are paid with karma, in the cheapest way."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import ceil

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building.rules import (
    USUAL_MAXIMUM,
    fields_of,
    grade,
    natural,
    priority,
    starting_magic,
)
from shadowtable.rulesets.sr6.magic import foci
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import at_level
from shadowtable.rulesets.sr6.vocabulary import EIGHT

SPECIALIZATION_KARMA, KNOWLEDGE_KARMA, SPELL_KARMA = 5, 3, 5
FREE_SPELLS_A_POINT = 2
CONTACT_POINTS_A_CHARISMA = 6


@dataclass(frozen=True)
class Spending:
    adjustment: int
    attributes: int
    skills: int
    karma: int
    nuyen: int
    nuyen_allowed: int


def _ladder(settings: Settings, start: int, rating: int) -> list[int]:
    """The karma for each rank above `start`, from the top down: karma always buys the top ones."""
    return [settings.karma_per_rank * rank for rank in range(rating, start, -1)]


def _cheapest(ladders: Iterable[list[int]]) -> list[int]:
    """The least karma that buys 0, 1, 2 and so on of all these ranks."""
    best = [0]
    for ladder in ladders:
        steps = [sum(ladder[:count]) for count in range(len(ladder) + 1)]
        best = [
            min(
                best[total - count] + cost for count, cost in enumerate(steps) if 0 <= total - count < len(best)
            )
            for total in range(len(best) + len(ladder))
        ]
    return best


def _attributes(settings: Settings, build: Build) -> tuple[int, int, int]:
    """Karma, adjustment points and attribute points."""
    adjustment = priority(settings, build, "metatype").adjustment
    points = priority(settings, build, "attributes").attributes
    maximums = settings.metatypes[build.metatype].maximums
    raised = {name for name in EIGHT if maximums.get(name, USUAL_MAXIMUM) > USUAL_MAXIMUM}
    starts = {
        "edge": 1,
        **({build.talent.attribute: starting_magic(settings, build)} if build.talent.attribute else {}),
    }
    special, either, plain = (
        _cheapest(_ladder(settings, starts.get(name, 1), natural(settings, build, name)) for name in names)
        for names in (starts, raised, EIGHT.keys() - raised)
    )
    all_special, all_either, all_plain = len(special) - 1, len(either) - 1, len(plain) - 1

    def paying_for(few_special: int, few_plain: int) -> tuple[int, int, int]:
        """With this many of those ranks left to karma."""
        on_special, on_plain = all_special - few_special, all_plain - few_plain
        by_adjustment = min(all_either, adjustment - on_special)
        by_points = min(all_either - by_adjustment, points - on_plain)
        karma = special[few_special] + plain[few_plain] + either[all_either - by_adjustment - by_points]
        return karma, on_special + by_adjustment, on_plain + by_points

    choices = product(
        range(max(0, all_special - adjustment), all_special + 1),
        range(max(0, all_plain - points), all_plain + 1),
    )
    return min(paying_for(*each) for each in choices)


def _skills(settings: Settings, build: Build) -> tuple[int, int]:
    """Karma and skill points."""
    costs = _cheapest(
        [
            *(_ladder(settings, 0, rank) for rank in build.skills.values()),
            *[[SPECIALIZATION_KARMA]] * sum(len(fields_of(each)) for each in build.specializations.values()),
        ]
    )
    points = min(len(costs) - 1, priority(settings, build, "skills").skills)
    return costs[len(costs) - 1 - points], points


def price(settings: Settings, pick: Pick) -> int:
    row = settings.row(pick)
    listed = at_level(getattr(row, "prices", ()), pick.level, getattr(row, "price", 0) * pick.level)
    rounds = settings.ammo_types.get(pick.option) if pick.table == "ammunition" else None
    return ceil(listed * pick.count * grade(settings, pick).price * (rounds.price if rounds else 1))


def availability(settings: Settings, pick: Pick) -> int:
    row = settings.row(pick)
    listed = at_level(getattr(row, "availabilities", ()), pick.level, getattr(row, "availability", 0))
    return max(0, listed + grade(settings, pick).availability)


def rarity(settings: Settings, pick: Pick) -> str:
    return ", ".join(
        filter(None, (f"Availability {availability(settings, pick)}", settings.row(pick).legality))
    )


def quality_karma(settings: Settings, build: Build) -> int:
    return sum(settings.row(pick).karma_at(pick.level) for pick in build.picked("qualities"))


def free_knowledge(settings: Settings, build: Build) -> int:
    """One more than Logic, for the native language."""
    return natural(settings, build, "logic") + 1


def contact_points(build: Build) -> int:
    return sum(pick.level + loyalty(pick) for pick in build.picked("contacts"))


def loyalty(contact: Pick) -> int:
    return int(contact.grade or 1)


def spending(settings: Settings, build: Build) -> Spending:
    for_attributes, adjustment, attributes = _attributes(settings, build)
    for_skills, skills = _skills(settings, build)
    knowledge = max(0, len(build.picked("knowledge")) - free_knowledge(settings, build))
    gift = starting_magic(settings, build)
    free = FREE_SPELLS_A_POINT * (
        min(gift, build.magic_for_spells) if build.talent is Talent.MYSTIC_ADEPT else gift
    )
    spells = max(0, len(build.picked("spells")) + len(build.picked("forms")) - free)
    karma = for_attributes + for_skills + KNOWLEDGE_KARMA * knowledge + SPELL_KARMA * spells
    karma += sum(foci.karma(settings, each) for each in foci.bonded(build))
    return Spending(
        adjustment,
        attributes,
        skills,
        karma + quality_karma(settings, build) + build.karma_for_nuyen,
        sum(price(settings, pick) for pick in build.picks),
        priority(settings, build, "resources").nuyen + settings.nuyen_per_karma * build.karma_for_nuyen,
    )
