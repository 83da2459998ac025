"""Running for long enough to tire."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import asking, gait, rolling, skills
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import bills, injury, rules
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.state import Character, Exertion, Scene, World

EFFORTS = {"sprint": "Sprint", "run": "Run", "jog": "Jog"}
RUNNING = ("Running",)
MOST_TURNS = 200

action = Actions()


def metres(world: World, who: Character, *, running: bool) -> int:
    own, spirit = stats.of(world, who), who.build.spirit
    if own.vehicle:
        return own.vehicle.top_speed if running else own.vehicle.cruising_speed
    kind = world.settings.row(spirit) if spirit else own.critter or world.settings.metatypes[who.build.metatype]
    times: int = kind.running if running else 1
    on_foot = own.values["quickness"] * times
    return gait.metres(own, who, on_foot) if who.effects else on_foot


def can_run_far(world: World, actor: Character) -> bool:
    return world.settings.extended_running and not world.fighting(actor) and gait.is_afoot(actor)


@action("sprint", "Sprint", group="Tests", offered=can_run_far, needs=Faculty.EXERTION, topic="fatigue")
def sprint(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    effort = ask.one("effort", "Effort", EFFORTS)
    every = rules.interval(world.settings, stats.of(world, actor).values["body"], effort)
    length = ask.number("turns", "Combat Turns", 1, MOST_TURNS, min(every, MOST_TURNS))
    route = asking.route(scene, actor, "athletics", RUNNING)
    rested = actor.exertion != Exertion() and ask.switch("rested", "Has rested since the last run")
    so_far = Exertion() if rested else actor.exertion
    first = _fatigue_test(world, actor, route, so_far.tests + 1)
    ask.forecast(lambda: _forecast(first), about=[actor])
    ask.note(
        f"A fatigue test every {counted(every, 'turn')}, the next after {max(1, every - so_far.turns)}. "
        "It takes 2 successes to avoid a box."
    )
    scene.declare(f"{actor.name} {effort}s")
    lasted = keep_going(scene, route, effort, length, so_far)
    scene.say(
        f"{counted(lasted, 'turn')}, and up to {lasted * metres(world, actor, running=True):,} m.",
        audience=numbers_audience(actor),
    )


def _forecast(pool: Pool) -> Forecast:
    odds = known_odds(pool.settings, rules.fatigue, pool.dice)
    return replace(rolling.forecast(pool), chances={"No box": chance(odds, lambda boxes: not boxes)})


def usual_route(world: World, who: Character) -> Route:
    for route in skills.routes(stats.of(world, who), "athletics", RUNNING):
        return route
    raise IllegalError(f"{who.name} has no route to Athletics on the skill web.")


def _fatigue_test(world: World, who: Character, route: Route, nth: int) -> Pool:
    power = rules.fatigue_power(world.settings, nth)
    pool = Pool(
        world.settings,
        who,
        f"Athletics against {power}L fatigue",
        route,
        (Part("Power", power),),
        topic="fatigue",
    )
    return pool.harder("Wounds", stats.wounds(world, who) * world.settings.wounds_tire)


def keep_going(scene: Scene, route: Route, effort: str, length: int, exertion: Exertion) -> int:
    """Run until the turns are up or the runner collapses, and return how many it was."""
    world, runner, gained, lasted = scene.world, scene.actor, 0, 0
    every = rules.interval(world.settings, stats.of(world, runner).values["body"], effort)
    tests = exertion.tests
    while lasted < length and able(world, runner, Faculty.EXERTION):
        lasted, exertion = lasted + 1, replace(exertion, turns=exertion.turns + 1)
        if exertion.turns >= every:
            exertion = Exertion(exertion.tests + 1)
            pool = rolling.in_use(scene, _fatigue_test(world, runner, route, exertion.tests))
            boxes = rules.fatigue(scene.play(world.settings, athletics=pool.roller()), pool.dice)
            runner, gained = replace(runner, monitor=rules.tire(runner.monitor, boxes)), gained + boxes
    scene.edit(runner).exertion = exertion
    if exertion.tests > tests:
        bills.break_off(scene, runner)
    if gained:
        scene.say(
            f"{runner.name} takes {counted(gained, 'box', 'boxes')} of fatigue.",
            verdict=f"Takes {gained} fatigue",
            tone=Tone.STUN,
            audience=numbers_audience(runner),
        )
        injury.set_monitor(scene, runner, rules.tire(scene.current(runner).monitor, gained))
    return lasted
