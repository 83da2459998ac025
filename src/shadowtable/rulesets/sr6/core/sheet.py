"""Skills and attributes on the sheet."""

from collections.abc import Iterator
from dataclasses import replace

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import essence, fields_of, natural
from shadowtable.rulesets.sr6.core.dice_tests import pool_for
from shadowtable.rulesets.sr6.core.pools import DERIVED
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, SKILLS

SECRET = ("perception", "stealth", "judge_intentions", "composure")


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    if character.machine:
        tests = ("piloting", "perception", "stealth")
        return [Section("Tests", tuple(pool_item(world, character, name) for name in tests), "tiles")]
    trained = [name for name in SKILLS if character.build.skills.get(name)]
    untrained = [name for name in SKILLS if name not in trained and world.settings.skills[name].untrained]
    return [
        Section("Skills", tuple(pool_item(world, character, name) for name in (*trained, *DERIVED)), "tiles"),
        Section("Untrained", tuple(pool_item(world, character, name) for name in untrained), "tiles"),
        Section("Attributes", tuple(attribute_items(world, character)), "tiles"),
    ]


def pool_item(world: World, character: Character, test: str) -> Item:
    pool, build = pool_for(world, character, test), character.build
    fields = [
        f"{field} +{dice}"
        for fields, dice in ((build.specializations, 2), (build.expertises, 3))
        for field in fields_of(fields.get(test, ""))
    ]
    rank = [f"rank {build.skills[test]}"] if build.skills.get(test) else []
    return Item(
        pool.title,
        str(pool.size),
        pool.fails or ", ".join([*rank, *fields]),
        button=Button(pool.title, "test", character.id, {"test": test}),
    )


def secret_pools(world: World, character: Character) -> list[Item]:
    def rolled_unseen(test: str) -> Item:
        tile = pool_item(world, character, test)
        values = {"test": test, "who": character.id, "secret": "on"}
        return replace(tile, note="", button=Button(tile.label, "ask-test", "", values))

    return [rolled_unseen(test) for test in SECRET[: 2 if character.machine else None]]


def attribute_items(world: World, character: Character) -> Iterator[Item]:
    for name in ATTRIBUTES:
        if born := natural(world.settings, character.build, name):
            stat = stats.of(world, character).stat(name)
            notes = [f"natural {born}"] * (stat.value != born) + [f"maximum −{character.body_lost}"] * (
                name == "body" and character.body_lost > 0
            )
            yield Item(stat.name, str(stat.value), ", ".join(notes), explained=stat)
    yield Item("Essence", f"{essence(world.settings, character.build).normalize():f}")
