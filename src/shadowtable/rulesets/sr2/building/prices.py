"""What things cost, and how they are described."""

from shadowtable.dice.roll import dice_count
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import listed, signed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import foci
from shadowtable.rulesets.sr2.matrix import decks
from shadowtable.rulesets.sr2.rigging.tables import Vehicle
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.tables import Ammunition, Armor, Explosive, Gear, Grenade, Ware, Weapon
from shadowtable.rulesets.sr2.vocabulary import VOCABULARY

FREE_CONTACTS = 2
MP_A_POINT = ((3, 10), (6, 50), (100, 100))
"""The size of a skillsoft, by the highest rating for which each holds."""
ARMOR_RULES = {"impact": "against Impact", "half_ballistic": "against half Ballistic", "flechette": "flechette"}
_PRICED_APART = {"foci": foci.price, "lore": foci.lore_price, "programs": decks.price}


def list_price(settings: Settings, pick: Pick) -> int:
    """Of one, at normal grade."""
    row = settings.row(pick)
    return (
        row.prices[min(pick.level, len(row.prices)) - 1] if isinstance(row, Ware) else getattr(row, "price", 0)
    )


def price(settings: Settings, pick: Pick) -> int:
    if pick.table in _PRICED_APART:
        return _PRICED_APART[pick.table](settings, pick)
    row, each = settings.row(pick), list_price(settings, pick)
    if isinstance(row, Ammunition):
        return -(-each * pick.count // row.rounds)
    if isinstance(row, Vehicle):
        gun = settings.weapons[pick.option].price if pick.option in settings.weapons else 0
        return (each + gun + settings.remote_fitting * row.body * bool(pick.grade)) * pick.count
    if getattr(row, "chip", ""):
        each *= pick.level * next(mp for most, mp in MP_A_POINT if pick.level <= most)
    elif is_rated(row):
        each *= pick.level
    return each * pick.count * (settings.grades[pick.grade].price_times if pick.grade else 1)


def is_rated(row: Row) -> bool:
    return (isinstance(row, Gear) and bool(row.per == "rating" or row.chip)) or getattr(
        row, "made_to_strength", False
    )


def spent(settings: Settings, build: Build) -> int:
    """On a new character: all that they own, and the first month of their lifestyle."""
    contacts = sorted(
        list_price(settings, pick) for pick in build.picked("contacts") for _ in range(pick.count)
    )
    owned = sum(price(settings, pick) for pick in build.picks if pick.table != "contacts")
    return owned + sum(contacts[:-FREE_CONTACTS]) + settings.lifestyles[build.lifestyle].price


def label(settings: Settings, pick: Pick) -> str:
    row = settings.row(pick)
    levelled = is_rated(row) or (isinstance(row, Ware) and len(row.prices) > 1)
    detail = _detail(settings, pick)
    in_mp = isinstance(row, Gear) and row.per == "mp" and not row.chip
    unit = "kg" if isinstance(row, Explosive) else "Mp" if in_mp else ""
    count = f", {pick.count} {unit}" if unit else f" × {pick.count}" if pick.count > 1 else ""
    return f"{row.name}{f' {pick.level}' if levelled else ''}{f' ({detail})' if detail else ''}{count}"


def _detail(settings: Settings, pick: Pick) -> str:
    if pick.table not in ("gear", "vehicles"):
        return settings.grades[pick.grade].name if pick.grade else pick.option
    named = settings.weapons.get(pick.option) or settings.skills.get(pick.option)
    return ", ".join(filter(None, (named.name if named else pick.option, pick.grade)))


def on_the_street(settings: Settings, pick: Pick) -> str:
    row = settings.row(pick)
    percent, availability = getattr(row, "street_percent", 0), getattr(row, "availability", "")
    street = [f"street price {yen(price(settings, pick) * percent // 100)}"] * (percent not in (0, 100))
    return ", ".join([*([f"availability {availability}"] if availability else []), *street])


def describe(settings: Settings, pick: Pick) -> Item:
    row, cost = settings.row(pick), price(settings, pick)
    essence = [f"Essence {stats.plain(stats.essence_cost(settings, pick))}"] if isinstance(row, Ware) else []
    does = [VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers]
    helps = [skills.name_of(settings, test) for test in getattr(row, "helps", ())]
    does += [f"+{dice_count(pick.level)} for {listed(helps)}"] if helps else []
    note = ", ".join([*essence, *_figures(row), *does]) or row.about
    return Item(label(settings, pick), yen(cost) if cost else "", note, origin=row.origin)


def _figures(row: Row) -> list[str]:
    if isinstance(row, Weapon):
        code = str(Code(row.power, row.level.step, row.stun))
        code = (
            code.replace(str(row.power), f"(Str+{row.power})" if row.power else "(Str)", 1)
            if row.adds_strength
            else code
        )
        if not row.modes:
            return [code, f"Reach {row.reach}"]
        figures = {
            code + " with its Strength added" * row.made_to_strength: True,
            "/".join(row.modes).upper(): row.rounds > 1,
            f"{row.rounds} rounds": row.rounds > 1,
            f"compensation {row.compensation}": row.compensation and row.rounds > 1,
            f"needs Strength {row.strength}": row.strength,
            ARMOR_RULES.get(row.against, ""): row.against in ARMOR_RULES,
        }
        return [figure for figure, shown in figures.items() if shown]
    if isinstance(row, Ammunition):
        rules = (
            f"{signed(row.power)} Power" * bool(row.power),
            "Stun" * row.stun,
            ARMOR_RULES.get(row.against),
        )
        return [*filter(None, rules)]
    if isinstance(row, Vehicle):
        speed = f"speed {row.cruising_speed}/{row.top_speed}"
        return [
            f"Handling {row.handling}",
            speed,
            f"Body {row.body}",
            f"Armor {row.armor}",
            f"Pilot {row.pilot}",
        ]
    if isinstance(row, Gear) and row.compensation:
        return [f"Compensation {row.compensation}"]
    if isinstance(row, Grenade) and not row.smoke:
        return [str(Code(row.power, row.level.step, row.stun)), f"−{row.falloff} Power a metre"]
    if isinstance(row, Armor):
        return [f"{'+' * row.adds}{row.ballistic} Ballistic", f"{'+' * row.adds}{row.impact} Impact"]
    if isinstance(row, Explosive):
        return [f"Rating {row.rating}"]
    return [f"Shots easier by {sight}"] if (sight := getattr(row, "sight", 0)) else []
