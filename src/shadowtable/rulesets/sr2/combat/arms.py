"""The weapons that a character has, and what they do in those hands."""

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.memory import from_the_build
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.tables import Weapon

UNARMED = "unarmed"


@from_the_build
def weapons(world: World, who: Character) -> dict[str, Weapon]:
    owned = {pick.key: world.settings.row(pick) for pick in who.build.picked("weapons")}
    return owned | {UNARMED: world.settings.weapons[UNARMED]}


@from_the_build
def labels(world: World, who: Character) -> dict[str, str]:
    return {key: f"{weapon.name} {code(world, who, weapon)}" for key, weapon in weapons(world, who).items()}


def guns(world: World, who: Character) -> list[Weapon]:
    return [weapon for weapon in weapons(world, who).values() if weapon.modes]


@from_the_build
def code(world: World, who: Character, weapon: Weapon) -> Code:
    strength = stats.value(world, who, "strength") if weapon.adds_strength else 0
    return Code(weapon.power + strength, weapon.level.step, weapon.stun)


def reach(world: World, who: Character, weapon: Weapon) -> int:
    return weapon.reach + stats.value(world, who, "reach")


def loaded(who: Character, weapon: Weapon) -> int:
    return max(0, weapon.rounds - who.fired.get(weapon.key, 0))


def uses(weapon: Weapon) -> tuple[str, ...]:
    """The concentration and the specialization that fit it."""
    return (weapon.concentration, weapon.name)


@from_the_build
def usual_route(world: World, who: Character, weapon: Weapon) -> Route | None:
    return next(iter(skills.routes(world, who, weapon.skill, uses(weapon))), None)


@from_the_build
def by_promise(world: World, who: Character) -> list[Weapon]:
    """The weapons that they have a route to, best first."""

    def promise(weapon: Weapon) -> float:
        route, does = usual_route(world, who, weapon), code(world, who, weapon)
        return skills.promise(route) * (does.power + 2 * does.level + len(weapon.modes)) if route else 0

    return sorted(filter(promise, weapons(world, who).values()), key=promise, reverse=True)


def melee_weapon(world: World, who: Character) -> Weapon:
    return next((each for each in by_promise(world, who) if not each.modes), world.settings.weapons[UNARMED])


@from_the_build
def sights(world: World, who: Character) -> list[tuple[Part, int]]:
    """Best first, each with how far it works, or 0 for any distance."""
    rows = (
        world.settings.row(pick)
        for pick in stats.working(world.settings, who)
        if pick.table in ("ware", "gear")
    )
    found = [(Part(row.name, -row.sight), getattr(row, "sight_range", 0)) for row in rows if row.sight]
    return sorted(found, key=lambda each: (each[0].amount, each[1], each[0].label))


def sight(world: World, who: Character, metres: int) -> list[Part]:
    """The best one that works that far, if any does."""
    return [part for part, limit in sights(world, who) if not limit or metres <= limit][:1]


def use_up(scene: Scene, who: Character, table: str, key: str, count: int = 1) -> None:
    scene.edit(who).build = _less(scene.now, scene.current(who), table, key, count)


@from_the_build
def _less(_world: World, who: Character, table: str, key: str, count: int) -> Build:
    """Kept, so that each simulated throw does not start another build to work out."""
    return replace(who.build, picks=who.build.left_after(table, key, count))
