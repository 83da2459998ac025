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
    """Where it lands, and what befalls `first` if they stay put. Damage is for a seat that reads them."""
    world, settings, own = scene.world, scene.world.settings, rolling.forecast(scene, pool)
    if not rolling.has_odds(pool):
        return own
    off = known_odds(settings, rules.caught_in, pool.for_odds, flight, 0j, max(rules.BLAST_BANDS))
    chances: dict[str, Fraction] = {
        "Lands within 1 m of the aim": chance(off, lambda band: band == 0),
        "Within 3 m": chance(off, lambda band: band in (0, 1)),
    }
    if first is None:
        return replace(own, chances=chances)
    aim = pool.for_odds, flight, first.spot, blast.radius
    bands = known_odds(settings, rules.caught_in, *aim)
    chances[f"Catches {first.who.name}"] = chance(bands, lambda band: band is not None)
    if scene.seat.reads(first.who) and (damage := blast.damage(settings)):
        who, kind, sizes = first.who, blast.row.kind, stats.of(world, first.who).sizes
        harms = tuple(stats.meeting(world, who, Harm(each, kind)) for each in damage)
        odds = known_odds(settings, rules.blast, *aim, harms, pools.soak(world, who, kind=kind).for_odds)
        chances[f"{Stake.DROPS} {who.name}"] = chance(
            odds, lambda hit: unconscious(wound(who.monitor, sizes, hit.boxes, kind), sizes)
        )
    return replace(own, chances=chances)
