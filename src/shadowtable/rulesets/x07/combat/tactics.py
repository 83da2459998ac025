"""How someone fights with weapons when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.engine.system.parts import Style
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming, ammunition, arms, attacks, costs, distance, grenades
from shadowtable.rulesets.x07.combat.attacks import Shot
from shadowtable.rulesets.x07.combat.grenades import Caught, Throw
from shadowtable.rulesets.x07.core import crew, pools
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.state import Character, Turn, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Weapon

BYSTANDER_METRES = 3  # From a grenade that is aimed at someone else.


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Open with a grenade, if there is one. Then attack the first foe with the most promising weapon."""
    turn = world.turn(actor)
    if turn is None or turn.kind not in ("", attacks.ATTACKING):
        return None
    if (
        world.fight
        and (world.fight.round == 1 or world.map)
        and not turn.used
        and (throw := _throw(world, actor, foes, ground))
    ):
        return grenades.grenade.by(actor, throw)
    foe = next(filter(_worth_attacking, foes), None)
    if (
        foe is None
        or (weapon := _best_weapon(world, actor, turn, foe, distance.between(world, actor, foe, ground)))
        is None
    ):
        return None
    if ammunition.rounds_left(world, actor, weapon) == 0:
        return ammunition.reload.by(actor, weapon)
    situations = distance.situations(world, actor, weapon, foe, ground) if weapon.ranged else []
    if weapon.ranged and foe.kind is Kind.VEHICLE:
        situations = [*(each for each in situations if each.category != "size"), aiming.size_of(world, foe)]
    return attacks.attack.by(actor, Shot(aiming.as_met(foe), weapon, situations))


def _throw(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Throw | None:
    for weapon in grenades.area_weapons(world, actor):
        if not ammunition.can_launch(world, actor, weapon):
            continue
        if world.map:
            return _throw_on_the_map(world, crew.body(world, actor), weapon, foes)
        near = list(filter(_worth_attacking, foes))[: ground.per_blast]
        if len(near) > 1 and distance.carries(world, weapon, distance.metres(world, ground)):
            caught = [Caught(near[0], 0), *(Caught(each, BYSTANDER_METRES) for each in near[1:])]
            return Throw(weapon, caught, distance.situations(world, actor, weapon, near[0], ground))
    return None


def _throw_on_the_map(world: World, body: Character, weapon: Weapon, foes: Sequence[Character]) -> Throw | None:
    area = paying(
        world,
        body,
        [each for each in foes if _worth_attacking(each)],
        grenades.radius(world, weapon),
        fades=True,
    )
    line = area and positions.to_point(world, body, area.aim)
    if not (line and line.clear and line.metres <= aiming.longest(world, weapon) / 2):
        return None
    return Throw(weapon, (), list(aiming.on_the_map(world, weapon, line).values()), area=area)


def liked_range(weapon: Weapon) -> int:
    return weapon.short_range * attacks.BURST_REACH if weapon.ranged else 0


def style(world: World, actor: Character) -> Style:
    """At the range of their most promising weapon."""
    body, weapons = crew.body(world, actor), attacks.single_target_weapons(world, actor)
    promise = _promises(stats.of(world, body))
    best = max(weapons, key=lambda weapon: promise[weapon.key], default=None)
    longest = max((aiming.longest(world, each) for each in weapons if each.ranged), default=0)
    return Style(body, liked_range(best) if best else 0, longest)


def _worth_attacking(foe: Character) -> bool:
    return foe.kind.living or (aiming.tangible(foe) and foe.kind is not Kind.STRUCTURE)


def _best_weapon(world: World, actor: Character, turn: Turn, foe: Character, apart: float) -> Weapon | None:
    usable = [
        each
        for each in attacks.single_target_weapons(world, actor)
        if not 0 < each.uses <= turn.uses.get(each.key, 0)
    ]
    if turn.uses and not costs.has_secondary(world, actor):
        usable = [each for each in usable if ammunition.rounds_left(world, actor, each) != 0]
    if apart:
        shooting = [each for each in usable if distance.carries(world, each, apart)]
        usable = usable if distance.in_touch(world, actor, foe, apart, busy=bool(shooting)) else shooting
    if actor.effect(HELD):
        usable = [each for each in usable if each.ranged]
    promise = _promises(stats.of(world, crew.body(world, actor)))
    return max(usable, key=lambda weapon: promise[weapon.key], default=None)


@kept
def _promises(stats: Stats) -> dict[str, int]:
    """A rough measure of the damage to expect, by weapon."""

    def promise(weapon: Weapon) -> int:
        dice = pools.skill_dice(stats, weapon.test) + weapon.accuracy
        damage = weapon.damage + weapon.adds_strength * stats.values["str"] + weapon.ignores_armor // 3
        return dice * (damage + (0 if weapon.fixed else dice // 3))

    return {weapon.key: promise(weapon) for weapon in arms.to_hand(stats)}
