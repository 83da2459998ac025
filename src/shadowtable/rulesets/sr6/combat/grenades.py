"""Throwing and launching explosives, and setting off charges."""

from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

from shadowtable.engine.actions import area_forms, map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.stats import kept
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.building.tables import Delivery
from shadowtable.rulesets.sr6.combat import aiming, ammunition, arms, blast_odds, blasts, costs, rules
from shadowtable.rulesets.sr6.combat.blasts import Blast, Standing
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.combat.outfit import UNARMED
from shadowtable.rulesets.sr6.combat.pools import strength_behind, weapon_pool
from shadowtable.rulesets.sr6.core import crew, edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Modifiers, Spend
from shadowtable.rulesets.sr6.health import doses
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.state import ATTACKING, Character, Scene, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Range, Weapon
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SIGHT

ARMING_METRES, USUAL_METRES, FARTHEST_ASIDE = 5, rules.MIDDLE[Range.NEAR], 100
CAP = "detonator-cap"

action = Actions()


class Missile(NamedTuple):
    """An explosive, and what it is fired from."""

    pick: Pick
    launcher: Weapon | None = None
    mount: Character | None = None  # The machine that the launcher is on.

    @property
    def key(self) -> str:
        return f"{self.pick.key}:{self.pick.level}:{self.launcher.key}" if self.launcher else self.pick.key


class Throw(NamedTuple):
    missile: Missile
    metres: int
    near: list[Standing]
    toxin: Pick | None = None
    modifiers: Modifiers = Modifiers()
    spend: Spend = rolling.NO_EDGE
    area: Area | None = None  # On a map, where `near` is only those whom it threatens as it is aimed.


@kept
def missiles(own: Stats) -> dict[str, Missile]:
    found = []
    for pick in own.build.picked("explosives"):
        delivery = own.settings.row(pick).delivery
        found += [Missile(pick)] * (delivery is Delivery.HAND and not own.build.machine)
        found += [Missile(pick, each) for each in own.weapons if each.launches == delivery]
    return {each.key: each for each in found}


def mounted(world: World, machine: Character) -> dict[str, Missile]:
    """A machine fires its keeper's rounds."""
    found = (
        Missile(pick, each, machine)
        for each in stats.of(world, machine).weapons
        if each.launches
        for pick in ammunition.supplier(world, machine).build.picked("explosives")
        if each.launches == world.settings.row(pick).delivery
    )
    return {each.key: each for each in found}


def at_hand(world: World, who: Character) -> dict[str, Missile]:
    if who.machine:
        return {} if stats.driver(world, who) else mounted(world, who)
    return missiles(stats.of(world, who).built)


def blast_of(world: World, pick: Pick, toxin: Pick | None = None) -> Blast:
    return Blast(world.settings.row(pick), pick.level, toxin, pick)


def label(world: World, missile: Missile) -> str:
    name: str = world.settings.row(missile.pick).name
    return f"{name}, from the {missile.launcher.name}" if missile.launcher else name


def rating_at(world: World, who: Character, missile: Missile, metres: int) -> int:
    """0 is out of reach."""
    band = rules.band_at(metres)
    if launcher := missile.launcher:
        reaches = band in launcher.ranges and metres >= ARMING_METRES
        return launcher.ranges[band] + world.settings.row(missile.pick).attack_rating if reaches else 0
    fists = next(each for each in stats.of(world, who).weapons if each.key == UNARMED)
    unarmed = fists.ranges.get(Range.CLOSE, 0) + strength_behind(world, who, fists)
    return max(0, unarmed + rules.THROWN_RATING[band]) if band in rules.THROWN_RATING else 0


def throwing_pool(world: World, who: Character, missile: Missile, metres: int = USUAL_METRES) -> Pool:
    band = rules.band_at(metres)
    if missile.launcher is None:
        pool = pools.skill(world, who, "athletics", (ATTACK, SIGHT, band.circumstance), field="Throwing")
        return pool.plus("Speed", -crew.intervals(world, who))
    guidance = missile.pick.level * world.settings.row(missile.pick).guided
    return weapon_pool(world, missile.mount or who, missile.launcher, band, (SIGHT,)).plus("Guidance", guidance)


def exposed(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.tangible and not each.dead]


def standing(world: World, area: Area, those: Iterable[Character]) -> list[Standing]:
    assert world.map
    return [Standing(who, area.offset_of(world.map.places[who.id])) for who in those]


