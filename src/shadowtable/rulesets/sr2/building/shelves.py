"""What the builder and the shop have to pick from."""

from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Focus
from shadowtable.rulesets.sr2.building import prices, review
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.state import Character, World


def _configure_skill(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    """A skill's pick holds its concentration as the option, and its specialization as the grade."""
    row = world.settings.skills[pick.key]
    points = ask.scale("level", "Points", range(1, max(pick.level, review.MOST_SKILL) + 1), pick.level)
    if row.concentrations:
        options = {"": "None"} | {name: name for name in (*row.concentrations, pick.option) if name}
        concentration = ask.one("option", "Concentration", options, pick.option)
    else:
        concentration = ask.text("option", "Concentration (optional)", pick.option, most=MAX_NAME)
    fitting = [
        each.name
        for each in world.settings.weapons.values()
        if (each.skill, each.concentration) == (row.key, concentration)
    ]
    if not concentration:
        specialization = ""
    elif fitting:
        options = {"": "None"} | {name: name for name in (*fitting, pick.grade) if name}
        specialization = ask.one("grade", "Specialization", options, pick.grade)
    else:
        specialization = ask.text("grade", "Specialization (optional)", pick.grade, most=MAX_NAME)
    return replace(pick, level=points, option=concentration, grade=specialization)


def _describe_skill(world: World, who: Character, pick: Pick) -> Item:
    row, focus = world.settings.skills[pick.key], Focus(pick.option, pick.grade)
    trial = replace(
        replace(who, build=replace(who.build, skills={pick.key: pick.level}, focus={pick.key: focus})), stale={}
    )
    ratings = ", ".join(route.label for route in skills.own_routes(stats.of(world, trial), pick.key))
    on_offer = pick.key not in who.build.skills and pick.level == 1
    return Item(row.name, "" if on_offer else counted(pick.level, "point"), ratings if pick.option else "")


def _configure(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    settings, row = world.settings, world.settings.row(pick)
    if pick.table == "ware":
        level = (
            ask.scale("level", "Level", range(1, len(row.prices) + 1), pick.level) if len(row.prices) > 1 else 1
        )
        grade = "normal" if row.bioware else ask.row("grade", "Grade", settings.grades.values(), pick.grade).key
        return replace(pick, level=level, grade="" if grade == "normal" else grade)
    if pick.table == "contacts":
        return replace(pick, option=ask.text("option", "Name (optional)", pick.option, most=MAX_NAME))
    label = "Kilograms" if pick.table == "explosives" else "How many"
    return replace(pick, count=ask.number("count", label, 1, max(200, pick.count), pick.count))


def _describe(world: World, _who: Character, pick: Pick) -> Item:
    return prices.describe(world.settings, pick)


def _describe_contact(world: World, who: Character, pick: Pick) -> Item:
    known = who.build.picked("contacts")
    place = known.index(pick) if pick in known else len(known)
    item = prices.describe(world.settings, pick)
    return replace(item, value="Free") if place < prices.FREE_CONTACTS else item


def _price(world: World, _who: Character, pick: Pick) -> int:
    return prices.price(world.settings, pick)


def _too_much_ware(world: World, who: Character, pick: Pick) -> str:
    fits = stats.essence_cost(world.settings, pick) <= stats.essence(world.settings, who.build)
    return "" if fits else f"{who.name} has too little Essence left for that."


def _always(_row: Any) -> bool:
    return True


SKILLS = Shelf("skills", _describe_skill, asks=_always, configure=_configure_skill)
WARE = Shelf("ware", _describe, price=_price, asks=_always, configure=_configure, cannot_buy=_too_much_ware)
WEAPONS = Shelf("weapons", _describe, price=_price, offers=lambda _world, _who, row: row.key != arms.UNARMED)
GRENADES = Shelf("grenades", _describe, price=_price, repeats=_always, asks=_always, configure=_configure)
EXPLOSIVES = replace(GRENADES, table="explosives")
ARMOR = Shelf("armor", _describe, price=_price)
GEAR = Shelf(
    "gear",
    _describe,
    price=_price,
    repeats=_always,
    invent=lambda ask, _world: {"price": ask.number("price", "List price", 0, 10_000_000)},
)
CONTACTS = Shelf("contacts", _describe_contact, repeats=_always, asks=_always, configure=_configure)
