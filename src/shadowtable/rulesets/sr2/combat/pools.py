"""The tests of an attack, and their odds."""

from collections.abc import Callable

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import Odds, chance
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core import rolling, situations
from shadowtable.rulesets.sr2.core.pools import Pool, pool_for
from shadowtable.rulesets.sr2.core.situations import Band
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Weapon

MELEE = Part("Melee", 4)


def plain_blow(world: World, who: Character, title: str, route: Route) -> Pool:
    return pool_for(world, who, title, route, MELEE, "melee", topic="melee")


def show_attack(scene: Scene, pool: Pool, target: Character, code: Code, odds: Callable[[], Odds[Hit]]) -> None:
    """With the odds against the target's whole defence, for a seat that may read it."""

    def against_the_target() -> Forecast:
        own = replace(rolling.forecast(pool), summary=f"{pool.summary} · {code}")
        if not scene.seat.reads(target):
            return own
        outcomes, left = odds(), health.boxes_left(target.monitor, stun=code.stun)
        chances = {
            Stake.HITS: chance(outcomes, lambda hit: hit.lands),
            "Wounds": chance(outcomes, lambda hit: hit.boxes),
            Stake.DROPS: chance(outcomes, lambda hit: hit.boxes >= left),
            "Fumbles": own.chances["Fumbles"],
        }
        return replace(own, chances=chances, outcomes=outcomes)

    scene.ask.forecast(against_the_target, about=[pool.who])


def plain_shot(world: World, who: Character, weapon: Weapon, route: Route, band: Band) -> Pool:
    """Before anything that the moment adds: the skill, the range, wounds, effects and the best sight."""
    pool = pool_for(world, who, weapon.name, route, band.target, "ranged", topic="ranged")
    return pool._replace(metres=band.far).under(stats.of(world, who).sight(band.far))


def other_targets(world: World, actor: Character, target: Character) -> Part:
    return situations.part(world.settings, "extra-target", len(set(world.phase(actor).targets) - {target.id}))
