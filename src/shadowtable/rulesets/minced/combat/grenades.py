"""Grenades, rockets and other weapons that strike an area."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.seats import in_sight
from shadowtable.engine.model.world import Ground, Values
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, attacks, blasts, costs, distance
from shadowtable.rulesets.minced.combat.blasts import Blast
from shadowtable.rulesets.minced.core import quirks, rolling
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Weapon

action = Actions()


class Throw(NamedTuple):
    weapon: Weapon
    blast: Blast
    remorse: bool = False  # A pacifist's, when it is not self-defence.
    picked: Values = distance.NOTHING_PICKED


def area_weapons(world: World, character: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, character) if each.blast]


def ask_throw(scene: Scene) -> Throw:
    world, actor = scene.world, scene.actor
    weapon = attacks.ask_weapon(scene, "weapon", "Weapon", area_weapons(world, actor), None)
    catch = blasts.ask_caught(scene, weapon.blast)
    apart = distance.ask(scene, weapon, blasts.likeliest(scene), stats.value(world, actor, "scope"), catch.line)
    cover = blasts.ask_cover(scene, catch, distance.name_of(weapon, apart))
    pool = rolling.ask_modifiers(
        scene, distance.at(arms.weapon_pool(world, actor, weapon), weapon, apart.metres)
    )
    rolling.show(scene, pool)
    blast = Blast(pool, attacks.source_of(world, actor, weapon, None), catch.caught, cover, area=catch.area)
    return Throw(weapon, blast, quirks.ask_violence(scene), apart.picked)


def plain_throw(world: World, actor: Character, catch: blasts.Catch, weapon: Weapon, ground: Ground) -> Throw:
    pool = distance.at(
        arms.weapon_pool(world, actor, weapon), weapon, distance.gap(world, ground, actor, catch.caught[0])
    )
    source = attacks.source_of(world, actor, weapon, None)
    return Throw(
        weapon, Blast(rolling.as_usual(world, pool), source, catch.caught, ground.cover, area=catch.area)
    )


@action.ordered(
    "grenade", "Grenade or blast", ask=ask_throw, group="Fight", offered=area_weapons, topic="areas"
)
def grenade(scene: Scene, throw: Throw) -> None:
    actor = scene.actor
    scene.declare(
        f"{actor.name} lets fly ({throw.weapon.name})",
        costs.simple,
        attacks.fires(actor, throw.weapon, None),
        attacks.remember(throw.picked),
        felt=bool(in_sight(throw.blast.caught)),
    )
    throw.blast.land(scene)
    if throw.remorse:
        quirks.regret_violence(scene, actor)
