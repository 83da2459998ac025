"""The tests of an attack, and their odds."""

from collections.abc import Callable

from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.engine.rules.odds import Odds, chance
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.combat.rules import Hit
from shadowtable.rulesets.sr2.core import rolling, situations
from shadowtable.rulesets.sr2.core.pools import Pool, pool_for
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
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


def plain_shot(world: World, who: Character, weapon: Weapon, route: Route, band: str, within: int = 0) -> Pool:
    """Before anything that the moment adds: the skill, the range, wounds, effects and the best sight."""
    own = stats.of(world, who)
    target, metres, sight = _down_the_barrel(own, weapon, band, within)
    return pool_for(
        world, who, weapon.name, route, target, "ranged", topic="ranged", metres=metres, sight=sight
    )


@kept
def _down_the_barrel(own: Stats, weapon: Weapon, key: str, within: int) -> tuple[Part, int, list[Part]]:
    band = situations.bands(own.settings, weapon.ranges)[key]
    helps = own.sight(within or band.far)
    if shift := max((row.range_shift for row in arms.accessories(own, weapon, "range_shift")), default=0):
        bands = list(situations.bands(own.settings, weapon.ranges).values())
        nearer = bands[max(0, bands.index(band) - shift)]
        helps = [*helps, Part("Scope", nearer.target.amount - band.target.amount)]
    if (short := weapon.strength - own.values["strength"]) > 0:
        helps = [*helps, Part("Too weak for it", short)]
    return band.target, within or band.far, helps


def other_targets(settings: Settings, phase: Phase, target: Character) -> list[Part]:
    others = len({*phase.targets} - {target.id})
    return [situations.part(settings, "extra-target", others)] if others else []