def _land(scene: Scene, blast: Blast, area: Area, flown: complex, reacted: list[Standing]) -> None:
    """A wall stops its scatter, and shields. Whoever has got farther away is reckoned from there."""
    world, landed = scene.world, area_forms.scatter(scene, area, flown)
    assert world.map and world.layout
    _say_where(scene, landing := area.offset_of(landed.aim))
    inside = [who for who, _line in area_forms.caught(scene, landed, exposed(world))]
    stood = {each.who.id: each for each in standing(world, area, inside)}
    for each in reacted:
        key, there = each.who.id, area.point_at(each.spot).rounded()
        if there == world.map.places[key].rounded():
            stood |= {key: each} if key in stood else {}
        elif world.layout.sees(landed.aim, there, world.map.opened):
            stood[key] = each
        elif stood.pop(key, None):
            scene.say(f"{each.who.name} has got behind a wall.", each.who, verdict="Clear of it")
    blasts.burst(scene, blast, landing, list(stood.values()), landed)


def _say_where(scene: Scene, landing: complex) -> None:
    scene.say(f"It lands {_where(landing)}.", verdict=f"{abs(landing):.0f} m off" if landing else "On the spot")


def _ask_near(scene: Scene) -> list[Standing]:
    ask, actor = scene.ask, scene.actor
    among = aiming.targets(scene)
    foes = [
        each for each in among if each.opposes(actor) and not (each.hidden or stats.is_out(scene.world, each))
    ]
    near = []
    for who in ask.characters("near", "Near that spot", among, foes[:1], required=False):
        label = f"{who.name}: metres beyond it (below 0, short of it)"
        beyond = ask.number(f"beyond_{who.id}", label, -FARTHEST_ASIDE, FARTHEST_ASIDE)
        with ask.folded(rolling.MORE):
            label = f"{who.name}: metres to its right (below 0, to its left)"
            aside = ask.number(f"aside_{who.id}", label, -FARTHEST_ASIDE, FARTHEST_ASIDE)
        near.append(Standing(who, complex(beyond, aside)))
    return near


def _ask_gas(scene: Scene, pick: Pick) -> Pick | None:
    world = scene.world
    if world.settings.row(pick).cloud != "gas":
        return None
    gases = {
        key: each for key, each in doses.toxins(world, scene.actor).items() if world.settings.row(each).inhaled
    }
    if not gases:
        raise IllegalError("It is empty: it takes a dose of a gas, such as tear gas.")
    return gases[
        scene.ask.one("gas", "Filled with", {key: world.settings.row(each).name for key, each in gases.items()})
    ]


def ask_throw(scene: Scene, owned: Mapping[str, Missile] | None = None) -> Throw:
    ask, world, actor = scene.ask, scene.world, scene.actor
    owned = owned or at_hand(world, actor)
    missile = owned[ask.one("what", "What", {key: label(world, each) for key, each in owned.items()})]
    ask.verb = "Launch" if missile.launcher else "Throw"
    toxin, blast = _ask_gas(scene, missile.pick), blast_of(world, missile.pick)
    if aimed := area_forms.ask_aim(scene, missile.mount or actor, aiming.targets(scene)):
        metres = max(1, ceil(aimed[1].metres))
        if scene.seat.gm:
            with ask.folded(map_forms.OVERRULE):
                metres = ask.number("metres", "Metres to the spot, if not as on the map", 0, 5000) or metres
        map_forms.tell(scene, aimed[1], rules.band_at(metres))
        area = area_forms.ask_spread(scene, aimed[0], blast.radius, exposed(world))
        inside = [who for who, _line in area_forms.caught(scene, area, aiming.targets(scene))]
        order = Throw(missile, metres, standing(world, area, inside), toxin, area=area)
    else:
        metres = ask.number("metres", "Metres to the spot that you aim at", 1, 5000, USUAL_METRES)
        order = Throw(missile, metres, _ask_near(scene), toxin)
    with ask.folded(rolling.MORE):
        order = order._replace(modifiers=rolling.ask_modifiers(scene))
    blow = _blow(scene, order)
    with ask.folded("Edge"):
        order = order._replace(spend=blow.ask_edge(scene, rolling.ADD_EDGE))
    pool = order.spend.on(scene, blow.attack)
    first = min(order.near, key=lambda each: (not actor.opposes(each.who), abs(each.spot)), default=None)
    ask.forecast(
        lambda: blast_odds.forecast(scene, pool, _flight(world, actor, order), blast, first), about=[actor]
    )
    ask.note(f"{blast.line(world.settings)}. Hits shorten the scatter, and add no damage.")
    if metres <= blast.radius and not order.area:  # A map names all who are in it.
        ask.warn(f"{actor.name} is within its radius too.")
    return order


def _flight(world: World, who: Character, order: Throw) -> rules.Flight:
    _pick, launcher, mount = order.missile
    timed = launcher and any(part.airburst for part in arms.parts(world, mount or who, launcher))
    shifts = rules.LAUNCHED_SHIFT if launcher else rules.THROWN_SHIFT
    return rules.Flight(shifts[list(Range).index(rules.band_at(order.metres))], 2 if timed else 1)


