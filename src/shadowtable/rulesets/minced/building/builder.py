"""The builder: its steps, its review, and a character's first day."""

from collections.abc import Sequence

from shadowtable.engine.system.builder import Budget, Builder, Review, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced import inventory, sheet, situations, stats
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.building import budgets, shelves, steps
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

FIRST_PRIORITIES = {"attributes": 3, "skills": 2, "nuyen": 1, "magic": 0}


class RunnerBuilder(Builder[World, Character]):
    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.chapters = chapters
        choices = {name: options for chapter in chapters for name, options in chapter.choices.items()}
        self.steps = (
            Step("priorities", "Priorities", steps.priorities),
            Step("attributes", "Attributes", steps.attributes),
            Step("skills", "Skills", steps.skills),
            Step("knowledge", "Knowledge", steps.knowledge),
            Step("specializations", "Specializations", steps.specializations),
            Step("qualities", "Qualities", shelves=[shelves.quality_shelf(choices)]),
            Step("gear", "Gear", shelves=[shelves.WEAPONS, shelves.ARMOR, shelves.GEAR]),
            Step("ware", "Ware", shelves=[shelves.WARE]),
            *(step for chapter in chapters for step in chapter.steps),
        )

    def blank(self, world: World) -> Character:
        build = Build(metatype="human", priorities=FIRST_PRIORITIES, attributes=dict.fromkeys(ATTRIBUTES, 1))
        return Character(name="", build=build)

    def review(self, world: World, character: Character) -> Review:
        settings, build = world.settings, character.build
        own = [
            budgets.priorities(settings, build),
            budgets.attribute_points(settings, build),
            *budgets.skill_points(settings, build),
            *self._resources(world, character),
        ]
        faults = [
            f"{each.label}: {each.spent - each.allowed:,} over." for each in own if each.spent > each.allowed
        ]
        faults += budgets.faults(settings, build)
        faults += (fault for chapter in self.chapters for fault in chapter.faults(world, character))
        return Review(
            [*own, *(each for chapter in self.chapters for each in chapter.budgets(world, character))], faults
        )

    def figures(self, world: World, character: Character) -> list[Item]:
        weapons = inventory.carried(world.settings, character.build)
        return [
            *(item for chapter in self.chapters for item in chapter.figures(world, character)),
            *(Item(each.name, inventory.weapon_pool(world, character, each).summary) for each in weapons),
            Item("Reaction Class", str(stats.value(world, character, "reaction"))),
            *sheet.defences(world, character),
            sheet.essence(world, character),
        ]

    def starting_money(self, world: World, character: Character) -> int:
        _points, nuyen = self._resources(world, character)
        return int(nuyen.allowed - nuyen.spent)

    def finish(self, scene: Scene, character: Character) -> None:
        settings, build = scene.now.settings, character.build
        affordable = [row for row in settings.lifestyles.values() if row.least_nuyen <= character.nuyen]
        suggested = max(affordable, key=lambda row: row.level).key if affordable else ""
        debt = -(-budgets.on_credit(settings, build) * 3 // 2)
        draft = scene.edit(character)
        draft.lifestyle, draft.debt = build.option("creature-of-comfort") or suggested, debt
        if build.quality("loss-of-confidence"):
            situations.shake(scene, character)
        for chapter in self.chapters:
            chapter.finish(scene, scene.current(character))

    def _resources(self, world: World, character: Character) -> tuple[Budget, Budget]:
        elsewhere = sum(chapter.resource_points(world, character) for chapter in self.chapters)
        return budgets.resources(world.settings, character.build, elsewhere)
