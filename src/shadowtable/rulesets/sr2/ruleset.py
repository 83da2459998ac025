"""SR2, as the table sees it."""

from collections.abc import Mapping

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.ruleset import Ruleset
from shadowtable.rulesets.sr2 import (
    blasts,
    dice_tests,
    editing,
    erratic,
    fighting,
    glance,
    healing,
    hindrances,
    house_rules,
    injury,
    karma,
    learning,
    running,
    sheet,
    skills,
    stats,
    stealth,
    tactic,
    upkeep,
)
from shadowtable.rulesets.sr2.builder import BUILDER
from shadowtable.rulesets.sr2.initiative import Phases
from shadowtable.rulesets.sr2.settings import COMBAT_TURN, Settings
from shadowtable.rulesets.sr2.state import Character, Exertion, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

_MODULES = (
    fighting,
    blasts,
    injury,
    dice_tests,
    stealth,
    karma,
    running,
    healing,
    upkeep,
    learning,
    editing,
    house_rules,
)


class SR2(Ruleset[World, Character]):
    world = World
    character = Character
    settings = Settings
    campaign_settings = ("overdamage",)
    round_length = COMBAT_TURN
    activities: Mapping[str, str] = {"rest": "At complete rest", "busy": "Up and about"}
    actions = Actions.of(*(module.action for module in _MODULES))
    turn_order = Phases()
    builder = BUILDER
    demos = editing.DEMOS

    opponent = staticmethod(editing.opponent)
    mark = staticmethod(editing.mark)
    glance = staticmethod(glance.glance)
    sheet = staticmethod(sheet.sheet)
    moves = staticmethod(fighting.moves)
    against = staticmethod(fighting.against)
    tactic = staticmethod(tactic.tactic)
    boosts = staticmethod(karma.rerolls)
    hindrances = staticmethod(hindrances.hindrances)
    affected = staticmethod(injury.follow_stability)
    leaving = staticmethod(erratic.settle)
    next_moment = staticmethod(upkeep.next_bill)
    new_night = staticmethod(karma.refill)

    def is_out(self, world: World, character: Character) -> bool:
        return stats.is_out(character)

    def ratings(self, world: World, character: Character) -> Ratings:
        settings, build = world.settings, character.build
        return Ratings(
            build.metatype,
            {name: stats.natural(settings, build, name) for name in ATTRIBUTES},
            {key: skills.general(settings, character, key) for key in build.skills},
        )

    def lifted(self, scene: Scene, character: Character, effect: Effect) -> None:
        injury.follow_stability(scene, character)

    def plain_test(self, dice: int, comment: str) -> Notation:
        # At the usual target number a 6 has succeeded already, so nothing needs to explode.
        return Notation(Successes(dice, dice_tests.USUAL_TARGET, glitches=False), comment)

    def elapse(self, scene: Scene, length: int, activity: str) -> None:
        living = [who for who in scene.everyone() if not who.dead]
        scene.each(living, lambda who: healing.rest(scene, who, length, until_awake=activity != "rest"))
        for who in living:
            if length and who.exertion != Exertion():
                scene.edit(who).exertion = Exertion()
        upkeep.send_bills(scene, scene.now.clock + length)

    def usual_pay(self, world: World) -> dict[str, int]:
        return {"karma": 4, "nuyen": 5000}


RULESET = SR2()
