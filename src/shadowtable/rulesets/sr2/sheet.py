"""The character sheet, and a character in one line."""

from collections.abc import Iterator
from dataclasses import replace

from shadowtable.engine.content import Pick
from shadowtable.engine.explained import counted
from shadowtable.engine.ledger import yen
from shadowtable.engine.widgets import Button, Glance, Item, Section, Track
from shadowtable.rulesets.sr2 import (
    arms,
    attrition,
    damage,
    injury,
    prices,
    running,
    skills,
    stats,
    upkeep,
    wounds,
)
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.rows import Vision, Weapon
from shadowtable.rulesets.sr2.rules import BOXES
from shadowtable.rulesets.sr2.state import Character, Repair, Wear, World
from shadowtable.rulesets.sr2.vocabulary import RATED

POSSESSIONS = {
    "Grenades and explosives": {"grenades": "grenade", "explosives": "charge"},
    "Armor and gear": {"armor": "", "gear": ""},
    "Spells": {"spells": ""},
    "Contacts": {"contacts": ""},
}


def glance(world: World, character: Character) -> Glance:
    rules, build, monitor = world.rules, character.build, character.monitor
    worst = damage.level_of(max(monitor.physical, wounds.weariness(rules, monitor)))
    modifier = wounds.wound_modifier(rules, monitor)
    return Glance(
        rules.metatypes[build.metatype].name
        + ("" if build.magic is Magic.MUNDANE or character.npc else f" {build.magic}"),
        injury.plight(world, character) or (f"{damage.level_name(worst)} wound" if worst else ""),
        out=stats.is_out(character),
        tracks=tuple(_tracks(world, character)),
        penalty=f"+{modifier} TN" if modifier else "",
    )


def _tracks(world: World, who: Character) -> Iterator[Track]:
    monitor = who.monitor
    yield Track(
        "physical",
        "Physical",
        monitor.physical,
        BOXES,
        note=f"{monitor.overflow} overflow" if monitor.overflow else "",
    )
    yield Track("stun", "Stun", monitor.stun, BOXES, tone="stun")
    if monitor.fatigue and world.rules.extended_running:
        yield Track("fatigue", "Fatigue", monitor.fatigue, BOXES, tone="stun", bar=True)
    if karma := stats.karma_pool(world, who):
        yield Track("karma", "Karma", stats.karma_left(world, who), karma, tone="luck")


def sheet(world: World, character: Character) -> list[Section]:
    sections = [
        Section(
            "Weapons", tuple(_weapon(world, character, weapon) for weapon in arms.weapons(world, character))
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
    rules, build = world.rules, who.build
    reaction, dice = stats.value(world, who, "reaction"), stats.stat(world, who, "initiative_dice")
    yield Item("Initiative", f"{reaction}+{max(0, dice.value)}d6", explained=dice)
    left = f"{stats.pool_left(world, who)} left" if world.phase(who).pool else ""
    yield replace(_stat(world, who, "combat_pool"), note=left)
    yield from (_stat(world, who, name) for name in ("ballistic", "impact"))
    yield Item("Essence", str(stats.essence(rules, build)))
    if build.magic is not Magic.MUNDANE:
        yield Item("Magic", str(stats.magic(rules, build)))


def _stat(world: World, who: Character, name: str) -> Item:
    stat = stats.stat(world, who, name)
    return Item(stat.name, str(stats.value(world, who, name)), explained=stat)


def _test(who: Character, test: str) -> Button:
    return Button("Test", "test", who.id, {"test": test})


def _limits(world: World, who: Character) -> Iterator[Item]:
    rules, body = world.rules, stats.value(world, who, "body")
    walk, run = (running.metres(world, who, running=each) for each in (False, True))
    yield Item("Walk / run", f"{walk} / {run}", "metres")
    if rules.extended_running:
        button = Button("Sprint", "sprint", who.id) if running.can_run_far(world, who) else None
        yield Item("Sprint", str(attrition.interval(rules, body, "sprint")), "turns a test", button=button)
    if (power := damage.overdamage_from(rules, body)) is not None:
        yield Item("Overdamage", f"{power}+", "Power")


def _weapon(world: World, who: Character, weapon: Weapon) -> Item:
    route = arms.usual_route(world, who, weapon)
    traits = [f"Reach {arms.reach(world, who, weapon)}"]
    if weapon.modes:
        traits = [
            "/".join(weapon.modes).upper(),
            f"{arms.loaded(who, weapon)} of {weapon.rounds} rounds",
            f"{'/'.join(map(str, weapon.ranges))} m",
        ]
    note = " · ".join([route.label if route else "No route on the skill web", *traits])
    button = Button(weapon.name, "attack", who.id, {"weapon": weapon.key})
    return Item(weapon.name, str(arms.code(world, who, weapon)), note, origin=weapon.origin, button=button)


def _skills(world: World, who: Character) -> Iterator[Item]:
    for key in sorted(who.build.skills):
        general, *narrower = skills.own_routes(world.rules, who, key)
        yield Item(
            general.name,
            str(general.rating.dice),
            ", ".join(each.label for each in narrower),
            button=_test(who, key),
        )
    if not who.npc:
        yield Item(
            who.build.language,
            str(stats.natural(world.rules, who.build, "intelligence") + 2),
            "Native language",
        )


def _ware(world: World, who: Character, pick: Pick) -> Item:
    rules, item, wear = world.rules, prices.describe(world.rules, pick), who.wear.get(pick.key, Wear())
    if pick not in upkeep.serviced(rules, who):
        return replace(item, value="")
    notes = [item.note, f"upkeep {yen(upkeep.cost(rules, pick))} a month"]
    notes += [f"{counted(wear.months, 'month')} unpaid"] if wear.months else []
    return replace(
        item, value="" if wear.repair is Repair.WORKING else wear.repair.capitalize(), note=", ".join(notes)
    )


def _possession(world: World, who: Character, pick: Pick, action: str) -> Item:
    item = prices.describe(world.rules, pick)
    return replace(item, value="", button=Button(item.label, action, who.id) if action else None)


def _life(world: World, who: Character) -> Iterator[Item]:
    rules, metatype = world.rules, world.rules.metatypes[who.build.metatype]
    if metatype.vision is not Vision.NORMAL:
        yield Item("Vision", metatype.vision.replace("_", "-").capitalize())
    if who.playable:
        lifestyle, due = rules.lifestyles[who.build.lifestyle], upkeep.monthly(rules, who)
        paid = "covered" if lifestyle.covers_upkeep else "paid apart" if who.pays_upkeep else "not being paid"
        note = f"{yen(lifestyle.price)} a month" + (f". Upkeep of {yen(due)} is {paid}." if due else "")
        yield Item(
            "Lifestyle",
            lifestyle.name,
            note,
            button=None if who.draft else Button("Lifestyle", "lifestyle", who.id),
        )
