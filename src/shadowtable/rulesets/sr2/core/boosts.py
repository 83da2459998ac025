"""The Karma Pool: bought dice, rerolls and averted fumbles."""

from functools import partial
from random import Random
from typing import Any

from shadowtable.dice import pools as dice_pools
from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.parts import Boost
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core.dice import Exploding
from shadowtable.rulesets.sr2.state import Character, Scene, World

REROLLS = 3

action = Actions()


def size(world: World, who: Character) -> int:
    return who.karma_gained + (0 if who.npc else stats.of(world, who).values["karma_pool"])


def left(world: World, who: Character) -> int:
    return max(0, size(world, who) - who.karma_spent)


def spend(points: int, who: Character) -> Character:
    return replace(who, karma_spent=who.karma_spent + points)


def averts_fumble(scene: Scene, who: Character, bought: int) -> bool:
    # The offer rests on the world as declared, so that it stays the same while the action waits.
    options = {"accept": "Take the fumble", "avert": "Spend 1 Karma: a plain failure"}
    wants = (
        left(scene.world, who) > bought
        and scene.choose(who, "A fumble", options, "accept", needs=Faculty.LIFE) == "avert"
    )
    if not (wants and left(scene.now, scene.current(who))):
        return False
    scene.put(spend(1, scene.current(who)))
    scene.say(f"{who.name} spends 1 Karma, and only fails.", who, audience=numbers_audience(who))
    return True


def rerolls(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """Each reroll of the same test costs 1 more than the last."""
    points = left(world, character)
    if not isinstance(dice, dice_pools.Pool) or TEST not in roller.tags:
        return []

    def reroll(_dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        if isinstance(dice, Exploding) and dice.fumbles(answer.faces):
            raise IllegalError(
                "A fumble cannot be rerolled. Keep it: 1 Karma can then make it a plain failure."
            )
        faces = dice.reroll_failures(answer.faces, rng)
        return replace(
            answer, faces=faces, count=max(0, answer.count + dice.count(faces) - dice.count(answer.faces))
        )

    return [
        Boost(
            f"karma-{cost}",
            f"Reroll failures: {cost} Karma ({points} left)",
            f"{cost} Karma rerolled the failures",
            reroll,
            partial(spend, cost),
            after=f"karma-{cost - 1}" if cost > 1 else "",
        )
        for cost in range(1, min(points, REROLLS) + 1)
    ]


def refill(scene: Scene) -> None:
    for character in scene.everyone():
        if character.karma_spent:
            scene.edit(character).karma_spent = 0
    scene.say("Every Karma Pool is full.")


@action("refill-karma", "Refill the Karma Pools", by=By.TABLE, group="The scene", topic="karma")
def refill_by_hand(scene: Scene) -> None:
    scene.declare("The encounter is over")
    refill(scene)
