"""X.07, as the table sees it."""

from collections.abc import Mapping

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.engine.actions import Actions
from shadowtable.engine.content import Row
from shadowtable.engine.ruleset import Ruleset
from shadowtable.rulesets.x07 import (
    attacks,
    editing,
    glance,
    grappling,
    grenades,
    injury,
    manoeuvres,
    opponents,
    rolling,
    sheet,
    testing,
)
from shadowtable.rulesets.x07.rules import ROUND, Rules
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.turns import Initiative

CHAPTERS = (attacks, grenades, grappling, manoeuvres, testing, injury, editing)


class X07(Ruleset[World, Character]):
    title = "X.07"
    world = World
    rules = Rules
    campaign_settings = ("level",)
    round_length = ROUND
    activities: Mapping[str, str] = {"waiting": "Waiting"}
    actions = Actions.of(*(chapter.action for chapter in CHAPTERS))
    turn_order = Initiative()

    demo_encounters = staticmethod(opponents.demo_encounters)
    opponent = staticmethod(opponents.opponent)
    moves = staticmethod(glance.moves)
    against = staticmethod(glance.against)
    glance = staticmethod(glance.glance)
    sheet = staticmethod(sheet.sheet)
    mark = staticmethod(editing.mark)
    boosts = staticmethod(rolling.edge)

    def samples(self, world: World) -> dict[str, Character]:
        return {
            key: Character(name=sample.name, build=sample.build) for key, sample in world.rules.samples.items()
        }

    def conditions(self, world: World) -> Mapping[str, Row]:
        return world.rules.conditions

    def plain_test(self, dice: int, comment: str) -> Notation:
        return Notation(Successes(dice), comment)

    def elapse(self, scene: Scene, length: int, activity: str) -> None:
        """Overflow is queued by the minute, and nothing else changes by itself."""


RULESET = X07()
