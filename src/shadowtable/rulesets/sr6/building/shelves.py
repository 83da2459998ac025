"""The lists that the builder and the shop pick from."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import count
from math import ceil
from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.faults import worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import budget, fitting, inventions, sheet
from shadowtable.rulesets.sr6.building.rules import essence, essence_of, installed
from shadowtable.rulesets.sr6.building.tables import REGULAR, STANDARD
from shadowtable.rulesets.sr6.combat.grenades import blast_of
from shadowtable.rulesets.sr6.combat.sheet import weapon_line
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.health.rules import Monitor
from shadowtable.rulesets.sr6.rigging.sheet import vehicle_line
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import at_level
from shadowtable.rulesets.sr6.vocabulary import EIGHT, SKILLS

CHOICES: Mapping[str, Mapping[str, str]] = {
    "skill": SKILLS,
    "attribute": EIGHT,
    "limb": {name: EIGHT[name] for name in ("agility", "strength")},
    "element": {name: name.capitalize() for name in ("fire", "cold", "electricity", "chemical")},
}
COUNTED = ("gear", "ammunition", "explosives")
SURGERY = 3  # Boxes on each monitor, for each point of Essence.


def _describe(world: World, who: Character, pick: Pick) -> Item:
    settings, row = world.settings, world.settings.row(pick)
    item = sheet.possession(settings, who.build, pick)
    label = item.label + f" × {pick.count}" * (pick.count > 1 and pick.table != "ware")
    if pick.table == "qualities":
        karma = row.karma_at(pick.level)
        return replace(item, value=f"{'costs' if karma >= 0 else 'gives'} {abs(karma)} karma")
    if not hasattr(row, "price"):
        return item
    about = item.note.removeprefix("Not fitted.").strip().rstrip(".")
    notes = (_figures(world, who, pick), about, budget.rarity(settings, pick))
    return replace(
        item, label=label, value=yen(budget.price(settings, pick)), note=". ".join(filter(None, notes)) + "."
    )


def _figures(world: World, who: Character, pick: Pick) -> str:
    row = world.settings.row(pick)
    match pick.table:
        case "weapons":
            more = ["plus Strength"] * row.adds_strength + [counted(row.ammo, "shot")] * bool(row.ammo)
            return ", ".join([weapon_line(row), *more])
        case "armor":
            return (
                f"Defense Rating {signed(row.defense)}, {row.slot}"
                + f", Social {signed(row.social)}" * bool(row.social)
            )
        case "explosives":
            return blast_of(world, pick).line(world.settings)
        case "vehicles":
            return vehicle_line(row)
    cost = essence_of(world.settings, who.build, pick) if pick.table == "ware" else 0
    size, room = (at_level(getattr(row, column, ()), pick.level, 0) for column in ("size", "capacity"))
    figures = (
        (cost, f"{float(cost):g} Essence"),
        (size, f"Takes Capacity {size}"),
        (room, f"Holds Capacity {room}"),
    )
    return ". ".join(text for figure, text in figures if figure)


def _asks(row: Any) -> bool:
    return getattr(row, "levels", 1) > 1 or any(
        getattr(row, column, None) for column in ("choice", "needs_host", "spent")
    )


def _configure(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    settings, row, old = world.settings, world.settings.row(pick), pick
    if pick.table == "contacts":
        connection = ask.number("connection", "Connection", 1, 12, pick.level)
        loyalty = ask.number("loyalty", "Loyalty", 1, 12, budget.loyalty(pick))
        return replace(pick, level=connection, grade=str(loyalty))
    if getattr(row, "levels", 1) > 1:
        pick = replace(
            pick,
            level=ask.scale(
                "level",
                "Level" if pick.table == "qualities" else "Rating",
                range(min(1, pick.level), row.levels + 1),
                pick.level,
            ),
        )
    if choice := getattr(row, "choice", ""):
        options = CHOICES.get(choice)
        option = (
            ask.one("option", "In", options, pick.option)
            if options
            else ask.text("option", "Of what", pick.option, most=60)
        )
        pick = replace(pick, option=option)
    if getattr(row, "typed", False):
        kind = ask.row("option", "Type", settings.ammo_types.values(), pick.option)
        ask.note(kind.about)
        pick = replace(pick, option=kind.key * (kind.key != REGULAR))
    if not any(each is old for each in who.build.picks):
        pick = _named(ask, world, who.build, pick)
    pick = ask_host(ask, world, who.build, pick)
    if pick.table == "ware":
        pick = _ask_grade(ask, world, who.build, pick)
    if pick.table in COUNTED or getattr(row, "kind", "") == "lifestyle":
        pick = replace(
            pick,
            count=ask.number("count", "Months" if pick.table == "papers" else "How many", 1, 999, pick.count),
        )
    return pick


def _named(ask: Form, world: World, build: Build, pick: Pick) -> Pick:
    """A second of something that holds others gets a number, so that what is fitted to it can say which."""
    row = world.settings.row(pick)
    if pick.table in ("vehicles", "papers"):
        label = {"sin": "In the name of", "licence": "For", "lifestyle": "Where"}.get(getattr(row, "kind", ""))
        pick = replace(pick, name=ask.text("called", label or "Called (optional)", most=MAX_NAME))
    holds = pick.table == "weapons" or bool(getattr(row, "bays", None))
    taken = {each.handle for each in build.picked(pick.table)} if holds else set()
    numbered = (replace(pick, name=f"{pick.name or row.name} {number}") for number in count(2))
    return next(each for each in numbered if each.handle not in taken) if pick.handle in taken else pick


def ask_host(ask: Form, world: World, build: Build, pick: Pick) -> Pick:
    settings = world.settings
    hosts = {each.handle: fitting.title(settings, each) for each in fitting.hosts_for(settings, build, pick)}
    if not hosts:
        return pick
    usual = pick.host or (next(iter(hosts)) if settings.row(pick).needs_host else "")
    return replace(pick, host=ask.one("host", "Fitted to", {"": "Nothing"} | hosts, usual))


def _ask_grade(ask: Form, world: World, build: Build, pick: Pick) -> Pick:
    if (host := fitting.host_of(build, pick)) and host.table == "ware":
        return replace(pick, grade=host.grade)
    grades = world.settings.grades.items()
    options = {key: f"{row.name}: Essence ×{row.essence}, price ×{row.price}" for key, row in grades}
    chosen = ask.one("grade", "Grade", options, pick.grade or STANDARD)
    return replace(pick, grade=chosen * (chosen != STANDARD))


def _cannot_buy(world: World, who: Character, pick: Pick) -> str:
    settings = world.settings
    if not (pick.host or pick.table in ("ware", "accessories") or fitting.inside(who.build, pick)):
        return ""
    after = replace(who.build, picks=(*who.build.picks, pick))
    cost = essence_of(settings, after, pick) if pick.table in ("ware", "accessories") else Decimal(0)
    lost = cost - _from_the_hole(settings, who.build, cost)
    if lost > 0 and lost >= essence(settings, who.build):
        return "That would leave no Essence."
    faults = list(fitting.faults(settings, after))
    return min(faults and worsened(fitting.faults(settings, who.build), faults), default="")


def _cannot_sell(world: World, who: Character, pick: Pick) -> str:
    if pick.table == "vehicles" and pick.handle in crew.sent_out(world, who):
        return "It is out on the table. Put it away first."
    inside = [each for each in fitting.inside(who.build, pick) if each.table == "ware"]
    return f"Take out the {world.settings.row(inside[0]).name} first." if inside else ""


def _from_the_hole(settings: Settings, build: Build, cost: Decimal) -> Decimal:
    return max(Decimal(0), min(build.essence_hole, cost)) * settings.essence_holes


def after_surgery(world: World, before: Character, after: Character) -> Character:
    """What is taken out leaves a hole in their Essence, which new ware fills first. Putting it in hurts."""
    settings, hole = world.settings, before.build.essence_hole
    change = installed(settings, after.build) - installed(settings, before.build)
    if change < 0 and not settings.ware_is_refunded:
        hole -= change
    elif change > 0:
        hole -= _from_the_hole(settings, before.build, change)
    after = replace(after, build=replace(after.build, essence_hole=min(hole, Decimal(100))))
    if change <= 0:
        return after
    boxes, sizes, monitor = ceil(SURGERY * change), stats.of(world, after).sizes, after.monitor
    sore = Monitor(
        min(sizes.physical, monitor.physical + boxes), min(sizes.stun, monitor.stun + boxes), monitor.overflow
    )
    return replace(after, monitor=sore)


def _always(_row: object) -> bool:
    return True


_shelf = partial(
    Shelf[World, Character],
    describe=_describe,
    asks=_asks,
    configure=_configure,
    group=lambda row: getattr(row, "group", ""),
)
_for_sale = partial(
    _shelf,
    price=lambda world, _who, pick: budget.price(world.settings, pick),
    offers=lambda _world, _who, row: not getattr(row, "built_in", False),
    repeats=_always,
    cannot_buy=_cannot_buy,
    cannot_sell=_cannot_sell,
)

QUALITIES = _shelf("qualities", invent=inventions.quality, repeats=lambda row: row.repeats)
WARE = _for_sale(
    "ware",
    invent=inventions.ware,
    asks=_always,
    repeats=lambda row: bool(row.repeats or row.fits),
    traded=after_surgery,
)
ARMS = (
    _for_sale("weapons", invent=inventions.weapon),
    _for_sale("armor", invent=inventions.armor, repeats=lambda _row: False),
    _for_sale("accessories", traded=after_surgery),
    _for_sale("ammunition", asks=_always),
    _for_sale("explosives", asks=_always),
)
GEAR = _for_sale("gear", invent=inventions.goods)
VEHICLES = _for_sale("vehicles", invent=inventions.vehicle, asks=_always)
BACKGROUND = (
    _shelf("knowledge", invent=inventions.just_a_name),
    _shelf("contacts", invent=inventions.just_a_name, asks=_always),
    _for_sale("papers", asks=_always),
)
