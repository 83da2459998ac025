"""Skill ratings, and the routes that the skill web offers to a test."""

from typing import NamedTuple

from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.core import rules
from shadowtable.rulesets.sr2.core.dice import chance_per_die
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats, natural
from shadowtable.rulesets.sr2.stats import of as stats_of
from shadowtable.rulesets.sr2.vocabulary import RATED

GENERAL = "skill"
OLD = "old"


class Route(NamedTuple):
    """One way to make a test."""

    key: str
    name: str
    rating: Rating
    dots: int = 0
    attribute: str = ""  # If its rating rests on one.
    skill: int = 0  # What that attribute is averaged with.

    @property
    def handicap(self) -> str:
        """What defaulting costs. Wherever its dice are shown alone, so is this."""
        return f"+{self.rating.penalty} TN" if self.rating.penalty else ""

    @property
    def label(self) -> str:
        passing = f" ({counted(self.dots, 'dot')}, +{self.rating.penalty} TN)" if self.dots else ""
        return f"{self.name} {self.rating.dice}{passing}"


def own_routes(stats: Stats, skill: str) -> list[Route]:
    """The general skill, then its concentration, its specialization and what it was before going stale."""
    points, focus, row = (
        stats.build.skills.get(skill, 0),
        stats.build.focus.get(skill),
        stats.settings.skills[skill],
    )
    if not points:
        return []
    ratings = {GENERAL: (row.name, points)}
    if focus and focus.specialization:
        ratings = {
            GENERAL: (row.name, points - 2),
            "concentration": (focus.concentration, points),
            "specialization": (focus.specialization, points + 2),
        }
    elif focus:
        ratings = {GENERAL: (row.name, points - 1), "concentration": (focus.concentration, points + 1)}
    drop = stats.stale.get(skill, 0) * stats.settings.stale_skills
    raised = {
        "concentration": stats.build.concentrations.get(skill, 0),
        "specialization": stats.build.specializations.get(skill, 0),
    }
    routes = [
        Route(key, name, rules.skilled(max(1, rating + raised.get(key, 0) - drop)))
        for key, (name, rating) in ratings.items()
    ]
    if drop:
        highest = ratings[GENERAL][1]
        routes.append(Route(OLD, (row.stales_into or "old trends").capitalize(), rules.skilled(highest)))
    return routes


@kept
def general(stats: Stats, skill: str) -> int:
    return own_routes(stats, skill)[0].rating.dice if skill in stats.build.skills else 0


def native_language(stats: Stats) -> int:
    return natural(stats.settings, stats.build, "intelligence") + 2 + stats.build.fluency


def name_of(settings: Settings, name: str) -> str:
    return RATED[name] if name in RATED else settings.skills[name].name


@kept
def routes(stats: Stats, test: str, uses: tuple[str, ...] | None = None) -> list[Route]:
    """Every way to make the test, the usual one first.

    `uses` names the concentrations and specializations that fit. Without it, all are left to the roller.
    """
    found = _routes(stats, test, uses)
    if rating := stats.chipped.get(test):
        chip = Route("chip", "Skillsoft", rules.skilled(rating))
        found = [chip, *found] if rating > general(stats, test) else [*found, chip]
    for row, level in stats.powers:
        if row.skill == test:
            more = min(level, general(stats, test)) if row.capped else level
            found = [each._replace(rating=each.rating._replace(dice=each.rating.dice + more)) for each in found]
    return found


def attribute(world: World, who: Character, name: str) -> Route:
    """For a test that takes no skill."""
    return routes(stats_of(world, who), name)[0]


def _routes(stats: Stats, test: str, uses: tuple[str, ...] | None) -> list[Route]:
    """Before an adept's extra dice, which leave the effective skill as it is."""
    settings, spirit = stats.settings, stats.build.spirit
    if spirit and test == "unarmed_combat":
        name, dice = (
            ("Force", spirit.level)
            if settings.row(spirit).force_dice
            else ("Reaction", stats.values["reaction"])
        )
        return [Route(GENERAL, name, Rating(max(1, dice)))]
    if stats.vehicle:
        return [Route(GENERAL, "Pilot", Rating(stats.vehicle.pilot))]
    if test in RATED:
        return [Route(GENERAL, RATED[test], Rating(stats.values[test]), attribute=test)]
    own, web = own_routes(stats, test), settings.skills[test].web
    if not own:
        defaults = (default(stats, source, dots) for source, dots in web.items())
        return sorted((route for route in defaults if route.rating.dice), key=promise, reverse=True)
    skill = own[0].rating.dice
    if uses is not None:
        fitting = [use.lower() for use in uses]
        own = [[route for route in own if route.key == GENERAL or route.name.lower() in fitting][-1]]
    if not settings.partial_defaulting:
        return own
    return own + [
        Route(
            f"partial-{source}",
            f"Averaged with {RATED[source]}:",
            rules.partly_defaulting(settings, stats.values[source], skill, dots),
            dots,
            source,
            skill,
        )
        for source, dots in web.items()
        if source in RATED
    ]


def default(stats: Stats, source: str, dots: int) -> Route:
    dice = stats.values[source] if source in RATED else general(stats, source)
    rating = rules.defaulting(stats.settings, dice, dots)
    return Route(f"default-{source}", name_of(stats.settings, source), rating, dots, source * (source in RATED))


def rerated(stats: Stats, route: Route) -> Route:
    """The same route, after their attributes have changed."""
    if not route.attribute:
        return route
    value = stats.values[route.attribute]
    if route.skill:
        return route._replace(rating=rules.partly_defaulting(stats.settings, value, route.skill, route.dots))
    defaults = route.key != GENERAL
    return route._replace(
        rating=rules.defaulting(stats.settings, value, route.dots) if defaults else Rating(value)
    )


def promise(route: Route) -> float:
    """The successes to expect of an ordinary test."""
    return route.rating.dice * float(chance_per_die(4 + route.rating.penalty))
