"""The turn order."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine.explained import counted
from shadowtable.engine.frozen import remembered, replace
from shadowtable.engine.requests import Roller
from shadowtable.engine.seats import GM_ONLY
from shadowtable.engine.widgets import Place
from shadowtable.rulesets.sr6 import stats, statuses
from shadowtable.rulesets.sr6.rows import Bar
from shadowtable.rulesets.sr6.state import Character, Scene, Turn, World

BETWEEN_ROUNDS = ("round-ends", "round-passes", "round-begins", "first-turn")
COIN = Total((Handful(1, 100),))


def score(character: Character, turn: Turn) -> int:
    """The roll holds for the whole fight. Statuses move it while they last."""
    return turn.rolled + (statuses.initiative_change(character.effects) if character.effects else 0)


@remembered
def _tiebreaks(world: World, character: Character) -> tuple[int, ...]:
    return tuple(stats.value(world, character, name) for name in ("edge", "reaction", "intuition"))


def _rank(world: World, character: Character, turn: Turn) -> tuple[int, tuple[int, ...]]:
    return score(character, turn), _tiebreaks(world, character)


def in_order(world: World) -> list[tuple[Character, Turn]]:
    turns = world.fight.turns if world.fight else {}
    fighters = ((world.characters[key], turn) for key, turn in turns.items())
    return sorted(
        fighters, key=lambda each: (_rank(world, *each), each[1].coin, -each[0].arrived), reverse=True
    )


def actions_left(world: World, character: Character, turn: Turn) -> tuple[int, int]:
    """Majors and Minors."""
    if turn.sick or statuses.barring(character.effects, Bar.ACTIONS):
        return 0, 0
    minors = min(world.rules.most_minors, 1 + stats.value(world, character, "initiative_dice"))
    return max(0, 1 - turn.majors), max(0, minors - turn.minors)


def change_turn(scene: Scene, character: Character, **fields: Any) -> None:
    fight = scene.now.fight
    if fight and character.id in fight.turns:
        turn = replace(fight.turns[character.id], **fields)
        scene.update(fight=replace(fight, turns={**fight.turns, character.id: turn}))


def begin_next_turn(scene: Scene) -> bool:
    """False if nobody is left to act in this round."""
    world = scene.now
    assert world.fight is not None
    waiting = (who for who, turn in in_order(world) if not turn.done and not stats.is_out(world, who))
    following = next(waiting, None)
    scene.update(fight=replace(world.fight, current=following.id if following else ""))
    if following:
        change_turn(scene, following, begun=True)
        for virus in statuses.of_kind(following.effects, "cybervirus"):
            scene.schedule("virus-leaks", following, status=virus.key)
    return following is not None


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        fight = scene.now.fight
        assert fight is not None
        joined = {character.id: Turn(rolled) for character, rolled in zip(characters, scores, strict=True)}
        scene.update(fight=replace(fight, turns={**fight.turns, **joined}))
        order = in_order(scene.now)
        sharing = Counter(_rank(scene.now, *each) for each in order)
        for who, turn in order:
            if sharing[_rank(scene.now, who, turn)] > 1 and not turn.coin:
                change_turn(
                    scene, who, coin=scene.roll(Roller(who, "Tie-break", unasked=True, secret=True), COIN)
                )
        if not fight.turns and any(who.effect("nauseated") for who in characters):
            scene.schedule("round-begins")

    def next_turn(self, scene: Scene) -> None:
        fight = scene.now.fight
        assert fight is not None
        if any(due.action == "first-turn" for due in scene.now.queue):
            scene.say("The next round waits for an answer.", GM_ONLY)
            return
        if acting := scene.now.characters.get(fight.current):
            change_turn(scene, acting, done=True)
            if acting.effect("hit-the-dirt"):
                scene.lift(acting, "hit-the-dirt")
        if not begin_next_turn(scene):
            # Each step may wait for a roll, and the queue makes sure that it still happens just once.
            for step in BETWEEN_ROUNDS:
                scene.schedule(step)

    def places(self, world: World) -> list[Place]:
        return [
            Place(who.id, score(who, turn), turn.done, _note(world, who, turn)) for who, turn in in_order(world)
        ]

    def finish(self, scene: Scene) -> None:
        scene.update(queue=tuple(due for due in scene.now.queue if due.action not in BETWEEN_ROUNDS))
        for who, _turn in in_order(scene.now):
            scene.lift(who, "full-defense", "hit-the-dirt", "surprised")
        scene.say("Wounds and statuses stay as they are. Edge above the attribute is lost.")


def _roll_initiative(scene: Scene, character: Character, unasked: bool) -> int:
    bonus, dice = (
        stats.initiative(scene.world, character),
        stats.stat(scene.world, character, "initiative_dice"),
    )
    roller = Roller(character, "Initiative", (bonus, dice), unasked=unasked, topic="initiative")
    return scene.roll(roller, Total((Handful(max(1, dice.value)),), bonus.value))


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.done or stats.is_out(world, character):
        return ""
    majors, minors = actions_left(world, character, turn)
    return f"{counted(majors, 'Major')}, {counted(minors, 'Minor')}"
