"""Weapons and combat figures on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import ammunition, arms, critters, hulls, pools
from shadowtable.rulesets.sr2.core import crew, planes
from shadowtable.rulesets.sr2.core.sheet import tile
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.injury import RESISTANCE
from shadowtable.rulesets.sr2.matrix import grid
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Weapon


@stats.personal
def sheet(world: World, who: Character) -> list[Section]:
    if who.build.ice:
        return []
    return [
        Section(
            "Weapons",
            tuple(_weapon(world, who, weapon) for weapon in arms.weapons(stats.of(world, who)).values()),
        ),
        Section("Combat", (_soak(world, who), *derived(world, who), *_limits(world, who)), "tiles"),
        Section("Powers and weaknesses", tuple(_powers(world, who))),
    ]


def derived(world: World, who: Character) -> Iterator[Item]:
    settings, build = world.settings, who.build
    reaction, dice = stats.of(world, who).values["reaction"], stats.of(world, who).explained["initiative_dice"]
    if (
        special := grid.initiative(world, who)
        or planes.initiative(stats.of(world, who), who)
        or crew.initiative(world, who)
    ):
        yield Item("Initiative", f"{special[0].value}+{special[1]}d6", explained=special[0])
    else:
        yield Item("Initiative", f"{reaction}+{max(0, dice.value)}d6", explained=dice)
    left = f"{stats.pool_left(world, who)} left" if world.phase(who).pool else ""
    yield replace(tile(world, who, "combat_pool"), note=left)
    yield from (tile(world, who, name) for name in ("ballistic", "impact"))
    yield Item("Essence", str(stats.essence(settings, build)))
    if build.magic is not Magic.MUNDANE:
        yield Item("Magic", str(stats.magic(settings, build)))


def _soak(world: World, who: Character) -> Item:
    own = stats.of(world, who)
    dice = (
        hulls.bulk(crew.hull(world, who))
        if own.vehicle
        else own.explained["body"].including(own.modifiers(RESISTANCE))
    )
    return Item("Resistance", str(dice.value), "dice", dice)


def _powers(world: World, who: Character) -> Iterator[Item]:
    own, active = stats.of(world, who), critters.active(world, who)
    for row in own.critter_powers:
        button = Button(row.name, "critter-power", who.id, {"power": row.key}) if row in active else None
        yield Item(row.name, note=row.about, origin=row.origin, button=button)
    if own.critter and own.critter.bane:
        yield Item("Bane", own.critter.bane.capitalize())


def _limits(world: World, who: Character) -> Iterator[Item]:
    settings, body = world.settings, stats.of(world, who).values["body"]
    walk, run = (fatigue.metres(world, who, running=each) for each in (False, True))
    yield Item("Walk / run", f"{walk} / {run}", "metres")
    if who.build.vehicle:
        return
    if settings.extended_running:
        button = Button("Sprint", "sprint", who.id) if fatigue.can_run_far(world, who) else None
        turns = counted(health.interval(settings, body, "sprint"), "turn")
        yield Item("Sprint", turns, "between fatigue tests", button=button)
    if (power := health.overdamage_from(settings, body)) is not None:
        yield Item("Overdamage", f"{power}+", "Power")


def _weapon(world: World, who: Character, weapon: Weapon) -> Item:
    """The dice and the target number with wounds, effects and sights: for a gun, at each of its ranges."""
    route, notes = (
        arms.usual_route(stats.of(world, who), weapon),
        [str(arms.code(stats.of(world, who), weapon))],
    )
    if route is None:
        tests = []
    elif weapon.modes:
        tests = [pools.plain_shot(world, who, weapon, route, band) for band in world.settings.ranges]
    else:
        tests = [pools.plain_blow(world, who, weapon.name, route)]
    if weapon.modes:
        targets, ends = "/".join(str(test.dice.target) for test in tests), "/".join(map(str, weapon.ranges))
        notes += [
            "/".join(weapon.modes).upper(),
            f"{arms.loaded(who, weapon)} of {weapon.rounds} rounds",
            f"TN {targets} to {ends}\N{NO-BREAK SPACE}m" if tests else f"{ends} m",
        ]
        notes += [world.settings.ammunition[who.loads[weapon.key]].name] if weapon.key in who.loads else []
        if spares := ammunition.spare_clips(stats.of(world, who), who, weapon):
            notes.append(f"spare clips {', '.join(str(clip.rounds) for clip in spares)}")
    else:
        notes.append(f"Reach {arms.reach(stats.of(world, who), weapon)}")
    if route and route.dots:
        notes.append(f"defaults to {route.name}")
    button = Button(weapon.name, "attack", who.id, {"weapon": weapon.key})
    value = tests[0].summary if tests else "No skill"
    return Item(weapon.name, value, " · ".join(notes), origin=weapon.origin, button=button)
