"""Minced, as the table sees it."""

from collections.abc import Sequence

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.old_chapters import InChapters
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.widgets import Button, Glance, Section
from shadowtable.rulesets.minced import (
    care,
    fighting,
    glance,
    injury,
    obligations,
    opponents,
    rolling,
    sheet,
    stats,
)
from shadowtable.rulesets.minced.building import advancement
from shadowtable.rulesets.minced.building.builder import RunnerBuilder
from shadowtable.rulesets.minced.chapters import CHAPTERS
from shadowtable.rulesets.minced.hindrances import can, hindrances
from shadowtable.rulesets.minced.matrix import fleet, jacking
from shadowtable.rulesets.minced.settings import ROUND, Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.turns import Initiative
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

action = Actions()


@action("fallen", "Down", by=By.QUEUE, quiet=True)
def fallen(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} is down")
    for chapter in CHAPTERS:
        if scene.actor_id in scene.now.characters:
            chapter.fallen(scene, scene.current(scene.actor))


class Minced(InChapters[World, Character]):
    world = World
    character = Character
    settings = Settings
    chapters = CHAPTERS
    campaign_settings = ("method",)
    round_length = ROUND
    activities = care.ACTIVITIES
    actions = Actions.of(action, *(chapter.actions for chapter in CHAPTERS), advancement.action)
    turn_order = Initiative(CHAPTERS)
    builder = RunnerBuilder(CHAPTERS)
    demos = opponents.DEMOS

    opponent = staticmethod(opponents.opponent)
    hindrances = staticmethod(hindrances)
    packed = staticmethod(fleet.packed)
    next_moment = staticmethod(jacking.next_to_come_out)
    is_out = staticmethod(stats.is_out)
    against = staticmethod(fighting.against)
    boosts = staticmethod(rolling.rerolls)

    def ratings(self, world: World, character: Character) -> Ratings:
        build, skills = (
            character.build,
            ((key, stats.skill(world, character, key)) for key in world.settings.skills),
        )
        attributes = {name: build.natural(name) for name in ATTRIBUTES}
        return Ratings(build.metatype, attributes, {key: rating for key, rating in skills if rating})

    def glance(self, world: World, character: Character) -> Glance:
        tracks = [track for chapter in CHAPTERS for track in chapter.tracks(world, character)]
        return glance.glance(world, character, tracks)

    def sheet(self, world: World, character: Character) -> list[Section]:
        return sheet.sheet(world, character, self.sections(world, character))

    def mark(self, scene: Scene, character: Character, track: str, marked: int) -> None:
        for chapter in CHAPTERS:
            chapter.mark(scene, character, track, marked)

    def affected(self, scene: Scene, character: Character) -> None:
        injury.announce(scene, scene.character(character.id))

    def lifted(self, scene: Scene, character: Character, effect: Effect) -> None:
        injury.announce(scene, scene.character(character.id))
        for chapter in CHAPTERS:
            chapter.lifted(scene, character, effect.key)

    def leaving(self, scene: Scene, character: Character) -> None:
        for chapter in CHAPTERS:
            if character.id in scene.now.characters:
                chapter.leaving(scene, scene.current(character))

    def plain_test(self, dice: int, comment: str) -> Notation:
        return Notation(Successes(dice, glitches=False), comment)

    def tactic(self, world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
        """A specialist's chapter has the first word, and plain fighting the last."""
        turn = world.turn(actor)
        if not can(world, actor, Faculty.MIND) or (
            turn and turn.acted and not stats.absent(actor) and stats.tangible(actor)
        ):
            return None
        for chapter in reversed(CHAPTERS):
            if buttons := chapter.tactic(world, actor, foes):
                return buttons[0]
        return None

    def elapse(self, scene: Scene, length: int, activity: str) -> None:
        # Whoever is out of their body does not rest.
        away = {key for key, each in scene.now.characters.items() if stats.absent(each)}
        super().elapse(scene, length, activity)
        obligations.pass_time(scene, length)
        for key in list(scene.now.characters):
            character = scene.now.characters.get(key)
            if character and care.pass_time(scene, character, length, care.ACTIVE if key in away else activity):
                for chapter in CHAPTERS:
                    chapter.slept(scene, scene.current(character))

    def usual_pay(self, world: World) -> dict[str, int]:
        return {"karma": 5, "nuyen": 5000}


RULESET = Minced()
