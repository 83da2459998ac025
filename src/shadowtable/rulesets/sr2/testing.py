"""Plain tests, opposed tests, and sneaking past someone."""

from dataclasses import replace

from shadowtable.engine.actions import Actions, By
from shadowtable.engine.explained import Part, counted
from shadowtable.engine.seats import GM_ONLY, numbers_audience
from shadowtable.rulesets.sr2 import pools, rolling, skills, stats
from shadowtable.rulesets.sr2.pools import Pool
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import RATED

USUAL_TARGET = 4
SNEAKING = "sneaking"

action = Actions()


def sneakers(world: World, observer: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.id != observer.id and each.effect(SNEAKING)]


@action("test", "Test", group="Tests", offered=lambda _, actor: not actor.dead, topic="tests")
def test(scene: Scene) -> None:
    pool = _ask_test(scene, scene.actor)
    with scene.ask.folded(rolling.MORE):
        pool = rolling.ask_pace(scene, pool)
        secret = scene.seat.gm and scene.ask.switch("secret", "In secret")
    pool = rolling.ask_the_rest(scene, pool)
    rolling.show(scene, pool)
    scene.declare(
        f"{scene.actor.name}: {pool.title}", rolling.spending(pool), **({"audience": GM_ONLY} if secret else {})
    )
    rolling.roll(scene, pool, secret=secret)


@action("opposed", "Opposed test", group="Tests", offered=stats.able, topic="tests")
def opposed(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    mine = _ask_test(scene, actor)
    rival = ask.character("rival", "Against", (each for each in scene.others() if not stats.is_out(each)))
    test = ask.one("their_test", "Who rolls", _tests(world, None), "willpower")
    target = Part("Target", ask.number("their_target", "At target number", 2, 50, USUAL_TARGET))
    mine = rolling.ask_the_rest(scene, mine)
    rolling.show(scene, mine)
    scene.declare(f"{actor.name} against {rival.name}: {mine.title}", rolling.spending(mine))
    routes = skills.routes(world, rival, test)[:1]
    theirs = [pools.pool(world, rival, skills.name_of(world.rules, test), route, target) for route in routes]
    first, *second = scene.each([mine, *theirs], lambda pool: rolling.roll(scene, pool).successes)
    net = first - sum(second)
    winner = actor if net > 0 else rival
    scene.say(
        f"{winner.name} wins by {counted(abs(net), 'net success', 'net successes')}." if net else "A tie."
    )


@action("sneak", "Sneak", group="Tests", offered=stats.able, topic="stealth")
def sneak(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    route = rolling.ask_route(scene, actor, "stealth")
    pool = rolling.ask_pace(
        scene, pools.pool(world, actor, "Stealth", route, Part("Stealth", USUAL_TARGET), topic="stealth")
    )
    pool = rolling.ask_the_rest(
        scene, pool.harder("Noisy ground", ask.scale("noise", "Noisy ground", range(7), signs=True))
    )
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} sneaks", rolling.spending(pool))
    successes = rolling.roll(scene, pool).successes
    doing = f"+{successes} TN to notice" if world.rules.stealth_raises_target else f"{successes} to beat"
    effect = world.rules.conditions[SNEAKING].effect()
    # An NPC's chip is seen by the players, and its successes are not theirs to know.
    scene.affect(actor, replace(effect, doing="" if actor.npc else doing, details={"successes": successes}))
    scene.say(f"{actor.name}: {doing}.", numbers_audience(actor))


@action(
    "stop-sneaking",
    "Stop sneaking",
    group="Tests",
    offered=lambda _, actor: actor.effect(SNEAKING),
    topic="stealth",
)
def stop_sneaking(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops sneaking")
    scene.lift(scene.actor, SNEAKING)


@action("notice", "Notice", group="Tests", offered=stats.able, topic="stealth")
def notice(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    sneaker = ask.character_or_none("sneaker", "Looking for", sneakers(world, actor), "Anything amiss")
    if sneaker and scene.seat.gm and ask.switch("plain_view", "They are in plain view"):
        ask.note("Stealth is not invisibility, so nothing is rolled.")
        scene.declare(f"{actor.name} looks for {sneaker.name}")
        _spot(scene, sneaker)
        return
    effect = sneaker.effect(SNEAKING) if sneaker else None
    stealth = int(effect.details.get("successes", 0)) if effect else 0
    route = skills.routes(world, actor, "intelligence")[0]
    pool = pools.pool(
        world, actor, "Noticing", route, Part("Noticing", USUAL_TARGET), "noticing", topic="stealth"
    )
    pool = rolling.ask_the_rest(scene, pool.under([rolling.ask_visibility(scene, actor)]))
    raised = world.rules.stealth_raises_target
    unknown = sneaker is not None and sneaker.npc
    full = pool.under([Part("Stealth", stealth * raised, secret=unknown)])
    rolling.show(scene, pool if unknown and not scene.seat.gm else full)
    scene.declare(
        f"{actor.name} looks {f'for {sneaker.name}' if sneaker else 'around'}", rolling.spending(pool)
    )
    noticed = rolling.roll(scene, full).successes > (0 if raised else stealth)
    if sneaker and noticed:
        _spot(scene, sneaker)
    elif sneaker:
        scene.say(f"{actor.name} does not notice {sneaker.name}.")


@action("refill-karma", "Refill the Karma Pools", by=By.TABLE, group="The scene", topic="karma")
def refill_karma(scene: Scene) -> None:
    scene.declare("The encounter is over")
    rolling.refill_karma(scene)


def _spot(scene: Scene, sneaker: Character) -> None:
    scene.say(f"{scene.actor.name} notices {sneaker.name}.")
    if not scene.actor.npc:
        scene.change(sneaker, hidden=False)


def _tests(world: World, who: Character | None) -> dict[str, str]:
    """Attributes, then the skills that they have, then the rest."""
    known = who.build.skills if who else {}
    rows = sorted(world.rules.skills.values(), key=lambda row: (row.key not in known, row.name))
    return RATED | {
        row.key: row.name + (" (defaulting)" if who and row.key not in known else "") for row in rows
    }


def _ask_test(scene: Scene, who: Character) -> Pool:
    ask, world = scene.ask, scene.world
    test = ask.one("test", "Test", _tests(world, who))
    route = rolling.ask_route(scene, who, test)
    target = Part("Target", ask.number("target_number", "Target number", 2, 50, USUAL_TARGET))
    tags = ("disease",) if test == "body" and ask.switch("disease", "Against disease") else ()
    pool = pools.pool(world, who, skills.name_of(world.rules, test), route, target, *tags)
    if route.dots and pool.dice.ones:
        ask.note(f"It fumbles on {counted(pool.dice.ones, 'one')} or more.")
    return pool
