"""Tests in the Matrix, and the Hacking Pool."""

from collections.abc import Callable

from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, pools, reserves, rolling, skills
from shadowtable.rulesets.sr2.core.dice import against
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.matrix import decks, grid, rules
from shadowtable.rulesets.sr2.matrix.tables import Role
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats

HACKING_POOL = "Hacking Pool"


@kept
def computer(own: Stats) -> int:
    """The skill, or the effective skill of their best default."""
    return next((route.rating.effective for route in skills.routes(own, "computer", ("Decking",))), 0)


def hacking_pool(own: Stats, route: Route | None = None) -> int:
    skill = route.rating.effective if route else computer(own)
    return skill + own.natural_reaction + own.values["hacking_pool"]


def left(world: World, who: Character, route: Route | None = None) -> int:
    if not who.persona.jacked_in:
        return 0
    return max(0, hacking_pool(stats.of(world, who), route) - reserves.drawn(world, who, HACKING_POOL))


def ask_dice(scene: Scene, most: int, route: Route | None = None) -> int:
    """In a fight the form opens on half of what is left, as the rest is for defence."""
    spare = left(scene.world, scene.actor, route)
    usual = spare // 2 if scene.world.fighting(scene.actor) else spare
    return scene.ask.scale("pool", "Hacking Pool dice", range(min(most, spare) + 1), min(most, usual))


def program(name: str, rating: int) -> Route:
    """It is no skill, so it fumbles only on all ones."""
    return Route(skills.GENERAL, name, Rating(rating))


def test(world: World, who: Character, title: str, route: Route, target: Part, topic: str) -> Pool:
    pool = pools.pool_for(world, who, title, route, target, "matrix", topic=topic)._replace(
        needs=Faculty.MATRIX
    )
    smoke = grid.fading(world, grid.here(world, who).smoke_until)
    return pool.harder("Matrix damage", grid.hurt(who)).harder("Smoke", smoke)


def at_the_node(world: World, who: Character) -> Part:
    node = grid.here(world, who)
    return Part(node.code, node.rating)


def by_ic(world: World, ice: Character, title: str, decker: Character, role: Role) -> Pool:
    """Its rating, at one of the decker's persona programs."""
    target = Part(role.capitalize(), decks.rating(stats.of(world, decker), decker, role))
    pool = test(world, ice, title, program("Rating", grid.rating(world, ice)), target, "ic")
    return pool.harder("Mirrors", grid.fading(world, decker.persona.mirrors_until) * (role is Role.EVASION))


def ask_rest(scene: Scene, pool: Pool, most: int, route: Route | None = None) -> Pool:
    """Of a test against the node that they are in."""
    pool = asking.the_rest(scene, pool.plus(HACKING_POOL, ask_dice(scene, most, route)))
    rolling.show(scene, pool, grid.here(scene.world, scene.actor).colour.needed)
    return pool


def paying(pool: Pool) -> Callable[[Scene], None]:
    """A Complex Action, and its dice."""

    def pay(scene: Scene) -> None:
        costs.takes(costs.COMPLEX)(scene)
        rolling.spend_karma(scene, pool)
        reserves.draw(scene, pool.who, HACKING_POOL, pool.taken(HACKING_POOL))

    return pay


def margin(
    scene: Scene, successes: int, who: Character, title: str, dice: Explained, at: Explained, needed: int
) -> int:
    """After the other side's roll."""
    play = scene.play(
        scene.world.settings, opposition=lambda _: pools.roller(who, title, dice, at, "cybercombat")
    )
    return rules.margin(play, successes, against(dice.value, at.value), needed)
