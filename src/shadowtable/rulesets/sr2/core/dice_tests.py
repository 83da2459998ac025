"""Plain tests and opposed tests."""

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import asking, pools, rolling, skills
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import RATED

USUAL_TARGET = 4
FOOTWORK = dict.fromkeys(("athletics", "stealth"), ("footwork",))

action = Actions(Faculty.MIND)


@action("test", "Test", group="Tests", topic="tests")
def test(scene: Scene) -> None:
    pool = _ask_test(scene, scene.actor)
    with scene.ask.folded(asking.MORE):
        pool = pool.under([asking.pace(scene, scene.actor)])
        secret = scene.seat.gm and scene.ask.switch("secret", "In secret")
    pool = asking.the_rest(scene, pool)
    rolling.show(scene, pool)
    scene.declare(
        f"{scene.actor.name}: {pool.title}", rolling.spending(pool), audience=GM_ONLY if secret else EVERYONE
    )
    rolling.roll(scene, pool, secret=secret)


@action("ask-test", "Ask for a test", by=By.TABLE, group="Toolbar", topic="tests")
def ask_for_test(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    test = ask.one("test", "Test", _tests(world, None), "intelligence")
    awake = [each for each in scene.everyone() if able(world, each, Faculty.MIND)]
    asked = ask.characters("who", "Who", awake, (each for each in awake if each.playable))
    target = Part("Target", ask.number("target_number", "Target number", 2, 50, USUAL_TARGET))
    secret = ask.switch("secret", "Roll it for them in secret")
    name = skills.name_of(world.settings, test)
    scene.declare(
        f"The GM {'rolls' if secret else 'asks for'} {name}",
        about=asked,
        audience=GM_ONLY if secret else EVERYONE,
    )
    tested = []
    for each in asked:
        if routes := skills.routes(stats.of(world, each), test):
            tested.append(pools.pool_for(world, each, name, routes[0], target, *FOOTWORK.get(test, ())))
        else:
            scene.say(f"{each.name} has nothing to default to, and cannot try.", each)
    scene.each(tested, lambda pool: rolling.roll(scene, pool, secret=secret))


@action("opposed", "Opposed test", group="Tests", topic="tests")
def opposed(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    mine = _ask_test(scene, actor)
    rival = ask.character(
        "rival", "Against", (each for each in scene.others() if able(world, each, Faculty.MIND))
    )
    test = ask.one("their_test", "Who rolls", _tests(world, None), "willpower")
    target = Part("Target", ask.number("their_target", "At target number", 2, 50, USUAL_TARGET))
    mine = asking.the_rest(scene, mine)
    rolling.show(scene, mine)
    scene.declare(f"{actor.name} against {rival.name}: {mine.title}", rolling.spending(mine), about=[rival])
    routes = skills.routes(stats.of(world, rival), test)[:1]
    theirs = [
        pools.pool_for(world, rival, skills.name_of(world.settings, test), route, target) for route in routes
    ]
    first, *second = scene.each([mine, *theirs], lambda pool: rolling.roll(scene, pool).successes)
    net = first - sum(second)
    winner = actor if net > 0 else rival
    scene.say(
        f"{winner.name} wins by {counted(abs(net), 'net success', 'net successes')}."
        if net
        else "A tie: neither wins.",
        rival,
        actor,
        verdict=f"Wins by {net}" if net > 0 else f"Loses by {-net}" if net else "A tie",
    )


def _tests(world: World, who: Character | None) -> dict[str, str]:
    """Attributes, then the skills that they have, then the rest."""
    known = who.build.skills if who else {}
    rows = sorted(world.settings.skills.values(), key=lambda row: (row.key not in known, row.name))
    return RATED | {
        row.key: row.name + (" (defaulting)" if who and row.key not in known else "") for row in rows
    }


def _ask_test(scene: Scene, who: Character) -> Pool:
    ask, world = scene.ask, scene.world
    test = ask.one("test", "Test", _tests(world, who))
    route = asking.route(scene, who, test)
    target = Part("Target", ask.number("target_number", "Target number", 2, 50, USUAL_TARGET))
    tags = (
        ("disease",) if test == "body" and ask.switch("disease", "Against disease") else FOOTWORK.get(test, ())
    )
    pool = pools.pool_for(world, who, skills.name_of(world.settings, test), route, target, *tags)
    pool = asking.tool(scene, pool, test)
    if route.dots and pool.dice.ones:
        ask.note(f"It fumbles on {counted(pool.dice.ones, 'one')} or more.")
    return pool


def plain_test(dice: int, comment: str) -> Notation:
    # At the usual target number a 6 has succeeded already, so nothing needs to explode.
    return Notation(Successes(dice, USUAL_TARGET, glitches=False), comment)
