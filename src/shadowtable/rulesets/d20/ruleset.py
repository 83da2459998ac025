"""The d20 system, as the table sees it."""

from dataclasses import replace

from shadowtable.dice.notation import Notation
from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.ruleset import Ruleset
from shadowtable.rulesets.d20 import (
    advancement,
    areas,
    arms,
    attacks,
    buttons,
    checks,
    cover,
    dice_tests,
    downtime,
    dying,
    editing,
    glance,
    hindrances,
    karma,
    manoeuvres,
    opponents,
    recovery,
    reeling,
    rests,
    review,
    sheet,
    spells,
    stats,
    tactics,
    turns,
)
from shadowtable.rulesets.d20.builder import Workshop
from shadowtable.rulesets.d20.settings import ROUND, Settings
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES

USUAL_PAY = 2000
_FIGHTING = (attacks, areas, arms, manoeuvres, cover, spells, turns)
_THE_REST = (reeling, recovery, dying, dice_tests, karma, rests, editing, advancement)


class D20System(Ruleset[World, Character]):
    world = World
    character = Character
    settings = Settings
    round_length = ROUND
    activities = downtime.ACTIVITIES
    actions = Actions.of(*(module.action for module in (*_FIGHTING, *_THE_REST)))
    turn_order = turns.Initiative()
    builder = Workshop()
    demos = opponents.DEMOS

    opponent = staticmethod(opponents.opponent)
    glance = staticmethod(glance.glance)
    sheet = staticmethod(sheet.sheet)
    board = staticmethod(cover.board)
    moves = staticmethod(buttons.moves)
    against = staticmethod(buttons.against)
    tactic = staticmethod(tactics.tactic)
    hindrances = staticmethod(hindrances.hindrances)
    leaving = staticmethod(turns.leaving)
    mark = staticmethod(editing.mark)
    affected = staticmethod(editing.affected)
    boosts = staticmethod(karma.boosts)
    elapse = staticmethod(downtime.elapse)
    next_moment = staticmethod(downtime.next_moment)

    def is_out(self, world: World, character: Character) -> bool:
        return stats.is_out(character)

    def ratings(self, world: World, character: Character) -> Ratings:
        natural = replace(character, effects=())
        scores = {name.lower(): review.natural_score(world, natural, key) for key, name in ABILITIES.items()}
        trained = sorted(stats.of(world, natural).skills)
        skills = {key.replace("-", "_"): checks.skill_check(world, natural, key).bonus.value for key in trained}
        return Ratings(character.build.species, scores, skills)

    def plain_test(self, dice: int, comment: str) -> Notation:
        """A bare number is the bonus to a d20."""
        return Notation(total(1, 20, bonus=dice), comment)

    def new_night(self, scene: Scene) -> None:
        scene.say("Nothing renews by itself: Karma comes back with a new level, and the rest with a long rest.")

    def usual_pay(self, world: World) -> dict[str, int]:
        return {"nuyen": USUAL_PAY}


RULESET = D20System()
