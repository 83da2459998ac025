"""The builder: its steps, and a character's first day."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Builder, Review, Step
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.building import sheet, shelves, steps, techniques
from shadowtable.rulesets.minced.building.review import on_credit, resources, review
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.core import situations
from shadowtable.rulesets.minced.health.sheet import defences
from shadowtable.rulesets.minced.legwork import contacts
from shadowtable.rulesets.minced.magic import shelves as magic
from shadowtable.rulesets.minced.matrix import shelves as matrix
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.rigging import shelves as rigging
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

FIRST_PRIORITIES = {"attributes": 3, "skills": 2, "nuyen": 1, "magic": 0}


class RunnerBuilder(Builder[World, Character]):
    steps = (
        Step("priorities", "Priorities", steps.priorities),
        Step("attributes", "Attributes", steps.attributes),
        Step("skills", "Skills", steps.skills),
        Step("knowledge", "Knowledge", steps.knowledge),
        Step("specializations", "Specializations", steps.specializations),
        Step("qualities", "Qualities", shelves=[shelves.QUALITIES]),
        Step("gear", "Gear", shelves=[shelves.WEAPONS, shelves.ARMOR, shelves.GEAR]),
        Step("ware", "Ware", shelves=[shelves.WARE]),
        Step("contacts", "Contacts and martial arts", shelves=[contacts.SHELF, techniques.SHELF]),
        magic.STEP,
        matrix.STEP,
        Step("electronics", "Decks and drones", shelves=[matrix.DECKS, matrix.PROGRAMS, rigging.DRONES]),
    )

    def blank(self, world: World) -> Character:
        build = Build(metatype="human", priorities=FIRST_PRIORITIES, attributes=dict.fromkeys(ATTRIBUTES, 1))
        return Character(name="", build=build)

    def with_picks(self, character: Character, picks: tuple[Pick, ...]) -> Character:
        return garage.after_parting(
            replace(character, build=replace(character.build, picks=picks)), character.build
        )

    def review(self, world: World, character: Character) -> Review:
        return review(world, character)

    def figures(self, world: World, character: Character) -> list[Item]:
        weapons = arms.carried(stats.of(world, character))
        return [
            *magic.figures(world, character),
            *matrix.figures(world, character),
            *(Item(each.name, arms.weapon_pool(world, character, each).summary) for each in weapons),
            Item("Reaction Class", str(stats.value(world, character, "reaction"))),
            *defences(world, character),
            sheet.essence(world, character),
        ]

    def starting_money(self, world: World, character: Character) -> int:
        _points, nuyen = resources(world, character)
        return int(nuyen.allowed - nuyen.spent)

    def finish(self, scene: Scene, character: Character) -> None:
        settings, build = scene.now.settings, character.build
        affordable = [row for row in settings.lifestyles.values() if row.least_nuyen <= character.nuyen]
        suggested = max(affordable, key=lambda row: row.level).key if affordable else ""
        debt = -(-on_credit(settings, build) * 3 // 2)
        runner = scene.edit(character)
        runner.lifestyle, runner.debt = build.option("creature-of-comfort") or suggested, debt
        if build.quality("loss-of-confidence"):
            situations.shake(scene, character)


def ratings(world: World, character: Character) -> Ratings:
    build = character.build
    skills = {key: rating for key in world.settings.skills if (rating := stats.skill(world, character, key))}
    return Ratings(build.metatype, {name: build.natural(name) for name in ATTRIBUTES}, skills)
