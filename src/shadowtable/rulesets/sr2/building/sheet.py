"""Cyberware and possessions on the sheet."""

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.building import prices
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.downtime import repairs, upkeep
from shadowtable.rulesets.sr2.state import Character, Repair, Wear, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

POSSESSIONS = {
    "Grenades and explosives": {"grenades": "grenade", "explosives": "charge"},
    "Ammunition": {"ammunition": ""},
    "Armor and gear": {"armor": "", "gear": ""},
    "Contacts": {"contacts": ""},
}


@stats.personal
def sheet(world: World, who: Character) -> list[Section]:
    sections = [
        Section("Cyberware", tuple(_ware(world, who, pick) for pick in who.build.picked("ware")), gear=True)
    ]
    for title, actions in POSSESSIONS.items():
        picks = (pick for table in actions for pick in who.build.picked(table))
        sections.append(
            Section(
                title,
                tuple(_possession(world, who, pick, actions[pick.table]) for pick in picks),
                gear=title != "Contacts",
            )
        )
    return sections


def ratings(world: World, who: Character) -> Ratings:
    settings, build = world.settings, who.build
    return Ratings(
        build.metatype,
        {name: stats.natural(settings, build, name) for name in ATTRIBUTES},
        {key: skills.general(stats.of(world, who), key) for key in build.skills},
    )


def _ware(world: World, who: Character, pick: Pick) -> Item:
    settings, item, wear = world.settings, prices.describe(world.settings, pick), who.wear.get(pick.key, Wear())
    if pick not in upkeep.serviced(settings, who):
        return replace(item, value="")
    notes = [item.note, f"upkeep {yen(upkeep.cost(settings, pick))} a month"]
    notes += [f"{counted(wear.months, 'month')} unpaid"] if wear.months else []
    notes += ["cut out for this Combat Turn"] if wear.cut_out and wear.repair.works else []
    notes += ["being repaired"] if wear.booked else []
    repair = Button("Repair", "book-repair", who.id, {"ware": pick.key})
    return replace(
        item,
        value="" if wear.repair is Repair.WORKING else wear.repair.capitalize(),
        note=", ".join(notes),
        button=repair if pick in repairs.decayed(world, who) else None,
    )


def _possession(world: World, who: Character, pick: Pick, action: str) -> Item:
    item = prices.describe(world.settings, pick)
    row = world.settings.row(pick)
    if getattr(row, "device", False):
        return replace(item, value="", button=Button(item.label, "use-device", who.id, {"device": row.key}))
    return replace(item, value="", button=Button(item.label, action, who.id) if action else None)
