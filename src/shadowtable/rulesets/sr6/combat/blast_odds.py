"""The chances that a grenade's form shows."""

from dataclasses import replace
from fractions import Fraction

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import rules
from shadowtable.rulesets.sr6.combat.blasts import Blast, Standing
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health.rules import Harm, unconscious, wound
from shadowtable.rulesets.sr6.state import Scene


def forecast(scene: Scene, pool: Pool, flight: rules.Flight, blast: Blast, first: Standing | None) -> Forecast:
    """For the first who is near the spot, if they stay put. Only a seat that reads them learns of damage."""
    world, settings, own = scene.world, scene.world.settings, rolling.forecast(scene, pool)
    if not rolling.has_odds(pool):
        return own
    aim = pool.for_odds, flight, first.spot if first else 0j, blast.radius
    bands = known_odds(settings, rules.caught_in, *aim)
    chances: dict[str, Fraction] = {
        "Within 1 m": chance(bands, lambda band: band == 0),
        "Within 3 m": chance(bands, lambda band: band in (0, 1)),
        "In the blast": chance(bands, lambda band: band is not None),
    }
    if first and scene.seat.reads(first.who) and (damage := blast.damage(settings)):
        who, kind, sizes = first.who, blast.row.kind, stats.of(world, first.who).sizes
        harms = tuple(stats.meeting(world, who, Harm(each, kind)) for each in damage)
        odds = known_odds(settings, rules.blast, *aim, harms, pools.soak(world, who, kind=kind).for_odds)
        chances[Stake.DROPS] = chance(
            odds, lambda hit: unconscious(wound(who.monitor, sizes, hit.boxes, kind), sizes)
        )
    return replace(own, chances=chances)
