"""Sending a grenade on its way."""

from cmath import rect, tau
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from shadowtable.dice.sums import total
from shadowtable.engine.actions import area_forms, map_forms, supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.positions import in_sight
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import ground_between
from shadowtable.engine.rules.odds import Odds, chance
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, blasts, costs
from shadowtable.rulesets.sr2.core import asking, rolling, situations
from shadowtable.rulesets.sr2.core.pools import Extras, Pool, pool_for
from shadowtable.rulesets.sr2.core.situations import Band
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, Smoke, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Delivery, Grenade

GRENADES = ("Grenades", "Missiles")
SMOKE_LASTS = 10 * COMBAT_TURN
NEAR_THE_AIM = 3

action = Actions()


@kept
def usable(own: Stats) -> list[Grenade]:
    """A rocket is nothing without its launcher."""
    return [row for row in map(own.settings.row, own.build.picked("grenades")) if arms.deliveries(own, row)]


def has_grenades(world: World, actor: Character) -> bool:
    return bool(usable(stats.of(world, actor)))


class Throw(NamedTuple):
    grenade: Grenade
    delivery: Delivery
    route: Route
    range: str
    caught: Mapping[str, int]  # Each one's metres from the aim.
    pool: int = 0  # Combat Pool dice.
    circumstances: Sequence[Part] = ()
    extras: Extras = Extras()
    area: Area | None = None  # On a map, it says who is caught.


def radius(row: Grenade) -> float:
    """As far as any Power is left."""
    return 0 if row.smoke else -(-row.power // max(1, row.falloff)) - 0.5


def ask_throw(scene: Scene) -> Throw:
    ask, world, actor = scene.ask, scene.world, scene.actor
    own = stats.of(world, actor)
    row = ask.row("grenade", "Grenade", usable(own))
    delivery = ask.row("delivery", "Delivery", arms.deliveries(own, row))
    area, line = area_forms.ask_aim(scene, actor, _likely_targets(scene)) or (None, None)
    band, caught = asking.band(scene, bands(own, delivery), _usual_range(scene), line), {}
    if area and line:
        map_forms.tell(scene, line, world.settings.ranges[band].lower())
        area = area_forms.ask_spread(scene, area, radius(row), blasts.exposed(world))
    elif not row.smoke:
        caught = {who.id: metres for who, metres in blasts.ask_caught(scene, "from the aim")}
    route = asking.route(scene, actor, delivery.skill, GRENADES)
    dice = asking.combat_pool(scene, route)
    with ask.folded(asking.MORE):
        circumstances = [asking.pace(scene, actor), asking.visibility(scene, actor)]
    throw = Throw(
        row, delivery, route, band, caught, dice, circumstances, asking.extras(scene, actor, route), area
    )
    pool = _pool(world, actor, throw)
    ask.forecast(lambda: _forecast(pool, delivery), about=[actor])
    return throw


def _forecast(pool: Pool, delivery: Delivery) -> Forecast:
    own, throws = rolling.forecast(pool), Odds(pool.dice.weights())
    drifts = Odds(total(delivery.scatter_dice).weights())

    def within(metres: int) -> Fraction:
        def made_up(drift: int) -> Fraction:
            return chance(throws, lambda thrown: drift - delivery.per_success * thrown.successes <= metres)

        return sum((share * made_up(drift) for drift, share in drifts.items()), Fraction())

    lands = {"Lands as aimed": within(0), f"Within {NEAR_THE_AIM} m": within(NEAR_THE_AIM)}
    return replace(own, chances={**lands, "Fumbles": own.chances["Fumbles"]})


@action.ordered("grenade", "Grenade", ask=ask_throw, group="Fight", offered=has_grenades, topic="grenades")
def grenade(scene: Scene, throw: Throw) -> None:
    actor, row, delivery = scene.actor, throw.grenade, throw.delivery
    area, caught = throw.area, [(scene.character(key), metres) for key, metres in throw.caught.items()]
    pool = _pool(scene.world, actor, throw)
    scene.declare(
        f"{actor.name} lets fly: {row.name}",
        costs.takes(costs.SIMPLE),
        rolling.spending(pool),
        supplies.using_up("grenades", row.key),
        felt=bool(area) or blasts.is_felt(caught),
    )
    thrown = rolling.roll(scene, pool).successes
    play = scene.play(
        scene.world.settings, scatter=lambda _: Roller(actor, "Scatter", unasked=True, topic="grenades")
    )
    drift = play.roll("scatter", total(delivery.scatter_dice))
    scatter = max(0, drift - delivery.per_success * thrown)
    scene.say(f"It lands {scatter} m off." if scatter else "It lands on the spot.")
    if row.smoke and actor.npc and area and not in_sight(scene.world, area.aim):
        unseen = "Its smoke is out of the party's sight, and veils no attack unless you change the Visibility."
        scene.say(unseen, audience=GM_ONLY, verdict="Smoke", tone=Tone.EFFECT)
        return
    if row.smoke:
        scene.edit_world().smoke = Smoke(row.smoke, scene.now.clock + SMOKE_LASTS)
        scene.say("Smoke hangs for ten Combat Turns.", verdict="Smoke", tone=Tone.EFFECT)
        return
    code = Code(row.power, row.level.step, row.stun)
    if area:
        area = _scattered(scene, area, scatter) if scatter else area
        caught, scatter = blasts.caught_in(scene, area), 0
    blasts.explode(scene, code, row.falloff, caught, thrown, scatter, anti_vehicle=row.anti_vehicle, area=area)


def smoke(world: World) -> dict[str, str]:
    """Its key is its own, so that a scene can tell its smoke from what hung there before."""
    hanging = world.hanging_smoke
    return {f"smoke-{hanging.ends}": "Smoke"} if hanging else {}


def clear_smoke(scene: Scene) -> None:
    scene.edit_world().smoke = None


def _scattered(scene: Scene, area: Area, metres: int) -> Area:
    """A die gives the direction: on a 1 it flies on, and each pip more is a sixth of a turn to the right."""
    pips = scene.roll(Roller(scene.actor, "Direction", unasked=True, topic="grenades"), total(1))
    return area_forms.scatter(scene, area, rect(metres, (pips - 1) * tau / 6))


def _likely_targets(scene: Scene) -> list[Character]:
    return likeliest_first(scene, (each for each in scene.others() if each.exposed))


@kept
def bands(own: Stats, delivery: Delivery) -> dict[str, Band]:
    arm = own.values["strength"] if delivery.times_strength else 1
    return situations.bands(own.settings, tuple(end * arm for end in delivery.ranges))


def _usual_range(scene: Scene) -> str | None:
    """The range that the encounter keeps with the first foe in sight, unless they have shot at another."""
    foes = (each for each in scene.others() if scene.seat.sees(each) and not stats.is_out(each))
    agreed = next(filter(None, (ground_between(scene.actor, foe).get("range") for foe in foes)), None)
    turn = scene.world.turn(scene.actor)
    return turn.last.get("range", agreed) if agreed and turn else agreed


def _pool(world: World, actor: Character, throw: Throw) -> Pool:
    band = bands(stats.of(world, actor), throw.delivery)[throw.range]
    pool = pool_for(world, actor, throw.grenade.name, throw.route, band.target, "ranged", topic="grenades")
    return pool.plus("Guidance", throw.grenade.guidance).as_ordered(
        throw.pool, throw.circumstances, throw.extras
    )
