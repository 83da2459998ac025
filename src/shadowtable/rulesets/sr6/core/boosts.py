"""The Edge that changes a roll once it has been seen."""

from collections.abc import Callable
from random import Random
from typing import Any

from shadowtable.dice import pools as dice_pools
from shadowtable.dice.roll import Faces, Roll
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.parts import Boost
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.state import Character, World

Amend = Callable[[Roll[Any], Answer, Random], Answer]


def boosts(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """One boost to a test, though it can be bought several times over."""
    if TEST not in roller.tags or not isinstance(dice, dice_pools.Pool):
        return []
    offers: list[tuple[str, int, str, Amend]] = [
        ("reroll-1", 1, "reroll a die", _rerolling(1)),
        ("reroll-2", 2, "reroll 2 dice", _rerolling(2)),
        ("reroll-3", 3, "reroll 3 dice", _rerolling(3)),
        ("plus-one", 2, "+1 to a die", _plus_one),
        ("hit", 3, "one more hit", _adding(1)),
        ("reroll-all", 4, "reroll all misses", _reroll_all),
        (
            "plus-two",
            4,
            "+1 to 2 dice",
            lambda dice, answer, rng: _plus_one(dice, _plus_one(dice, answer, rng), rng),
        ),
        ("hit-2", 6, "two more hits", _adding(2)),
    ]
    free = edge.fleeting(world, character, roller.tags)
    left = edge.spendable(world, character, roller.tags) + free
    return [
        Boost(
            key,
            f"{cost} Edge: {text}",
            f"{cost} Edge: {text}",
            amend,
            _paying(max(0, cost - free)),
            last=True,
            added=key.startswith("hit"),
        )
        for key, cost, text, amend in offers
        if cost <= left
    ]


def _paying(cost: int) -> Callable[[Character], Character]:
    return lambda who: replace(who, edge_shift=who.edge_shift - cost)


def _showing(dice: Roll[Any], answer: Answer, faces: Faces) -> Answer:
    return replace(answer, faces=faces, count=answer.count + dice.count(faces) - dice.count(answer.faces))


def _adding(hits: int) -> Amend:
    return lambda _dice, answer, _rng: replace(answer, count=answer.count + hits)


def _rerolling(most: int) -> Amend:
    def amend(dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
        misses = sorted((face, index) for index, face in enumerate(answer.faces) if face < 5)
        if not misses:
            raise IllegalError("Every die is a hit already.")
        chosen = {index for _face, index in misses[:most]}
        faces = tuple(rng.randint(1, 6) if index in chosen else face for index, face in enumerate(answer.faces))
        return _showing(dice, answer, faces)

    return amend


def _plus_one(dice: Roll[Any], answer: Answer, _rng: Random) -> Answer:
    faces = list(answer.faces)
    worth_raising = [face for face in (4, 1) if face in faces]
    if not worth_raising:
        raise IllegalError("No die shows 4 or 1, so +1 would change nothing.")
    faces[faces.index(worth_raising[0])] += 1
    return _showing(dice, answer, tuple(faces))


def _reroll_all(dice: Roll[Any], answer: Answer, rng: Random) -> Answer:
    if dice.remark(answer.faces):
        raise IllegalError("After a glitch, the misses cannot all be rerolled.")
    return _rerolling(len(answer.faces))(dice, answer, rng)
