"""What a sheet says of the build: knowledge, contacts, attributes and possessions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.building import kit, knowledge, prices, review
from shadowtable.rulesets.x07.building.rules import essence_lost
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.core.sheet import untrained
from shadowtable.rulesets.x07.legwork import contacts
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Armor
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES

POSSESSIONS = {
    "Armor and gear": ("armor", "gear"),
    "Ware": ("ware",),
    "Qualities": ("qualities", "traits"),
    "Magic": ("totems", "powers"),
}


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    own = stats.of(world, character)
    return [
        _subjects(own, stats.wounds(world, character), character.id),
        _contacts(own, character.id, contacts.can_call(world, character)),
        Section("Background", tuple(_background(world, character))),
        untrained(world, character),
        _attributes(own, stats.dents(character)),
        *_possessions(own, character.id),
    ]


@kept
def _attributes(own: Stats, dents: int) -> Section:
    kind = own.build.kind
    names = {Kind.VEHICLE: ("str", "qui"), Kind.STRUCTURE: ("str",)}.get(kind, ATTRIBUTES)
    numbers = (own.stat(name, dents) for name in names)
    items = [Item(each.name, str(each.value), explained=each) for each in numbers]
    if kind is Kind.RUNNER:
        essence = own.settings.essence - essence_lost(own.settings, own.build)
        items.append(Item("Essence", str(Decimal(essence.numerator) / essence.denominator)))
    return Section("Attributes", tuple(items), "tiles")


@kept
def _possessions(own: Stats, owner: str) -> list[Section]:
    def owned(tables: Iterable[str]) -> tuple[Item, ...]:
        return tuple(_possession(own, owner, pick) for table in tables for pick in own.build.picked(table))

    return [Section(title, owned(tables), gear=True) for title, tables in POSSESSIONS.items()]


def _possession(own: Stats, owner: str, pick: Pick) -> Item:
    settings = own.settings
    row = settings.row(pick)
    value = signed(row.armor) if isinstance(row, Armor) else f"× {pick.count}" if pick.count > 1 else ""
    name = prices.name(settings, replace(pick, count=1))
    return Item(
        name, value, prices.effect(settings, pick), origin=row.origin, button=kit.button(own, owner, pick)
    )


@kept
def _subjects(own: Stats, wounds: int, owner: str) -> Section:
    items = [Item(own.build.language, "Native")] if own.build.language else []
    for pick in knowledge.as_picks(own.build):
        subject = pick.own["name"]
        dice, _limit = pools.as_rolled(own.settings, *knowledge.numbers(own, wounds, subject))
        recall = Button(subject, "recall", owner, {"subject": pick.key})
        items.append(Item(subject, str(dice.value), button=recall))
    return Section("Knowledge and languages", tuple(items), "tiles")


@kept
def _contacts(own: Stats, owner: str, at_leisure: bool) -> Section:
    items = []
    for key, pick in prices.keyed(own.build, "contacts").items():
        call = Button("Call", "call-contact", owner, {"contact": key}) if at_leisure else None
        items.append(Item(contacts.as_item(own.settings, pick).label, f"Power {pick.level}", button=call))
    return Section("Contacts", tuple(items))


def _background(world: World, character: Character) -> Iterator[Item]:
    settings, build = world.settings, character.build
    for kind, grade in build.initiations.items():
        yield Item(f"{kind.capitalize()} initiation", f"Grade {grade}")
    for pick in (*build.picked("metamagics"), *build.picked("moves")):
        yield Item(settings.row(pick).name, note=settings.row(pick).about)
    for pick in build.picked("foci"):
        yield Item(prices.name(settings, pick), f"+{pick.level * settings.row(pick).dice} dice")
    if build.ware_access:
        yield Item("Availability of alpha and beta ware", f"Lower by {build.ware_access}")
    if review.is_adept(build):
        off = dict.fromkeys(settings.row(pick).name for pick in build.picks if build.is_dormant(pick))
        yield Item(
            "Power points",
            f"{prices.power_points_spent(settings, build)} of {prices.power_points(settings, build)}",
            f"Switched off: {', '.join(off)}" if off else "",
            button=Button("Switch", "switch-powers", character.id) if build.picked("powers") else None,
        )
    if build.rumors:
        yield Item("Rumors", note=build.rumors)