def _blow(scene: Scene, order: Throw) -> Blow:
    """Nobody defends, so it only settles who gains Edge."""
    world, actor = scene.world, scene.actor
    rating = rating_at(world, actor, order.missile, order.metres)
    if not rating:
        raise IllegalError(f"{label(world, order.missile)} cannot be aimed {order.metres} m away.")
    pool = order.modifiers.on(throwing_pool(world, actor, order.missile, order.metres))
    blast = blast_of(world, order.missile.pick)
    near = [] if blast.harmless else order.near  # Smoke attacks nobody.
    caught = [each.who for each in near if abs(each.spot) <= blast.radius and not each.who.hidden]
    hardest = max(caught, key=lambda who: stats.defense_rating(world, who).value, default=None)
    against = stats.defense_rating(world, hardest).value if hardest else rating
    return Blow(pool, rating, pools.defense(world, hardest or actor), against, Harm(0))


@action.ordered("grenade", "Throw or launch", ask=ask_throw, group="Fight", offered=at_hand, topic="grenades")
def grenade(scene: Scene, order: Throw) -> None:
    world, actor, (pick, launcher, mount) = scene.world, scene.actor, order.missile
    shooter = mount or actor
    blow, blast = _blow(scene, order), blast_of(world, pick, order.toxin)
    if blow.attack.fails == "untrained":
        raise IllegalError(f"{blow.attack.title} cannot be used untrained.")
    if actor.machine and actor.machine.orders != ATTACKING:
        scene.disallow(f"{actor.name} has no order to attack.")
    if launcher and launcher.ammo and not stats.loaded(shooter, launcher):
        scene.disallow(f"{launcher.name} is empty.")
    scene.declare(
        f"{actor.name} {'launches' if launcher else 'throws'} a {blast.row.name}",
        costs.actions(*costs.attack_price(actor)),
        doses.using_up(pick, ammunition.supplier(world, shooter)),
        doses.using_up(order.toxin) if order.toxin else costs.free,
        lambda scene: _fire(scene, shooter, launcher),
        edge.from_the_rig(mount) if mount else costs.free,
        blow.edge_award,
        order.spend.cost,
        felt=True,
    )
    hits = rolling.roll(scene, order.spend.on(scene, blow.attack)).successes
    near = scene.each(order.near, lambda each: blasts.react(scene, blast, each, order.area))
    shift, worth = _flight(world, actor, order)
    rollers = {
        name: Roller(actor, name.capitalize(), unasked=True, topic="grenades")
        for name in ("scatter", "direction")
    }
    landing = rules.scatter(scene.play(world.settings, **rollers), hits * worth, shift)
    if order.area:
        _land(scene, blast, order.area, landing, near)
        return
    _say_where(scene, landing)
    if rules.blast_band(abs(landing + order.metres), blast.radius) is not None:
        near.append(Standing(shooter, -order.metres))
    blasts.burst(scene, blast, landing, near)


def _fire(scene: Scene, shooter: Character, launcher: Weapon | None) -> None:
    if launcher and launcher.ammo:
        fired = scene.current(shooter).fired
        scene.edit(shooter).fired = {**fired, launcher.key: min(launcher.ammo, fired.get(launcher.key, 0) + 1)}


def _where(spot: complex) -> str:
    beyond, aside = round(spot.real), round(spot.imag)
    ways = (
        f"{abs(beyond)} m {'beyond' if beyond > 0 else 'short'}",
        f"{abs(aside)} m to the {'right' if aside > 0 else 'left'}",
    )
    return (
        " and ".join(way for way, metres in zip(ways, (beyond, aside), strict=True) if metres)
        or "where it was aimed"
    )


def charges(world: World, who: Character) -> dict[str, Pick]:
    """A drone sets off what it carries."""
    own = (pick for pick in who.build.picked("explosives") if not fitting.in_a_machine(who.build, pick))
    kinds = (Delivery.CHARGE, Delivery.HAND) if who.machine else (Delivery.CHARGE,)
    return {f"{pick.key}:{pick.level}": pick for pick in own if world.settings.row(pick).delivery in kinds}


@action("detonate", "Set off a charge", group="Fight", offered=charges, topic="grenades")
def detonate(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    owned = charges(world, actor)
    names = {
        key: f"{world.settings.row(each).name}: {blast_of(world, each).line(world.settings)}"
        for key, each in owned.items()
    }
    pick = owned[ask.one("what", "What", names)]
    blast, cap = blast_of(world, pick), actor.build.has("explosives", CAP)
    near = [
        Standing(who, ask.number(f"metres_{who.id}", f"{who.name}: metres from it", 0, FARTHEST_ASIDE, 1))
        for who in ask.characters("near", "Near it", [*aiming.targets(scene), actor], required=False)
    ]
    if cap is None and blast.row.delivery is Delivery.CHARGE:
        scene.disallow("It needs a detonator cap.")
    spent = (doses.using_up(each) for each in (pick, cap) if each)
    scene.declare(f"{actor.name} sets off {blast.row.name}", costs.actions(1), *spent, felt=True)
    blasts.burst(scene, blast, 0, near)
