"""The weapons that a character has, and what they do in those hands."""

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.core import asking, skills
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import innate
from shadowtable.rulesets.sr2.state import Character, Scene
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Delivery, Weapon

UNARMED = "unarmed"


@kept
def weapons(stats: Stats) -> dict[str, Weapon]:
    owned = {pick.key: stats.settings.row(pick) for pick in stats.build.picked("weapons")}
    return owned | innate.weapons(stats, stats.settings.weapons[UNARMED])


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


def deliveries(stats: Stats) -> list[Delivery]:
    """The ways in which they can send a grenade."""
    return [
        way for way in stats.settings.deliveries.values() if not way.needs or stats.build.has("gear", way.needs)
    ]


@kept
def after_using(stats: Stats, table: str, key: str, count: int) -> Build:
    return replace(stats.build, picks=stats.build.left_after(table, key, count))
