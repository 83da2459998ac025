"""Skills and stats on a sheet."""

from collections.abc import Iterable

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import dice_tests
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Skill

SECRET = ("perception", "sneak", "composure", "pathogens")


def sheet(world: World, character: Character) -> list[Section]:
    tiles = skill_tiles(world, character, (row for row in learned(world, character) if not row.knowledge))
    return [Section("Skills", tiles, "tiles")]


def secret_pools(world: World, character: Character) -> list[Item]:
    pools = {test: dice_tests.pool_for(world, character, test) for test in SECRET if character.kind.living}
    return [
        Item(
            pool.title,
            str(pool.dice.value),
            explained=pool.dice,
            button=Button(pool.title, "test", character.id, {"test": test, "secret": "on"}, at_once=True),
        )
        for test, pool in pools.items()
    ]


def learned(world: World, character: Character) -> list[Skill]:
    build = character.build
    return [
        row
        for key, row in world.settings.skills.items()
        if not row.innate and (build.skills.get(key) or build.option("aptitude") == key)
    ]


def skill_tiles(world: World, character: Character, skills: Iterable[Skill]) -> tuple[Item, ...]:
    return tuple(_skill(world, character, skill) for skill in skills)


def _skill(world: World, character: Character, skill: Skill) -> Item:
    """The tile shows the pool."""
    build, key = character.build, skill.key
    name = dice_tests.skill_name(build, skill)
    name = name.removeprefix("Knowledge (").removesuffix(")") if skill.knowledge else name
    rating, special = stats.skill(world, character, key), build.specializations.get(key)
    if not dice_tests.can_roll(build, skill):
        return Item(name, str(rating), "rating")
    dice = dice_tests.pool_for(world, character, key).dice
    note = f"rating {rating}{f', {special}' if special else ''}"
    return Item(name, str(dice.value), note, button=Button(name, "test", character.id, {"test": key}))


def stat_tile(world: World, character: Character, name: str) -> Item:
    stat = stats.stat(world, character, name)
    return Item(stat.name, str(stat.value), explained=stat)
