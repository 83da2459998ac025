"""The weapons that a character has, and what they do in those hands."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2.core import asking, skills
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import innate
from shadowtable.rulesets.sr2.state import Character, Scene
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Delivery, Feed, Gear, Grenade, Weapon

UNARMED = "unarmed"


@kept
def weapons(stats: Stats) -> dict[str, Weapon]:
    settings, fists = stats.settings, stats.settings.weapons[UNARMED]
    owned = {pick.key: _fitted(stats, settings.row(pick), pick) for pick in stats.build.picked("weapons")}
    if stats.vehicle:
        return owned
    if beast := stats.critter:
        columns = {name: getattr(beast, name) for name in ("power", "level", "stun", "adds_strength", "reach")}
        fists = replace(fists, name="Natural weapons", **columns)
    implants = {ware.weapon: settings.weapons[ware.weapon] for ware, _pick in stats.having("weapon")}
    return owned | implants | innate.weapons(stats, fists)


def _fitted(stats: Stats, weapon: Weapon, pick: Pick) -> Weapon:
    """As it is in these hands, with the accessories that fit it."""
    if weapon.made_to_strength:
        return replace(weapon, power=weapon.power + pick.level, strength=pick.level)
    if weapon.feed is Feed.THROWN:
        ranges = tuple(end * stats.values["strength"] for end in weapon.ranges)
        return replace(weapon, rounds=pick.count, ranges=ranges)
    best = {"barrel": weapon.compensation}
    for row in accessories(stats, weapon, "compensation"):
        best[row.mount] = max(best.get(row.mount, 0), row.compensation)
    total = sum(best.values())
    return weapon if total == weapon.compensation else replace(weapon, compensation=total)


def accessories(stats: Stats, weapon: Weapon, column: str) -> list[Gear]:
    gear = (row for row, pick in stats.having(column) if pick.table == "gear")
    return [row for row in gear if not row.fits or weapon.concentration in row.fits]


def guns(stats: Stats) -> list[Weapon]:
    return [weapon for weapon in weapons(stats).values() if weapon.modes]


@kept
def code(stats: Stats, weapon: Weapon) -> Code:
    strength = stats.values["strength"] if weapon.adds_strength else 0
    return Code(weapon.power + strength, weapon.level.step, weapon.stun)


def reach(stats: Stats, weapon: Weapon) -> int:
    return weapon.reach + stats.values["reach"]


def loaded(who: Character, weapon: Weapon) -> int:
    return max(0, weapon.rounds - who.fired.get(weapon.key, 0))


def uses(weapon: Weapon) -> tuple[str, ...]:
    """The concentration and the specialization that fit it."""
    return (weapon.concentration, weapon.name)


def ask_route(scene: Scene, weapon: Weapon) -> Route:
    """The field is tucked away for someone who has the weapon's skill."""
    with scene.ask.folded(asking.MORE if weapon.skill in scene.actor.build.skills else ""):
        return asking.route(scene, scene.actor, weapon.skill, uses(weapon))


@kept
def usual_route(stats: Stats, weapon: Weapon) -> Route | None:
    return next(iter(skills.routes(stats, weapon.skill, uses(weapon))), None)


@kept
def by_promise(stats: Stats) -> dict[Weapon, Route]:
    """The weapons that they have a route to, best first."""
    routes = {weapon: route for weapon in weapons(stats).values() if (route := usual_route(stats, weapon))}

    def promise(weapon: Weapon) -> float:
        does = code(stats, weapon)
        return skills.promise(routes[weapon]) * (does.power + 2 * does.level + len(weapon.modes))

    return {weapon: routes[weapon] for weapon in sorted(filter(promise, routes), key=promise, reverse=True)}


def melee_weapon(stats: Stats) -> Weapon:
    return next((each for each in by_promise(stats) if not each.modes), stats.settings.weapons[UNARMED])


def deliveries(stats: Stats, grenade: Grenade) -> list[Delivery]:
    """The ways in which they can send it."""
    launchers = {"", *(pick.key for pick in stats.build.picked("gear"))}
    launchers |= {weapon.includes for weapon in weapons(stats).values()}
    ways = (way for way in stats.settings.deliveries.values() if way.needs in launchers)
    return [way for way in ways if (way.key == grenade.delivery if grenade.delivery else not way.own_rounds)]
