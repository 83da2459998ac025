"""Edge: holding it, gaining it, and the boosts that change a roll."""

from collections.abc import Callable
from random import Random
from typing import Any

from shadowtable.dice import pools as dice_pools
from shadowtable.dice.roll import Faces, Roll
from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.frozen import remembered, replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.parts import Boost
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats, statuses
from shadowtable.rulesets.sr6.passives import by_build
from shadowtable.rulesets.sr6.pools import BODILY, Pool
from shadowtable.rulesets.sr6.rows import Bar
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World

Amend = Callable[[Roll[Any], Answer, Random], Answer]


def sharers(world: World, character: Character) -> list[Character]:
    group = character.build.group
    if not group:
        return [character]
    mates = [
        each for each in world.characters.values() if each.build.group == group and each.id != character.id
    ]
    return [character, *mates]


@by_build
def _full(world: World, character: Character) -> int:
    return min(world.settings.most_edge, stats.value(world, character, "edge"))


def _unbounded(world: World, character: Character) -> int:
    shift = (
        sum([each.edge_shift for each in sharers(world, character)])
        if character.build.group
        else character.edge_shift
    )
    return _full(world, character) + shift


def points(world: World, character: Character) -> int:
    return max(0, min(world.settings.most_edge, _unbounded(world, character)))


def spendable(world: World, character: Character, tags: frozenset[str] = frozenset()) -> int:
    effects = character.effects
    barred = statuses.barring(effects, Bar.EDGE) or (
        BODILY in tags and statuses.barring(effects, Bar.PHYSICAL_EDGE)
    )
    return 0 if barred else points(world, character)


def set_points(scene: Scene, character: Character, new: int) -> None:
    now = scene.current(character)
    scene.put(_shifted(scene.now, now, max(0, new) - _unbounded(scene.now, now)))


def lose(scene: Scene, character: Character, amount: int) -> None:
    set_points(scene, character, points(scene.now, scene.current(character)) - amount)


def gain(scene: Scene, character: Character, why: str, giver: Character | None = None) -> None:
    world, now = scene.now, scene.current(character)
    sharing, most = sharers(world, now), world.settings.most_edge
    unbounded = _full(world, now) + sum([each.edge_shift for each in sharing])
    gained = sum([turn.edge_gained for each in sharing if (turn := world.turn(each))])
    if unbounded >= most or gained >= world.settings.edge_in_a_round:
        scene.say(f"{now.name} can gain no more Edge for now.", now, audience=numbers_audience(now))
        return
    scene.put(_shifted(world, now, max(0, unbounded) + 1 - unbounded))
    if turn := world.turn(now):
        scene.edit_turn(now).edge_gained = turn.edge_gained + 1
    scene.say(f"{now.name} gains 1 Edge: {why}.", now, giver, audience=numbers_audience(now))


@remembered
def _shifted(world: World, character: Character, by: int) -> Character:
    return replace(character, edge_shift=character.edge_shift + by)


def price(amount: int, what: str) -> Cost:
    def pay(scene: Scene) -> None:
        if amount:
            lose(scene, scene.actor, amount)
            scene.say(f"{scene.actor.name} spends {amount} Edge: {what}.")

    return pay


def drop_surplus(scene: Scene) -> None:
    for character in scene.everyone():
        now = scene.current(character)
        if _unbounded(scene.now, now) > _full(scene.now, now):
            set_points(scene, now, _full(scene.now, now))


def refill(scene: Scene) -> None:
    for character in scene.everyone():
        scene.edit(character).edge_shift = 0
    scene.say("Everyone's Edge is back at their attribute.")


def pushed(world: World, pool: Pool) -> Pool:
    """The boost that is bought before the roll."""
    return pool.plus("Edge", stats.value(world, pool.who, "edge"))._replace(exploding=True, boostable=False)


def boosts(world: World, character: Character, roller: Roller, dice: Roll[Any]) -> list[Boost]:
    """One boost to a test, though the cheapest can be bought several times over."""
    if TEST not in roller.tags or not isinstance(dice, dice_pools.Pool):
        return []
    offers: list[tuple[str, int, str, Amend]] = [
        ("reroll-1", 1, "reroll a die", _rerolling(1)),
        ("reroll-2", 2, "reroll 2 dice", _rerolling(2)),
        ("reroll-3", 3, "reroll 3 dice", _rerolling(3)),
        ("plus-one", 2, "+1 to a die", _plus_one),
        ("hit", 3, "one more hit", lambda _dice, answer, _rng: replace(answer, count=answer.count + 1)),
        ("reroll-all", 4, "reroll all misses", _reroll_all),
    ]
    left = spendable(world, character, roller.tags)
    return [
        Boost(
            key,
            f"{cost} Edge: {text}",
            f"{cost} Edge: {text}",
            amend,
            _paying(cost),
            last=True,
            added=key == "hit",
        )
        for key, cost, text, amend in offers
        if cost <= left
    ]


def _paying(cost: int) -> Callable[[Character], Character]:
    return lambda who: replace(who, edge_shift=who.edge_shift - cost)


def _showing(dice: Roll[Any], answer: Answer, faces: Faces) -> Answer:
    return replace(answer, faces=faces, count=answer.count + dice.count(faces) - dice.count(answer.faces))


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
