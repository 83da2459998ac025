"""Edge."""

from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.dice import pools as dice_pools
from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.system.parts import Boost
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.state import Character, Scene, World


def edge(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    left = stats.edge_left(world, character)
    if not left or not isinstance(dice, dice_pools.Pool) or TEST not in roller.tags:
        return []

    def reroll(_dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        faces = dice.reroll_failures(answer.faces, rng)
        return replace(answer, faces=faces, count=answer.count + dice.count(faces) - dice.count(answer.faces))

    def pay(who: Character) -> Character:
        return replace(who, edge_spent=who.edge_spent + 1)

    return [Boost("edge", f"Edge: reroll failures ({left} left)", "Edge rerolled the failures", reroll, pay)]


def refill_edge(scene: Scene) -> None:
    for character in scene.everyone():
        scene.edit(character).edge_spent = 0
    scene.say("Everyone's Edge is full.")
