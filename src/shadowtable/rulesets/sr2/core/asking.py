"""The fields that tests share on their forms."""

from shadowtable.dice.roll import dice_count
from shadowtable.engine.actions import map_forms
from shadowtable.engine.model.explained import Part
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import boosts, situations, skills
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.core.situations import Band
from shadowtable.rulesets.sr2.core.skills import GENERAL, Route
from shadowtable.rulesets.sr2.state import Character, Scene
from shadowtable.rulesets.sr2.vocabulary import RATED, TARGET

MORE = "More modifiers"
SUGGESTED_DOTS = 2


def route(scene: Scene, who: Character, test: str, uses: tuple[str, ...] | None = None) -> Route:
    """Which way along the skill web. The GM may also open a route that the web does not list."""
    ask, world = scene.ask, scene.world
    own = stats.of(world, who)
    routes = skills.routes(own, test, uses)
    options = {each.key: each.label for each in routes}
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
    return skills.default(own, source, ask.number("route_dots", "Dots passed", 1, 10, SUGGESTED_DOTS))


def count(scene: Scene, name: str, label: str, most: int) -> int:
    return scene.ask.scale(name, label, range(most + 1))


def combat_pool(scene: Scene, route: Route, usual: int = 0) -> int:
    most = min(route.rating.effective, stats.pool_left(scene.world, scene.actor))
    return scene.ask.scale("pool", "Combat Pool dice", range(most + 1), min(usual, most))


def situation(scene: Scene, category: str, label: str, default: str | None = None) -> str:
    return scene.ask.one(category, label, scene.world.settings.situations_of[category], default)


def circumstances(scene: Scene, category: str, label: str) -> list[Part]:
    settings = scene.world.settings
    ticked = scene.ask.many(category, label, settings.situations_of[category])
    return [situations.part(settings, key) for key in ticked]


def cover(scene: Scene, default: str | None, line: Sightline | None, band: str = "") -> str:
    if line is None:
        return situation(scene, "cover", "Cover", default)
    settings = scene.world.settings
    options = settings.situations_of["cover"]
    chosen = map_forms.decided(scene.ask, "cover", "Cover", options, situations.cover_on(settings, line))
    map_forms.tell(scene, line, settings.ranges.get(band, "").lower(), settings.situations[chosen].name.lower())
    return chosen


def band(scene: Scene, bands: dict[str, Band], default: str | None, line: Sightline | None) -> str:
    names = scene.world.settings.ranges
    options = {key: f"{names[key]}, to {each.far} m" for key, each in bands.items()}
    if line is None:
        return scene.ask.one("range", "Range", options, default)
    map_forms.check_range(scene, line, max(each.far for each in bands.values()), "the weapon")
    return map_forms.decided(scene.ask, "range", "Range", options, situations.band_at(bands, line.metres))


def visibility(scene: Scene, who: Character) -> Part:
    settings, smoke = scene.world.settings, scene.world.hanging_smoke
    usual = smoke.visibility if smoke else None
    row = scene.ask.row("visibility", "Visibility", settings.visibility.values(), usual)
    own = stats.of(scene.world, who)
    if any(ware.ignores == row.key for ware, _pick in own.having("ignores")):
        return Part(row.name, 0)
    lit = sum(part.amount for part in own.modifiers(("visibility",), TARGET))
    penalty = min(getattr(row, vision) for vision in own.eyes)
    return Part(row.name, max(min(0, penalty), penalty + lit))


def pace(scene: Scene, who: Character) -> Part:
    """Once they have moved in a phase, that stands."""
    settings, moved = scene.world.settings, scene.world.phase(who).pace
    return situations.pace(settings, moved or scene.ask.row("pace", "Moving", settings.paces.values()).key)


def extras(scene: Scene, who: Character, route: Route) -> Extras:
    ask, most = scene.ask, min(boosts.left(scene.world, who), route.rating.dice)
    with ask.folded(MORE):
        return Extras(
            count(scene, "karma", "Dice bought with Karma Pool", most),
            ask.number("extra_dice", "Other dice", -50, 50),
            ask.number("extra_target", "Other target modifier", -30, 30),
        )


def tool(scene: Scene, pool: Pool, test: str) -> Pool:
    """With the one thing of theirs that they use for it, which adds a die or its rating."""
    owned = stats.of(scene.world, pool.who).having("helps")
    tools = {row.key: Part(row.name, pick.level) for row, pick in reversed(owned) if test in row.helps}
    if not tools:
        return pool
    options = {key: f"{part.label}, +{dice_count(part.amount)}" for key, part in tools.items()}
    used = tools.get(scene.ask.one("using", "Using", {"": "Nothing"} | options))
    return pool.plus(used.label, used.amount) if used else pool


def the_rest(scene: Scene, pool: Pool) -> Pool:
    return pool.as_ordered(0, (), extras(scene, pool.who, pool.route))
