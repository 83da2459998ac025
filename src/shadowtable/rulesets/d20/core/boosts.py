"""Karma: a die added to a d20 roll after it is seen, once a round."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.parts import Boost
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.core.dice import D20
from shadowtable.rulesets.d20.state import Character, Scene, World

action = Actions(Faculty.MIND)


def can_spend(world: World, who: Character) -> bool:
    if (
        world.fight
        and who.karma_round
        and (world.settings.karma_renews_on_turn or who.karma_round == world.fight.round)
    ):
        return False
    return stats.karma_left(world, who) > 0


def having_spent(world: World, who: Character) -> Character:
    return replace(who, karma_spent=who.karma_spent + 1, karma_round=world.fight.round if world.fight else 0)


def is_lucky(world: World, who: Character) -> bool:
    """Fool's Luck gives its die once in each round, which the clock counts."""
    return who.lucky_at != world.clock and stats.of(world, who).value("luck") > 0


def boosts(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """A d20 typed into the roll box counts too."""
    if not (TEST in roller.tags if isinstance(dice, D20) else set(dice.sides) == {20}):
        return []
    sides, left = world.settings.karma_die, stats.karma_left(world, character)

    def add(face: int, _dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        gain = (face or rng.randint(1, sides)) + 1
        # A total that was typed in has no faces, and the natural die must outlast the bonus.
        faces = answer.faces or ((answer.count - dice.bonus,) if isinstance(dice, D20) else ())
        notes = (*answer.notes, f"1d{sides}+1 adds {gain}")
        return replace(answer, count=answer.count + gain, faces=faces, notes=notes)

    def offer(
        key: str, name: str, supply: str, note: str, pay: Callable[[Character], Character]
    ) -> list[Boost]:
        labels = {0: (key, f"{name}: +1d{sides}+1 ({supply})")}
        if character.real_dice:
            labels = {face: (f"{key}-{face}", f"{name}, d{sides} shows {face}") for face in range(1, sides + 1)}
        return [
            Boost(*named, note, partial(add, face), pay, last=True, added=True)
            for face, named in labels.items()
        ]

    found = []
    if is_lucky(world, character):
        found += offer("luck", "Fool's Luck", "free", "Fool's Luck", partial(replace, lucky_at=world.clock))
    if can_spend(world, character):
        found += offer("karma", "Karma", f"{left} left", "1 Karma spent", partial(having_spent, world))
    return found


@action("spend-karma", "Spend Karma on a talent", group="Rolls", offered=can_spend, topic="karma")
def spend_karma(scene: Scene) -> None:
    what = scene.ask.text("what", "On what", most=100)
    scene.declare(f"{scene.actor.name} spends 1 Karma{f': {what}' if what else ''}")
    scene.put(having_spent(scene.now, scene.actor))


def turn_begins(scene: Scene, who: Character) -> None:
    if who.karma_round and scene.now.settings.karma_renews_on_turn:
        scene.edit(who).karma_round = 0
