"""The fields that tests share on their forms."""

from functools import lru_cache

from shadowtable.engine.model.explained import Part
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import boosts, situations, skills
from shadowtable.rulesets.sr2.core.pools import KARMA_DICE, Pool
from shadowtable.rulesets.sr2.core.skills import GENERAL, Route
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Scene
from shadowtable.rulesets.sr2.vocabulary import RATED

MORE = "More modifiers"
SUGGESTED_DOTS = 2


def route(scene: Scene, who: Character, test: str, uses: tuple[str, ...] | None = None) -> Route:
    """Which way along the skill web. The GM may also open a route that the web does not list."""
    ask, world = scene.ask, scene.world
    routes, options = skills.routes(world, who, test, uses), skills.route_labels(world, who, test, uses)
    if test not in who.build.skills and test not in RATED and scene.seat.gm:
        options = {**options, "other": "Another route"}
    if not options:
        raise IllegalError(
            f"{who.name} has no route to {skills.name_of(world.settings, test)} on the skill web."
        )
    key = GENERAL if test in RATED else ask.one("route", "Rolled with", options)
    for each in routes:
        if each.key == key:
            return each
    sources = {each: skills.name_of(world.settings, each) for each in (*RATED, *who.build.skills)}
    source = ask.one("route_from", "Defaulting from", sources, "intelligence")
    return skills.default(world, who, source, ask.number("route_dots", "Dots passed", 1, 10, SUGGESTED_DOTS))


def count(scene: Scene, name: str, label: str, most: int) -> int:
    return int(scene.ask.one(name, label, _up_to(most)))


def combat_pool(scene: Scene, route: Route) -> int:
    most = min(route.rating.effective, stats.pool_left(scene.world, scene.actor))
    return count(scene, "pool", "Combat Pool dice", most)


def situation(scene: Scene, category: str, label: str, default: str | None = None) -> Part:
    settings = scene.world.settings
    return situations.part(
        settings, scene.ask.one(category, label, situations.names(settings, category), default)
    )


def circumstances(scene: Scene, category: str, label: str) -> list[Part]:
    settings = scene.world.settings
    ticked = scene.ask.many(category, label, situations.names(settings, category))
    return [situations.part(settings, key) for key in ticked]


def band(scene: Scene, ends: tuple[int, ...], default: str | None = None) -> situations.Band:
    settings = scene.world.settings
    chosen = scene.ask.one("range", "Range", situations.band_labels(settings, ends), default)
    return situations.bands(settings, ends)[chosen]


def visibility(scene: Scene, who: Character) -> Part:
    settings = scene.world.settings
    row = settings.visibility[scene.ask.one("visibility", "Visibility", _names(settings, "visibility"))]
    return Part(row.name, getattr(row, settings.metatypes[who.build.metatype].vision))


def pace(scene: Scene, who: Character) -> Part:
    """Once they have moved in a phase, that stands."""
    settings = scene.world.settings
    row = settings.paces[
        scene.world.phase(who).pace or scene.ask.one("pace", "Moving", _names(settings, "paces"))
    ]
    return Part(row.name, row.target)


def the_rest(scene: Scene, pool: Pool) -> Pool:
    ask, most = scene.ask, min(boosts.left(scene.world, pool.who), pool.route.rating.dice)
    with ask.folded(MORE):
        pool = pool.plus(KARMA_DICE, count(scene, "karma", "Dice bought with Karma Pool", most))
        pool = pool.plus("Other", ask.number("extra_dice", "Other dice", -50, 50))
        return pool.harder("Other", ask.number("extra_target", "Other target modifier", -30, 30))


@lru_cache(maxsize=64)
def _up_to(most: int) -> dict[str, str]:
    return {str(each): str(each) for each in range(most + 1)}


@lru_cache(maxsize=64)
def _names(settings: Settings, table: str) -> dict[str, str]:
    return {key: row.name for key, row in getattr(settings, table).items()}
