"""Weapons striking a vehicle."""

from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import NO_DAMAGE
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.rulesets.sr2.combat.rules import Hit, at_a_vehicle
from shadowtable.rulesets.sr2.core import crew, pools, reserves
from shadowtable.rulesets.sr2.core.crew import CONTROL_POOL
from shadowtable.rulesets.sr2.core.dice import Exploding
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code, Hull
from shadowtable.rulesets.sr2.state import Character, Scene, World

SERIOUS = 3


def spare_control(world: World, vehicle: Character) -> int:
    driver = crew.driver(world, vehicle)
    return crew.control_left(world, driver) if driver else 0


def bulk(hull: Hull) -> Explained:
    return Explained("Dice", (Part("Body", hull.body),)).plus("Half of Armor", hull.armor // 2)


def odds(world: World, attack: Exploding, vehicle: Character, code: Code, single: Code) -> Odds[Hit]:
    """Its driver spends all the Control Pool that is left."""
    hull, control = crew.hull(world, vehicle), spare_control(world, vehicle)
    return known_odds(world.settings, at_a_vehicle, attack, hull.feels(code, single), hull, control)


def strike(
    scene: Scene, vehicle: Character, code: Code, single: Code, successes: int, *, anti_vehicle: bool = False
) -> None:
    """`single` is the weapon's code before autofire."""
    world, hull = scene.world, crew.hull(scene.world, vehicle)
    if not (felt := hull.feels(code, single, anti_vehicle=anti_vehicle)):
        scene.say(f"It does nothing to {vehicle.name}.", vehicle, verdict=NO_DAMAGE)
        return
    driver, most = crew.driver(world, vehicle), spare_control(world, vehicle)
    pool = reserves.offer(scene, driver, CONTROL_POOL, f"resist {felt}", most) if driver else 0

    def roller(_readings: object) -> Roller:
        target = Explained("Target number", (Part("Power", felt.power), Part("Body", -hull.body)))
        dice = bulk(hull).plus(CONTROL_POOL, pool)
        return pools.roller(vehicle, f"Body against {felt}", dice, target.plus("Armor", -hull.armor), "damage")

    level = health.resist_as_vehicle(scene.play(world.settings, body=roller), felt, successes, hull, pool)
    injury.suffer(scene, vehicle, felt, level)
    after_a_hit(scene, vehicle, level)


def after_a_hit(scene: Scene, vehicle: Character, level: int) -> None:
    if level >= SERIOUS and vehicle.terrain:
        scene.schedule("crash-due", vehicle)
