"""What the builder and the shop have to pick from."""

from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Focus
from shadowtable.rulesets.sr2.building import opponents, prices, review
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.core.crew import REMOTE
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Feed

MOST_RATING = 10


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
    return Item(
        row.name, "" if on_offer else counted(pick.level, "point"), ratings if pick.option else row.about
    )


def _configure(ask: Form, world: World, who: Character, pick: Pick) -> Pick:
    settings, row = world.settings, world.settings.row(pick)
    if pick.table == "ware":
        level = (
            ask.scale("level", "Level", range(1, len(row.prices) + 1), pick.level) if len(row.prices) > 1 else 1
        )
        grade = "normal" if row.bioware else ask.row("grade", "Grade", settings.grades.values(), pick.grade).key
        return replace(pick, level=level, grade="" if grade == "normal" else grade)
    if pick.table == "contacts":
        return replace(pick, option=ask.text("option", "Name (optional)", pick.option, most=MAX_NAME))
    if pick.table == "ammunition":
        usual = max(pick.count, row.rounds)
        return replace(pick, count=ask.number("count", "Rounds", row.rounds, max(10_000, pick.count), usual))
    if prices.is_rated(row):
        label = "Made for a Strength of" if pick.table == "weapons" else "Rating"
        pick = replace(
            pick, level=ask.scale("level", label, range(1, max(MOST_RATING, pick.level) + 1), pick.level)
        )
        if kind := getattr(row, "chip", ""):
            rows = (each for each in settings.skills.values() if each.knowledge == (kind == "knowledge"))
            learned = (each for each in rows if each.key not in ("sorcery", "conjuring"))
            return replace(pick, option=ask.row("option", "Skill", learned, pick.option).key)
        return pick
    if not _asks(row) and pick.table in ("weapons", "gear") and pick.count == 1:
        return pick
    if getattr(row, "clip", False):
        guns = (gun for gun in settings.weapons.values() if gun.modes and gun.feed is Feed.CLIP)
        owned_first = sorted(guns, key=lambda gun: not who.build.has("weapons", gun.key))
        pick = replace(pick, option=ask.row("option", "For", owned_first, pick.option).key)
    label = (
        "Mp" if getattr(row, "per", "") == "mp" else "Kilograms" if pick.table == "explosives" else "How many"
    )
    return replace(pick, count=ask.number("count", label, 1, max(200, pick.count), pick.count))


def _describe(world: World, who: Character, pick: Pick) -> Item:
    """With what the sheet leaves out: the line about it, and how it is come by."""
    row = world.settings.row(pick)
    pick = pick if pick in who.build.picks else _as_sold(world, pick)
    item = prices.describe(world.settings, pick)
    figures = ", ".join(
        filter(None, (item.note * (item.note != row.about), prices.on_the_street(world.settings, pick)))
    )
    return replace(
        item, note=" ".join(filter(None, (row.about, figures and f"{figures[0].upper()}{figures[1:]}.")))
    )


def _as_sold(world: World, pick: Pick) -> Pick:
    """Rounds come by the box."""
    boxed = pick.table == "ammunition" and pick.count == 1
    return replace(pick, count=world.settings.row(pick).rounds) if boxed else pick


def _asks(row: Any) -> bool:
    counted_out = any(getattr(row, column, None) for column in ("clip", "per", "counted"))
    return counted_out or getattr(row, "feed", "") is Feed.THROWN or prices.is_rated(row)


def _configure_vehicle(ask: Form, world: World, _who: Character, pick: Pick) -> Pick:
    settings, row = world.settings, world.settings.row(pick)
    fitting = yen(settings.remote_fitting * row.body)
    remote = not row.drone and ask.switch("remote", f"Fitted for remote control, {fitting}", bool(pick.grade))
    return replace(pick, option=opponents.ask_mount(ask, settings, pick.option), grade=REMOTE * remote)


def _is_out(world: World, who: Character, pick: Pick) -> str:
    out = any(each.owner == who.id and each.build.vehicle == pick.key for each in world.characters.values())
    return "Put it away first." if out else ""


def _describe_contact(world: World, who: Character, pick: Pick) -> Item:
    known = who.build.picked("contacts")
    place = known.index(pick) if pick in known else len(known)
    item = prices.describe(world.settings, pick)
    return replace(item, value="Free") if place < prices.FREE_CONTACTS else item


def _price(world: World, _who: Character, pick: Pick) -> int:
    return prices.price(world.settings, _as_sold(world, pick))


def _too_much_ware(world: World, who: Character, pick: Pick) -> str:
    if fault := review.limb_fault(world.settings, who.build, pick):
        return fault
    fits = stats.essence_cost(world.settings, pick) <= stats.essence(world.settings, who.build)
    return "" if fits else f"{who.name} has too little Essence left for that."


def _always(_row: Any) -> bool:
    return True


SKILLS = Shelf("skills", _describe_skill, asks=_always, configure=_configure_skill)
WARE = Shelf(
    "ware",
    _describe,
    price=_price,
    asks=_always,
    configure=_configure,
    cannot_buy=_too_much_ware,
    group=lambda row: row.group or "Other",
)
WEAPONS = Shelf(
    "weapons",
    _describe,
    price=_price,
    offers=lambda _world, _who, row: not (row.key == arms.UNARMED or row.implanted),
    repeats=lambda row: row.feed is Feed.THROWN,
    asks=_asks,
    configure=_configure,
    group=lambda row: row.concentration or "Other",
)
VEHICLES = Shelf(
    "vehicles",
    _describe,
    price=_price,
    offers=lambda _world, _who, row: row.price > 0,
    repeats=_always,
    asks=_always,
    configure=_configure_vehicle,
    cannot_sell=_is_out,
    group=lambda row: row.group or "Other",
)
GRENADES = Shelf("grenades", _describe, price=_price, repeats=_always, asks=_always, configure=_configure)
EXPLOSIVES = replace(GRENADES, table="explosives")
AMMUNITION = replace(GRENADES, table="ammunition")
ARMOR = Shelf("armor", _describe, price=_price)
GEAR = Shelf(
    "gear",
    _describe,
    price=_price,
    repeats=_always,
    asks=_asks,
    configure=_configure,
    group=lambda row: row.group or "Other",
    invent=lambda ask, _world: {"price": ask.number("price", "List price", 0, 10_000_000)},
)
CONTACTS = Shelf("contacts", _describe_contact, repeats=_always, asks=_always, configure=_configure)
