"""How someone unplayed fights with weapons, and closes in if none reaches."""

from collections.abc import Sequence
from math import ceil, dist
from operator import attrgetter
from typing import NamedTuple

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import incompetences
from shadowtable.rulesets.sr6.building.tables import REGULAR
from shadowtable.rulesets.sr6.combat import (
    aiming,
    ammunition,
    arms,
    attacks,
    costs,
    grenades,
    manoeuvres,
    rules,
)
from shadowtable.rulesets.sr6.combat.blasts import Standing
from shadowtable.rulesets.sr6.combat.manoeuvres import Gait, Reloading, Stride
from shadowtable.rulesets.sr6.combat.volleys import SEVERAL, Attack, Volley
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.state import ATTACKING, Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Mode, Range, Weapon

BUNCHED = 3  # Metres from the first foe in a blast to the others.


class Promising(NamedTuple):
    weapon: Weapon | None
    worth: int = 0


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    idle = statuses.away(actor.effects) or (actor.machine and actor.machine.orders != ATTACKING)
    return None if idle else with_weapons(world, actor, foes, ground)


def with_weapons(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Make the most promising attack on the first foe, standing up or reloading if need be."""
    foes = [each for each in foes if each.tangible]
    if not foes:
        return None
    own, turn, band = stats.of(world, actor), world.turn(actor), band_to(world, actor, foes[0], ground)
    if not actor.machine and grenades.missiles(own.built) and (throw := _throw(world, actor, foes, ground)):
        return throw
    weapon = best_weapon(own, band).weapon
    if weapon is None:
        return _close_in(world, actor, _metres_to(world, actor, foes[0], ground) or 0)
    if actor.effect("prone") and (weapon.melee or weapon.bow) and _can_step_first(world, actor):
        return manoeuvres.stand_up.by(actor, None)
    last = turn.last if turn else {}
    heaviest, full_auto = _modes(own.built, weapon, stats.loaded(actor, weapon))
    if heaviest is None:
        price = costs.using(actor, "arm", not weapon.quick_reload, weapon.quick_reload)
        reloads = actor.fired.get(weapon.key) and costs.payment(world, actor, *price)
        kind = actor.loads.get(weapon.key, REGULAR)
        kind = kind if ammunition.stock(world, actor, weapon)[kind] else REGULAR
        return manoeuvres.reload.by(actor, Reloading(weapon, kind=kind)) if reloads else None
    reach = Range.CLOSE if weapon.melee else band or arms.usual_range(weapon, last)
    mode, caught = heaviest, foes[:1]
    # Full auto waits until a first burst has found the range.
    if full_auto and last and arms.as_loaded(world, actor, weapon).ranges[reach] + full_auto.attack_rating >= 0:
        area = [each for each in foes if band_to(world, actor, each, ground) is band][: ground.per_blast]
        if world.map:
            sprayed = paying(world, actor, area, 1)
            area = sprayed.holds(world, grenades.exposed(world)) if sprayed else []
        if len(area) > 1:
            mode, caught = full_auto, area
    targets = (
        caught if weapon.melee and world.map else [in_cover(world, actor, each, ground) for each in caught]
    )
    return attacks.attack.by(actor, Attack(Volley([actor], weapon, reach, mode, targets)))


def _throw(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """A grenade is for several foes, and for when its thrower is well clear of it."""
    metres = _metres_to(world, actor, foes[0], ground) or grenades.USUAL_METRES
    near = [Standing(each, BUNCHED * bool(place)) for place, each in enumerate(foes[: ground.per_blast])]
    for missile in grenades.missiles(stats.of(world, actor).built).values() if len(near) > 1 else ():
        blast, launcher = grenades.blast_of(world, missile.pick), missile.launcher
        area = None
        if world.map:
            if not (area := paying(world, actor, foes, blast.radius, fades=True)):
                continue
            metres = max(1, ceil(dist(area.origin, area.aim)))
            near = grenades.standing(world, area, area.holds(world, grenades.exposed(world)))
        loaded = launcher is None or stats.loaded(actor, launcher)
        able_to = (
            grenades.rating_at(world, actor, missile, metres)
            and not grenades.throwing_pool(world, actor, missile).fails
        )
        if blast.row.damage and blast.row.cloud != "gas" and metres > blast.radius and loaded and able_to:
            return grenades.grenade.by(actor, grenades.Throw(missile, metres, near, area=area))
    return None


def in_cover(world: World, actor: Character, foe: Character, ground: Ground) -> Character:
    if world.map:
        return aiming.behind_cover(world, actor, foe)
    return aiming.covered(world, foe, ground.cover or aiming.opening(world, actor, foe).get("cover", ""))


def band_to(world: World, actor: Character, foe: Character, ground: Ground) -> Range | None:
    """None where no range is set, and everyone fights at the one that suits their weapon."""
    metres = _metres_to(world, actor, foe, ground)
    return None if metres is None else rules.band_at(metres)


def _metres_to(world: World, actor: Character, foe: Character, ground: Ground) -> int | None:
    if line := world.map and positions.between(world, actor, foe):
        return max(1, ceil(line.metres))
    start = ground.range or aiming.opening(world, actor, foe).get("range")
    if not start:
        return None
    return rules.MIDDLE[Range(start)] - sum(turn.closed for each in (actor, foe) if (turn := world.turn(each)))


def _close_in(world: World, actor: Character, metres: int) -> Move | None:
    """A Move if that leaves them an attack, and otherwise a Sprint."""
    turn, own = world.turn(actor), stats.of(world, actor)
    if (
        turn is None
        or world.map
        or turn.moved
        or rules.band_at(metres) is Range.CLOSE
        or not able(world, actor, Faculty.MOVEMENT)
    ):
        return None
    steps = costs.payment(world, actor, *costs.using(actor, "leg", 0, 1))
    if actor.effect("prone") and steps:
        return manoeuvres.stand_up.by(actor, None)
    arrives = best_weapon(
        own, rules.band_at(metres - statuses.distance(actor.effects, world.settings.move))
    ).weapon
    sprints = able(world, actor, Faculty.EXERTION) and costs.payment(
        world, actor, *costs.using(actor, "leg", 1, 0)
    )
    if sprints and not (arrives and _can_step_first(world, actor)):
        return manoeuvres.move.by(actor, Stride(Gait.SPRINT, closing=True))
    return manoeuvres.move.by(actor, Stride(Gait.MOVE, closing=True)) if steps else None


def _can_step_first(world: World, actor: Character) -> bool:
    """Whether a Minor Action on their feet leaves enough for an attack."""
    (majors, minors), (_, step) = costs.attack_price(actor), costs.using(actor, "leg", 0, 1)
    return able(world, actor, Faculty.MOVEMENT) and bool(costs.payment(world, actor, majors, minors + step))


@kept
def _modes(own: Stats, weapon: Weapon, loaded: int) -> tuple[Mode | None, Mode | None]:
    """The heaviest against one target, and full auto, as far as the ammunition allows."""
    modes = {
        each.key: each for each in arms.modes(own.settings, weapon) if not weapon.ammo or each.bullets <= loaded
    }
    single = (each for each in modes.values() if each.key not in SEVERAL)
    return max(single, key=attrgetter("damage"), default=None), modes.get("fa")


def worth(dice: int, damage: int) -> int:
    return dice * (damage + dice // 3)


@kept
def best_weapon(own: Stats, band: Range | None) -> Promising:
    """Worked out as if unhurt. Nobody throws their blade away, and with no range set it counts for half."""
    found = []
    for weapon in own.in_hand:
        skill, rank = own.settings.skills[weapon.skill], own.build.skills.get(weapon.skill, 0)
        reaches = band is None or (band in weapon.ranges and (band is Range.CLOSE or not weapon.melee))
        usable = (rank or skill.untrained or own.build.machine) and own.ratings["strength"] >= weapon.strength
        usable = usable and weapon.skill not in incompetences(own.build)
        if reaches and usable and (Range.CLOSE in weapon.ranges or not weapon.melee):
            full = worth(own.ratings[skill.attribute] + (rank or -1), weapon.damage)
            found.append(Promising(weapon, full // 2 if weapon.melee and band is None else full))
    return max(found, key=attrgetter("worth"), default=Promising(None))
