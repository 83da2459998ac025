"""Tests at the table: their forms, their odds, and the Karma Pool."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from shadowtable.dice import pools as dice_pools
from shadowtable.dice.roll import Roll
from shadowtable.engine.explained import Part
from shadowtable.engine.forms import Forecast
from shadowtable.engine.requests import TEST, Roller
from shadowtable.engine.ruleset import Boost
from shadowtable.engine.seats import numbers_audience
from shadowtable.engine.tape import Answer
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import skills, stats
from shadowtable.rulesets.sr2.exploding import Exploding, Result
from shadowtable.rulesets.sr2.pools import Pool
from shadowtable.rulesets.sr2.rows import Situation
from shadowtable.rulesets.sr2.rules import Rules
from shadowtable.rulesets.sr2.skills import GENERAL, Route
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.turns import change_phase
from shadowtable.rulesets.sr2.vocabulary import RATED

MORE = "More modifiers"
COMBAT_POOL = "Combat Pool"
KARMA_DICE = "Karma dice"
REROLLS = 3
SUGGESTED_DOTS = 2


def ask_route(
    scene: Scene, who: Character, test: str, uses: tuple[str, ...] | None = None, name: str = "route"
) -> Route:
    """Which way along the skill web. The GM may also open a route that the web does not list."""
    ask, world = scene.ask, scene.world
    routes = {route.key: route for route in skills.routes(world, who, test, uses)}
    options = {key: route.label for key, route in routes.items()}
    if scene.seat.gm and test not in RATED and test not in who.build.skills:
        options["other"] = "Another route"
    if not options:
        raise IllegalError(f"{who.name} has no route to {skills.name_of(world.rules, test)} on the skill web.")
    key = GENERAL if test in RATED else ask.one(name, "Rolled with", options)
    if key in routes:
        return routes[key]
    sources = {each: skills.name_of(world.rules, each) for each in (*RATED, *who.build.skills)}
    source = ask.one(f"{name}_from", "Defaulting from", sources, "intelligence")
    return skills.default(world, who, source, ask.number(f"{name}_dots", "Dots passed", 1, 10, SUGGESTED_DOTS))


def ask_combat_pool(scene: Scene, route: Route) -> int:
    most = min(route.rating.effective, stats.pool_left(scene.world, scene.actor))
    return scene.ask.scale("pool", "Combat Pool dice", range(most + 1))


def situations(rules: Rules, category: str) -> list[Situation]:
    return [row for row in rules.situations.values() if row.category == category]


def ask_situation(scene: Scene, category: str, label: str, default: str | None = None) -> Part:
    row = scene.ask.row(category, label, situations(scene.world.rules, category), default)
    return Part(row.name, row.target)


def ask_situations(scene: Scene, category: str, label: str) -> list[Part]:
    rows = {row.key: row for row in situations(scene.world.rules, category)}
    ticked = scene.ask.many(category, label, {key: row.name for key, row in rows.items()})
    return [Part(rows[key].name, rows[key].target) for key in ticked]


def ask_visibility(scene: Scene, who: Character) -> Part:
    rules = scene.world.rules
    row = scene.ask.row("visibility", "Visibility", rules.visibility.values())
    return Part(row.name, getattr(row, rules.metatypes[who.build.metatype].vision))


def ask_pace(scene: Scene, pool: Pool) -> Pool:
    """In a fight it is how they have moved in this phase."""
    paces, moved = scene.world.rules.paces, scene.world.phase(pool.who).pace
    pace = paces[moved] if moved else scene.ask.row("pace", "Moving", paces.values())
    return pool.harder(pace.name, pace.target)


def ask_the_rest(scene: Scene, pool: Pool) -> Pool:
    ask, most = scene.ask, min(stats.karma_left(scene.world, pool.who), pool.route.rating.dice)
    with ask.folded(MORE):
        pool = pool.plus(KARMA_DICE, ask.scale("karma", "Dice bought with Karma Pool", range(most + 1)))
        pool = pool.plus("Other", ask.number("extra_dice", "Other dice", -50, 50))
        return pool.harder("Other", ask.number("extra_target", "Other target modifier", -30, 30))


def spending(pool: Pool) -> Callable[[Scene], None]:
    """The cost of the dice that were taken from the Combat Pool and the Karma Pool."""

    def pay(scene: Scene) -> None:
        spend_pool(scene, pool.who, pool.taken(COMBAT_POOL))
        if bought := pool.taken(KARMA_DICE):
            scene.put(_spend_karma(bought, scene.current(pool.who)))

    return pay


def spend_pool(scene: Scene, who: Character, dice: int) -> None:
    if dice:
        change_phase(scene, who, pool=scene.now.phase(who).pool + dice)


def offer_pool(scene: Scene, who: Character, title: str, most: int) -> int:
    """Let someone who is attacked spend Combat Pool. Unless they say otherwise, they spend all they may."""
    options = {str(dice): str(dice) if dice else "None" for dice in range(most + 1)}
    dice = int(scene.choose(who, title, options, str(most)))
    spend_pool(scene, who, dice)
    return dice


def show(
    scene: Scene, pool: Pool, more: Callable[[], Mapping[str, Fraction]] = dict, *, passing: bool = True
) -> None:
    """Put a pool on the form. Without `passing`, one success is not the point, and only `more` is shown."""

    def forecast() -> Forecast:
        ways, total = pool.dice.weights()
        chances = {
            "Succeeds": Fraction(sum(count for result, count in ways.items() if result.successes), total),
            "Fumbles": Fraction(sum(count for result, count in ways.items() if result.fumble), total),
        }
        return Forecast(pool.roller(), pool.dice, pool.summary, (chances if passing else {}) | dict(more()))

    scene.ask.forecast(forecast, about=[pool.who])


def roll(scene: Scene, pool: Pool, *, secret: bool = False) -> Result:
    who, result = pool.who, scene.roll(pool.roller(secret=secret), pool.dice)
    if not result.fumble or secret:
        return result
    # The offer rests on the world as declared, so that it stays the same while the action waits.
    options = {"accept": "Take the fumble", "avert": "Spend 1 Karma: a plain failure"}
    bought = pool.taken(KARMA_DICE)
    wants = (
        stats.karma_left(scene.world, who) > bought
        and scene.choose(who, "A fumble", options, "accept") == "avert"
    )
    if wants and stats.karma_left(scene.now, scene.current(who)):
        scene.put(_spend_karma(1, scene.current(who)))
        scene.say(f"{who.name} spends 1 Karma, and only fails.", numbers_audience(who))
        return Result(0)
    scene.say(f"{who.name} fumbles. The GM says what goes wrong.")
    return result


def karma_rerolls(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """Each reroll of the same test costs 1 more than the last."""
    left = stats.karma_left(world, character)
    if not isinstance(dice, dice_pools.Pool) or TEST not in roller.tags:
        return []

    def reroll(_dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        if isinstance(dice, Exploding) and dice.fumbles(answer.faces):
            raise IllegalError(
                "A fumble cannot be rerolled. Keep it: 1 Karma can then make it a plain failure."
            )
        faces = dice.reroll_failures(answer.faces, rng)
        return replace(
            answer, faces=faces, count=max(0, answer.count + dice.count(faces) - dice.count(answer.faces))
        )

    return [
        Boost(
            f"karma-{cost}",
            f"Reroll failures: {cost} Karma ({left} left)",
            f"{cost} Karma rerolled the failures",
            reroll,
            partial(_spend_karma, cost),
            after=f"karma-{cost - 1}" if cost > 1 else "",
        )
        for cost in range(1, min(left, REROLLS) + 1)
    ]


def refill_karma(scene: Scene) -> None:
    for character in scene.everyone():
        if character.karma_spent:
            scene.change(character, karma_spent=0)
    scene.say("Every Karma Pool is full.")


def _spend_karma(points: int, who: Character) -> Character:
    return replace(who, karma_spent=who.karma_spent + points)
