"""Healing and lasting damage on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.clock import duration
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.health import bills, care, mending
from shadowtable.rulesets.sr2.state import Character, Mending, World


def sheet(world: World, who: Character) -> list[Section]:
    missing = (Item(row.name, note=row.about, origin=row.origin) for row in stats.of(world, who).missing)
    return [Section("Healing", (*_wound(world, who), *missing))]


def _wound(world: World, who: Character) -> Iterator[Item]:
    if not care.is_hurt(world, who):
        return
    settings, so_far = world.settings, who.mending or Mending()
    row = settings.care[so_far.care]
    daily = bills.a_day(settings, who, row) * who.playable
    outlook = f"{duration(so_far.left)} to go" if so_far.left else "Heals with rest"
    yield Item(
        f"{bills.wound_row(settings, who.monitor.physical).name} wound",
        "Needs a doctor" if mending.lacks_a_doctor(settings, who) else outlook,
        row.name + (f", {yen(daily)} a day" if daily else ""),
        mending.stage_target(settings, who, so_far),
        button=Button("Medical care", "care", who.id),
    )
