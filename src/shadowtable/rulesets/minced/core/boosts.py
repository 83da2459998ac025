"""Karma for a second roll, and Edge."""

from random import Random
from typing import Any

from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Boost
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import pools, rolling, rules
from shadowtable.rulesets.minced.core.dice_tests import ask_threshold, failure
from shadowtable.rulesets.minced.core.pools import FREE_REROLL, Pool
from shadowtable.rulesets.minced.core.rules import UNSKILLED
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions()


def rerolls(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """A whole test can be rolled again, once."""
    if TEST not in roller.tags:
        return []

    def reroll(_dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        faces = dice.throw(rng)
        return replace(answer, faces=faces, count=dice.count(faces))

    if FREE_REROLL in roller.tags:
        return [Boost("reroll", "Daredevil: roll again", "Rolled again, for daring", reroll, lambda who: who)]
    cost = world.settings.reroll_karma
    if character.karma < cost:
        return []

    def pay(who: Character) -> Character:
        return replace(who, karma=who.karma - cost)

    return [Boost("reroll", f"Roll again for {cost} karma", f"Rolled again for {cost} karma", reroll, pay)]


def has_edge(world: World, actor: Character) -> bool:
    return stats.edge_left(world, actor) > 0


def edge_pool(world: World, character: Character) -> Pool:
    pool = pools.of(world, character, "Edge", [pools.part(world, character, "edge")], "edge_tests")
    return replace(pool, face=UNSKILLED, topic="edge")


def spend_edge(scene: Scene) -> None:
    scene.edit(scene.actor).edge_spent = scene.current(scene.actor).edge_spent + 1


@action("edge", "Test your luck", group="Tests", needs=Faculty.LIFE, offered=has_edge, topic="edge")
def edge(scene: Scene) -> None:
    threshold = ask_threshold(scene)
    pool = edge_pool(scene.world, scene.actor)
    rolling.show(scene, pool, threshold)
    scene.ask.note(f"{counted(stats.edge_left(scene.world, scene.actor), 'Edge test')} left tonight.")
    scene.declare(f"{scene.actor.name}: Edge", spend_edge)
    count = rolling.roll(scene, pool)
    scene.say(
        "Luck holds." if rules.passes(count, threshold) else failure(scene, pool, count),
        verdict="Luck holds" if rules.passes(count, threshold) else "Out of luck",
        tone=Tone.GOOD if rules.passes(count, threshold) else Tone.PLAIN,
    )


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.edit(character).edge_spent = 0
    scene.say("Everyone has all their Edge tests again.")
