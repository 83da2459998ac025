"""Figures, abilities, saves and skills, on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.core import pools
from shadowtable.rulesets.d20.core.dice import Mode
from shadowtable.rulesets.d20.core.pools import Check
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

_SECRET = ("perception", "insight", "stealth", "investigation")
_TRAINING = {"Proficiency": "proficient", "Expertise": "expert"}


def sheet(world: World, character: Character) -> list[Section]:
    trained = stats.of(world, character).skills
    skills = sorted(world.settings.skills, key=lambda key: world.settings.skills[key].name)
    if character.build.block:
        skills = [key for key in skills if key in trained or key == "perception"]
    saves = (_roll(pools.save(world, character, key), f"save.{key}", name) for key, name in ABILITIES.items())
    sections = [
        Section("Figures", tuple(figures(world, character)), "tiles"),
        Section("Abilities", tuple(abilities(world, character)), "tiles"),
        Section("Saves", tuple(saves), "tiles"),
        Section(
            "Skills", tuple(_roll(pools.skill_check(world, character, key), key) for key in skills), "tiles"
        ),
    ]
    return [section for section in sections if section.items]


def secret_pools(world: World, character: Character) -> list[Item]:
    checks = {key: pools.skill_check(world, character, key) for key in _SECRET}
    return [
        replace(
            _roll(check, key),
            note="",
            button=Button(check.title, "ask-test", values={"test": key, "who": character.id, "secret": "on"}),
        )
        for key, check in checks.items()
    ]


def _number(number: Explained, note: str = "") -> Item:
    return Item(number.name, str(number.value), note, explained=number if number.parts else None)


def figures(world: World, who: Character) -> Iterator[Item]:
    initiative = pools.initiative(world, who)
    yield _number(stats.of(world, who).armor_class)
    yield _number(stats.of(world, who).hit_points)
    yield _number(stats.of(world, who).threshold)
    yield _number(stats.of(world, who).hardness)
    yield _number(stats.of(world, who).stat("ballistic", "Ballistic Hardness"))
    yield Item("Initiative", signed(initiative.bonus.value), explained=initiative.bonus)
    yield Item("Speed", f"{stats.of(world, who).speed} ft")
    yield Item("Proficiency", signed(stats.of(world, who).proficiency))


def abilities(world: World, who: Character) -> Iterator[Item]:
    for key in ABILITIES:
        score = stats.of(world, who).ability(key)
        yield Item(score.name, f"{score.value} ({signed(stats.of(world, who).modifier(key))})", explained=score)


def _roll(check: Check, test: str, label: str = "") -> Item:
    trained = [_TRAINING[part.label] for part in check.bonus.parts if part.label in _TRAINING]
    mode = ["fails"] if check.dooms else [] if check.die.mode is Mode.NORMAL else [check.die.mode.value]
    passive = [f"passive {check.passive}"] if test == "perception" else []
    button = Button(check.title, "test", check.who.id, {"test": test})
    return Item(
        label or check.title, signed(check.bonus.value), ", ".join([*trained, *mode, *passive]), button=button
    )
