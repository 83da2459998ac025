"""The character sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import (
    arms,
    attrition,
    damage,
    melee,
    prices,
    running,
    shooting,
    situations,
    skills,
    stats,
    upkeep,
)
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.rows import Vision, Weapon
from shadowtable.rulesets.sr2.state import Character, Repair, Wear, World
from shadowtable.rulesets.sr2.vocabulary import RATED

POSSESSIONS = {
    "Grenades and explosives": {"grenades": "grenade", "explosives": "charge"},
    "Armor and gear": {"armor": "", "gear": ""},
    "Spells": {"spells": ""},
    "Contacts": {"contacts": ""},
}


def sheet(world: World, character: Character) -> list[Section]:
    sections = [
        Section(
            "Weapons",
            tuple(_weapon(world, character, weapon) for weapon in arms.weapons(world, character).values()),
        ),
        Section("Skills", tuple(_skills(world, character))),
        Section(
            "Attributes",
            tuple(
                replace(item, button=_test(character, name))
                for name, item in zip(RATED, attributes(world, character), strict=True)
            ),
            "tiles",
        ),
        Section("Combat", (*derived(world, character), *_limits(world, character)), "tiles"),
        Section("Cyberware", tuple(_ware(world, character, pick) for pick in character.build.picked("ware"))),
        *(
            Section(
                title,
                tuple(
                    _possession(world, character, pick, action)
                    for table, action in tables.items()
                    for pick in character.build.picked(table)
                ),
            )
            for title, tables in POSSESSIONS.items()
        ),
        Section("Life", tuple(_life(world, character))),
    ]
    return [section for section in sections if section.items]


def attributes(world: World, who: Character) -> list[Item]:
    return [_stat(world, who, name) for name in RATED]


def derived(world: World, who: Character) -> Iterator[Item]:
    settings, build = world.settings, who.build
    reaction, dice = stats.value(world, who, "reaction"), stats.stat(world, who, "initiative_dice")
    yield Item("Initiative", f"{reaction}+{max(0, dice.value)}d6", explained=dice)
    left = f"{stats.pool_left(world, who)} left" if world.phase(who).pool else ""
    yield replace(_stat(world, who, "combat_pool"), note=left)
    yield from (_stat(world, who, name) for name in ("ballistic", "impact"))
    yield Item("Essence", str(stats.essence(settings, build)))
    if build.magic is not Magic.MUNDANE:
        yield Item("Magic", str(stats.magic(settings, build)))


def _stat(world: World, who: Character, name: str) -> Item:
    stat = stats.stat(world, who, name)
    return Item(stat.name, str(stats.value(world, who, name)), explained=stat)


def _test(who: Character, test: str) -> Button:
    return Button("Test", "test", who.id, {"test": test})


def _limits(world: World, who: Character) -> Iterator[Item]:
    settings, body = world.settings, stats.value(world, who, "body")
    walk, run = (running.metres(world, who, running=each) for each in (False, True))
    yield Item("Walk / run", f"{walk} / {run}", "metres")
    if settings.extended_running:
        button = Button("Sprint", "sprint", who.id) if running.can_run_far(world, who) else None
        yield Item("Sprint", str(attrition.interval(settings, body, "sprint")), "turns a test", button=button)
    if (power := damage.overdamage_from(settings, body)) is not None:
        yield Item("Overdamage", f"{power}+", "Power")


def _weapon(world: World, who: Character, weapon: Weapon) -> Item:
    """The dice and the target number with wounds, effects and sights: for a gun, at each of its ranges."""
    route, notes = arms.usual_route(world, who, weapon), [str(arms.code(world, who, weapon))]
    if route is None:
        tests = []
    elif weapon.modes:
        bands = situations.bands(world.settings, weapon.ranges).values()
        tests = [shooting.plain_shot(world, who, weapon, route, band) for band in bands]
    else:
        tests = [melee.plain_blow(world, who, weapon.name, route)]
    if weapon.modes:
        targets, ends = "/".join(str(test.dice.target) for test in tests), "/".join(map(str, weapon.ranges))
        notes += [
            "/".join(weapon.modes).upper(),
            f"{arms.loaded(who, weapon)} of {weapon.rounds} rounds",
            f"TN {targets} to {ends}\N{NO-BREAK SPACE}m" if tests else f"{ends} m",
        ]
    else:
        notes.append(f"Reach {arms.reach(world, who, weapon)}")
    if route and route.dots:
        notes.append(f"defaults to {route.name}")
    button = Button(weapon.name, "attack", who.id, {"weapon": weapon.key})
    value = tests[0].summary if tests else "No skill"
    return Item(weapon.name, value, " · ".join(notes), origin=weapon.origin, button=button)


def _skills(world: World, who: Character) -> Iterator[Item]:
    for key in sorted(who.build.skills):
        general, *narrower = skills.own_routes(world.settings, who, key)
        yield Item(
            general.name,
            str(general.rating.dice),
            ", ".join(each.label for each in narrower),
            button=_test(who, key),
        )
    if not who.npc:
        yield Item(
            who.build.language,
            str(stats.natural(world.settings, who.build, "intelligence") + 2),
            "Native language",
        )


def _ware(world: World, who: Character, pick: Pick) -> Item:
    settings, item, wear = world.settings, prices.describe(world.settings, pick), who.wear.get(pick.key, Wear())
    if pick not in upkeep.serviced(settings, who):
        return replace(item, value="")
    notes = [item.note, f"upkeep {yen(upkeep.cost(settings, pick))} a month"]
    notes += [f"{counted(wear.months, 'month')} unpaid"] if wear.months else []
    notes += ["cut out for this Combat Turn"] if wear.cut_out and wear.repair.works else []
    return replace(
        item, value="" if wear.repair is Repair.WORKING else wear.repair.capitalize(), note=", ".join(notes)
    )


def _possession(world: World, who: Character, pick: Pick, action: str) -> Item:
    item = prices.describe(world.settings, pick)
    return replace(item, value="", button=Button(item.label, action, who.id) if action else None)


def _life(world: World, who: Character) -> Iterator[Item]:
    settings, metatype = world.settings, world.settings.metatypes[who.build.metatype]
    if metatype.vision is not Vision.NORMAL:
        yield Item("Vision", metatype.vision.replace("_", "-").capitalize())
    if who.playable:
        lifestyle, due = settings.lifestyles[who.build.lifestyle], upkeep.monthly(settings, who)
        paid = "covered" if lifestyle.covers_upkeep else "paid apart" if who.pays_upkeep else "not being paid"
        note = f"{yen(lifestyle.price)} a month" + (f". Upkeep of {yen(due)} is {paid}." if due else "")
        yield Item(
            "Lifestyle",
            lifestyle.name,
            note,
            button=None if who.draft else Button("Lifestyle", "lifestyle", who.id),
        )
