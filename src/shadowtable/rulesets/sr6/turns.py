"""The turn order."""

from collections.abc import Sequence
from functools import partial

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine import stage
from shadowtable.engine.explained import Explained, counted
from shadowtable.engine.requests import Roller
from shadowtable.engine.seats import GM_ONLY
from shadowtable.engine.widgets import Place
from shadowtable.rulesets.sr6 import stats, statuses
from shadowtable.rulesets.sr6.passives import by_build
from shadowtable.rulesets.sr6.rows import Bar
from shadowtable.rulesets.sr6.state import Character, Scene, Turn, World

BETWEEN_ROUNDS = ("round-ends", "round-passes", "round-begins", "first-turn")
COIN = Total((Handful(1, 100),))


def score(character: Character, turn: Turn) -> int:
    """The roll holds for the whole fight. Statuses move it while they last."""
    return turn.rolled + (statuses.initiative_change(character.effects) if character.effects else 0)


@by_build
def _tiebreaks(world: World, character: Character) -> tuple[int, ...]:
    return tuple(stats.value(world, character, name) for name in ("edge", "reaction", "intuition"))


def _precedence(world: World, character: Character) -> tuple[int, tuple[int, ...], int, int]:
    assert world.fight is not None
    turn = world.fight.turns[character.id]
    return score(character, turn), _tiebreaks(world, character), turn.coin, -character.arrived


def in_order(world: World) -> list[tuple[Character, Turn]]:
    return sorted(world.fighters(), key=lambda each: _precedence(world, each[0]), reverse=True)


def actions_left(world: World, character: Character, turn: Turn) -> tuple[int, int]:
    """Majors and Minors."""
    if turn.sick or statuses.barring(character.effects, Bar.ACTIONS):
        return 0, 0
    minors = min(world.rules.most_minors, 1 + stats.value(world, character, "initiative_dice"))
    return max(0, 1 - turn.majors), max(0, minors - turn.minors)


def begin_next_turn(scene: Scene) -> bool:
    """False if nobody is left to act in this round."""
    world = scene.now
    assert world.fight is not None
    waiting = [world.characters[key] for key, turn in world.fight.turns.items() if not turn.done]
    standing = [who for who in waiting if not stats.is_out(world, who)]
    following = max(standing, key=partial(_precedence, world), default=None)
    scene.change_fight(current=following.id if following else "")
    if following:
        scene.change_turn(following, begun=True)
        for virus in statuses.of_kind(following.effects, "cybervirus"):
            scene.schedule("virus-leaks", following, status=virus.key)
    return following is not None


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        fight = scene.now.fight
        assert fight is not None
        joined = {character.id: Turn(rolled) for character, rolled in zip(characters, scores, strict=True)}
        stage.enter_fight(scene, joined)
        order = in_order(scene.now)
        ranks = [(score(who, turn), _tiebreaks(scene.now, who)) for who, turn in order]
        for (who, turn), rank in zip(order, ranks, strict=True):
            if ranks.count(rank) > 1 and not turn.coin:
                scene.change_turn(
                    who, coin=scene.roll(Roller(who, "Tie-break", unasked=True, secret=True), COIN)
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
            scene.change_turn(acting, done=True)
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


@by_build
def _initiative_dice(world: World, character: Character) -> Explained:
    return stats.stat(world, character, "initiative_dice")


def _roll_initiative(scene: Scene, character: Character, unasked: bool) -> int:
    bonus, dice = (stats.initiative(scene.world, character), _initiative_dice(scene.world, character))
    roller = Roller(character, "Initiative", (bonus, dice), unasked=unasked, topic="initiative")
    return scene.roll(roller, Total((Handful(max(1, dice.value)),), bonus.value))


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.done or stats.is_out(world, character):
        return ""
    majors, minors = actions_left(world, character, turn)
    return f"{counted(majors, 'Major')}, {counted(minors, 'Minor')}"
