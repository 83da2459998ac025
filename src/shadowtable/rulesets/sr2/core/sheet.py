"""Skills and attributes on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.vocabulary import RATED


@stats.personal
def sheet(world: World, who: Character) -> list[Section]:
    if who.build.ice:
        return []
    tiles = tuple(replace(tile(world, who, name), button=_test(who, name)) for name in RATED)
    return [Section("Skills", tuple(_skills(world, who))), Section("Attributes", tiles, "tiles")]


def tile(world: World, who: Character, name: str) -> Item:
    stat = stats.of(world, who).explained[name]
    return Item(stat.name, str(stats.of(world, who).values[name]), explained=stat)


def _test(who: Character, test: str) -> Button:
    return Button("Test", "test", who.id, {"test": test})


def _skills(world: World, who: Character) -> Iterator[Item]:
    for key in sorted(who.build.skills):
        general, *narrower = skills.own_routes(stats.of(world, who), key)
        yield Item(
            general.name,
            str(general.rating.dice),
            ", ".join(each.label for each in narrower),
            button=_test(who, key),
        )
    if not who.npc:
        yield Item(who.build.language, str(skills.native_language(stats.of(world, who))), "Native language")
