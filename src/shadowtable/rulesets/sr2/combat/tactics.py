"""How someone fights when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import ammunition, arms, attacks, costs, critters, grenades, manoeuvres
from shadowtable.rulesets.sr2.combat.grenades import GRENADES, Throw
from shadowtable.rulesets.sr2.combat.manoeuvres import Movement
from shadowtable.rulesets.sr2.combat.melee import Blow
from shadowtable.rulesets.sr2.combat.rules import BURST
from shadowtable.rulesets.sr2.combat.shooting import Shot, Volley
from shadowtable.rulesets.sr2.core import situations, skills
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Delivery, Grenade, Mode, Weapon

SPACING = 2
"""The metres between the foe at whom a grenade is aimed and the others whom it catches."""
DISTANCES = (5, 20, 40, 60)
"""The metres between the sides at each range, which are a heavy pistol's. A blow reaches across the first."""


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Attack with the most promising weapon. Against a group, a grenade follows a shot, as it has no recoil."""
    if (actor.effects or actor.persona.jacked_in or actor.build.vehicle) and not able(world, actor):
        return None
    if actor.build.ice or not (foes := [each for each in foes if each.tangible]):
        return None
    if actor.build.critter and (power := critters.tactic(world, actor, foes)):
        return power
    foe, left = foes[0], costs.actions_left(world, actor)
    band, to_go = _range(world, actor, foe, ground)
    line = positions.between(world, actor, foe) if world.map else None
    if (
        left < costs.COMPLEX
        and len(foes) > 1
        and (throw := _throw(world, actor, foes[: ground.per_blast], band))
    ):
        return throw
    weapons = arms.by_promise(stats.of(world, actor))
    for weapon, route in weapons.items():
        if weapon.modes:
            if not arms.loaded(actor, weapon):
                for way in ammunition.reloads(world, actor, weapon)[:1]:
                    if left >= ammunition.takes(world, actor, way):
                        return ammunition.reload.by(actor, way)
            elif (volley := _volley(world, actor, weapon, left)) and (
                across := _across(world, weapon, line) if line else (band, _cover(world, ground))
            ):
                dice, pace = _pool_dice(world, actor, route), _pace(world, actor)
                return attacks.attack.by(actor, Shot(foe.id, volley, route, *across, dice, pace))
        elif not to_go and (blow := _strike(world, actor, Blow(foe.id, weapon, route), left)):
            return blow
    if to_go and not any(_can_shoot(world, actor, weapon) for weapon in weapons):
        return _throw(world, actor, foes[: ground.per_blast], band) or _close_in(world, actor, to_go)
    return None


def aimed(
    world: World, actor: Character, holder: Character, gun: Weapon, route: Route, foe: Character, ground: Ground
) -> Shot | None:
    """With a gun that someone or something else holds."""
    if not (volley := _volley(world, actor, gun, costs.actions_left(world, actor))):
        return None
    volley = volley._replace(rounds=min(arms.loaded(holder, gun), max(1, volley.rounds)))
    line = positions.between(world, holder, foe)
    across = (
        _across(world, gun, line) if line else (_range(world, actor, foe, ground)[0], _cover(world, ground))
    )
    return Shot(foe.id, volley, route, *across, _pool_dice(world, actor, route)) if across else None


def _across(world: World, gun: Weapon, line: Sightline) -> tuple[str, str] | None:
    """The range and the cover on a map, if the gun carries so far."""
    if not line.clear or line.metres > max(gun.ranges, default=0):
        return None
    band = next(key for key, end in zip(world.settings.ranges, gun.ranges, strict=False) if line.metres <= end)
    return band, situations.cover_on(world.settings, line)


@kept
def liked_ranges(own: Stats) -> tuple[float, float]:
    """The medium range of the weapon that promises most, and the longest range of any."""
    ends = [each.ranges if each.modes and each.ranges else (0,) for each in arms.by_promise(own)] or [(0,)]
    return ends[0][:2][-1], max(each[-1] for each in ends)


def _can_shoot(world: World, actor: Character, weapon: Weapon) -> bool:
    return bool(weapon.modes and (arms.loaded(actor, weapon) or ammunition.reloads(world, actor, weapon)))


def _range(world: World, actor: Character, foe: Character, ground: Ground) -> tuple[str, int]:
    """What is left of the range between the two, and the metres to go before a blow would reach."""
    ranges = world.settings.ranges
    if world.map:
        return next(iter(ranges)), not positions.in_reach(world, actor, foe)
    if ground.range not in ranges:
        return next(iter(ranges)), 0
    ends = dict(zip(ranges, DISTANCES, strict=False))
    apart = ends[ground.range] - sum(turn.closed for turn in map(world.turn, (actor, foe)) if turn)
    return next(key for key, end in ends.items() if apart <= end), max(0, apart - DISTANCES[0])


def _cover(world: World, ground: Ground) -> str:
    covers = world.settings.situations_of["cover"]
    return ground.cover if ground.cover in covers else next(iter(covers))


def _pace(world: World, actor: Character) -> list[Part]:
    return [situations.pace(world.settings, pace)] if (pace := world.phase(actor).pace) else []


def _pool_dice(world: World, actor: Character, route: Route) -> int:
    """Half the Combat Pool is kept for defence."""
    whole = stats.of(world, actor).values["combat_pool"]
    return max(0, min(whole - whole // 2 - world.phase(actor).pool, route.rating.effective))


def _volley(world: World, actor: Character, gun: Weapon, left: int) -> Volley | None:
    phase = world.phase(actor)
    # A burst is worth it while compensation soaks up most of its recoil.
    steady = phase.recoil + BURST - gun.compensation <= 1
    mode = Mode.BURST if steady and Mode.BURST in gun.modes else gun.modes[0]
    if (mode is Mode.FULL and left < costs.COMPLEX) or (mode is Mode.SINGLE and gun.key in phase.shots):
        return None
    return Volley(gun, mode, min(BURST, arms.loaded(actor, gun)) if mode in (Mode.BURST, Mode.FULL) else 1)


def _strike(world: World, actor: Character, blow: Blow, left: int) -> Move | None:
    if actor.effect(PRONE):
        return attacks.stand.by(actor, None)
    if left < costs.COMPLEX or not able(world, actor, Faculty.EXERTION):
        return None
    return attacks.attack.by(
        actor, blow._replace(pool=_pool_dice(world, actor, blow.route), circumstances=_pace(world, actor))
    )


def _throw(world: World, actor: Character, foes: Sequence[Character], band: str) -> Move | None:
    if not (usual := _usual_throw(stats.of(world, actor))):
        return None
    if world.map:
        area = paying(world, actor, foes, grenades.radius(usual[0]), fades=True)
        line, bands = (
            area and positions.to_point(world, actor, area.aim),
            grenades.bands(stats.of(world, actor), usual[1]),
        )
        if not (line and line.clear and line.metres <= max(each.far for each in bands.values())):
            return None
        band = situations.band_at(bands, line.metres)
        return grenades.grenade.by(actor, Throw(*usual, band, {}, circumstances=_pace(world, actor), area=area))
    caught = {foe.id: SPACING for foe in foes} | {foes[0].id: 0}
    return grenades.grenade.by(actor, Throw(*usual, band, caught, circumstances=_pace(world, actor)))


@kept
def _usual_throw(own: Stats) -> tuple[Grenade, Delivery, Route] | None:
    """Only someone with Throwing Weapons uses grenades."""
    throws = (
        (row, way, route)
        for row in grenades.usable(own)
        for way in arms.deliveries(own, row)
        if not row.smoke
        for route in skills.routes(own, way.skill, GRENADES)
    )
    return next(throws, None) if skills.general(own, "throwing") else None


def _close_in(world: World, actor: Character, to_go: int) -> Move | None:
    """Walk if that gets them there, and otherwise run when they may."""
    if actor.effect(PRONE):
        return attacks.stand.by(actor, None)
    turn = world.turn(actor)
    if turn is None or turn.phase.pace or world.map:
        return None
    runs = to_go > fatigue.metres(world, actor, running=False) and not turn.ran and can_run(world, actor)
    return set_off(world, actor, runs=runs)


def set_off(world: World, actor: Character, *, runs: bool) -> Move | None:
    for pace in manoeuvres.paces(world.settings):
        if pace.running == runs:
            return manoeuvres.move.by(actor, Movement(pace, "run", closing=True))
    return None


def can_run(world: World, actor: Character) -> bool:
    """A run that tires takes a route to Athletics."""
    athletics = skills.routes(stats.of(world, actor), "athletics", fatigue.RUNNING)
    return able(world, actor, Faculty.EXERTION) and (bool(athletics) or not world.settings.extended_running)
