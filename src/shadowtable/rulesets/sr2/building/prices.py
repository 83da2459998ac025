"""What things cost, and how they are described."""

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.magic import foci
from shadowtable.rulesets.sr2.matrix import decks
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.tables import Armor, Explosive, Grenade, Ware, Weapon
from shadowtable.rulesets.sr2.vocabulary import VOCABULARY

FREE_CONTACTS = 2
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
    return (
        list_price(settings, pick) * pick.count * (settings.grades[pick.grade].price_times if pick.grade else 1)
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
    levelled = isinstance(row, Ware) and len(row.prices) > 1
    detail = settings.grades[pick.grade].name if pick.grade else pick.option
    count = f", {pick.count} kg" if isinstance(row, Explosive) else f" × {pick.count}" if pick.count > 1 else ""
    return f"{row.name}{f' {pick.level}' if levelled else ''}{f' ({detail})' if detail else ''}{count}"


def describe(settings: Settings, pick: Pick) -> Item:
    row, cost = settings.row(pick), price(settings, pick)
    essence = [f"Essence {stats.plain(stats.essence_cost(settings, pick))}"] if isinstance(row, Ware) else []
    does = [VOCABULARY.describe(modifier, pick.level) for modifier in row.modifiers]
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
        return [code, "/".join(row.modes).upper() or f"Reach {row.reach}"]
    if isinstance(row, Grenade):
        return [str(Code(row.power, row.level.step, row.stun)), f"−{row.falloff} Power a metre"]
    if isinstance(row, Armor):
        return [f"{'+' * row.adds}{row.ballistic} Ballistic", f"{'+' * row.adds}{row.impact} Impact"]
    if isinstance(row, Explosive):
        return [f"Rating {row.rating}"]
    return [f"−{sight} TN on shots"] if (sight := getattr(row, "sight", 0)) else []
