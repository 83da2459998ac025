"""X.07, as the table sees it."""

from collections.abc import Sequence
from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.old_chapters import InChapters, nothing
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Button, Section
from shadowtable.rulesets.x07 import (
    costs,
    editing,
    fighting,
    glance,
    grappling,
    hindrances,
    injury,
    opponents,
    rolling,
    sheet,
    stats,
)
from shadowtable.rulesets.x07.building import chapter as building
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.downtime import chapter as downtime
from shadowtable.rulesets.x07.downtime.rest import ACTIVITIES, rent_day
from shadowtable.rulesets.x07.legwork import chapter as legwork
from shadowtable.rulesets.x07.magic import chapter as magic
from shadowtable.rulesets.x07.magic import spirits, sustaining
from shadowtable.rulesets.x07.matrix import chapter as matrix
from shadowtable.rulesets.x07.rigging import chapter as rigging
from shadowtable.rulesets.x07.rigging import fleet, severing
from shadowtable.rulesets.x07.settings import ROUND, Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.turns import Initiative
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES

CHAPTERS = [module.CHAPTER for module in (fighting, magic, matrix, rigging, legwork, downtime, building)]
TACTICIANS: list[Chapter] = [chapter for chapter in reversed(CHAPTERS) if chapter.tactic is not nothing]


class TurnOrder(Initiative):
    def finish(self, scene: Scene) -> None:
        scene.say("Wounds and effects stay as they are.")
        for chapter in CHAPTERS:
            chapter.fight_over(scene)


class X07(InChapters[World, Character]):
    world = World
    character = Character
    settings = Settings
    chapters = CHAPTERS
    campaign_settings = ("level",)
    round_length = ROUND
    activities = ACTIVITIES
    actions = Actions.of(*(chapter.actions for chapter in CHAPTERS))
    turn_order = TurnOrder()
    builder = building.BUILDER
    demos = opponents.DEMOS

    opponent = staticmethod(opponents.opponent)
    against = staticmethod(fighting.against)
    glance = staticmethod(glance.glance)
    is_out = staticmethod(stats.is_out)
    hindrances = staticmethod(hindrances.hindrances)
    mark = staticmethod(editing.mark)
    boosts = staticmethod(rolling.edge)
    next_moment = staticmethod(rent_day)
    usual_pay = staticmethod(building.usual_pay)
    packed = staticmethod(fleet.packed)

    def ratings(self, world: World, character: Character) -> Ratings:
        natural = replace(character, build=replace(character.build, picks=()), effects=())
        attributes = {label.lower(): stats.value(world, natural, name) for name, label in ATTRIBUTES.items()}
        return Ratings(character.build.metatype, attributes, character.build.skills)

    def sheet(self, world: World, character: Character) -> list[Section]:
        return sheet.sheet(world, character, self.sections(world, character))

    def affected(self, scene: Scene, character: Character) -> None:
        character = scene.current(character)
        if not hindrances.can(scene.now, character, Faculty.BODY):
            grappling.loosen(scene, character)
        if character.effect(hindrances.ASTRAL):
            severing.sever(scene, character)

    def leaving(self, scene: Scene, character: Character) -> None:
        spirits.part(scene, character)
        severing.leaving(scene, character)

    def lifted(self, scene: Scene, character: Character, effect: Effect) -> None:
        sustaining.lifted(scene, character, effect)
        # Someone who is no longer stable bleeds again.
        injury.set_monitor(scene, character, character.monitor)

    def tactic(self, world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
        """A specialist's chapter has the first word, and plain fighting the last."""
        if costs.ready(world, actor):
            for chapter in TACTICIANS:
                for button in chapter.tactic(world, actor, foes):
                    if hindrances.can(world, actor, self.actions[button.action].needs):
                        return button
        return None


RULESET = X07()
