"""Lifestyle on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.downtime import upkeep
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Vision


@stats.personal
def sheet(world: World, who: Character) -> list[Section]:
    return [Section("Life", tuple(_life(world, who)))]


def _life(world: World, who: Character) -> Iterator[Item]:
    settings = world.settings
    if eyes := sorted(stats.of(world, who).eyes - {Vision.NORMAL}):
        yield Item("Vision", ", ".join(eyes).replace("_", "-").capitalize())
    if who.playable:
        lifestyle, due = settings.lifestyles[who.build.lifestyle], upkeep.monthly(settings, who)
        paid = "covered" if lifestyle.covers_upkeep else "paid apart" if who.pays_upkeep else "not being paid"
        rent = "Bought for good" if lifestyle.key == who.home else f"{yen(lifestyle.price)} a month"
        rent += f", {counted(who.months_missed, 'month')} behind" if who.months_missed else ""
        note = rent + (f". Upkeep of {yen(due)} is {paid}." if due else "")
        yield Item(
            "Lifestyle",
            lifestyle.name,
            note,
            button=None if who.draft else Button("Lifestyle", "lifestyle", who.id),
        )
