"""The turn order."""

from collections import Counter
from collections.abc import Sequence

from shadowtable.engine import stage
from shadowtable.engine.effects import parts_from
from shadowtable.engine.explained import Explained, counted
from shadowtable.engine.frozen import replace
from shadowtable.engine.requests import Roller
from shadowtable.engine.widgets import Place
from shadowtable.rulesets.x07 import combat, stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.rigging import control
from shadowtable.rulesets.x07.rules import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, Turn, World

IC_INITIATIVE_PER_SYSTEM = 4


def score(world: World, character: Character, turn: Turn) -> int:
    """The roll holds for the whole fight. Effects move it while they last."""
    effects = parts_from(character.effects, ("initiative",)) if character.effects else ()
    return turn.rolled + sum([part.amount for part in effects]) - turn.disrupted


def actions_left(world: World, character: Character, turn: Turn) -> int:
    now = score(world, character, turn)
    if turn.disrupted and now <= 0:
        return 0
    actions = 1 if character.kind is Kind.IC else combat.primary_actions(now)
    return max(0, (min(actions, turn.passes + 1) if world.rules.replicas_in_passes else actions) - turn.used)


def roll_stand_off(scene: Scene, character: Character, title: str, *, unasked: bool) -> int:
    dice = max(1, stats.value(scene.world, character, "initiative_dice"))
    roller = Roller(character, title, unasked=unasked, topic="held-actions")
    return combat.stand_off(scene.play(scene.world.rules, **{"stand-off": roller}), dice)


def in_order(world: World) -> list[tuple[Character, Turn]]:
    return sorted(world.fighters(), key=lambda each: _rank(world, *each))


def _rank(world: World, character: Character, turn: Turn) -> tuple[int, int, int]:
    return -score(world, character, turn), -turn.tiebreak, character.arrived


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        joined = {character.id: Turn(rolled) for character, rolled in zip(characters, scores, strict=True)}
        stage.enter_fight(scene, joined)
        order = in_order(scene.now)
        sharing = Counter(score(scene.now, *each) for each in order)
        for character, turn in order:
            if sharing[score(scene.now, character, turn)] > 1 and not turn.tiebreak:
                scene.change_turn(
                    character, tiebreak=roll_stand_off(scene, character, "Tie-break", unasked=True)
                )

    def next_turn(self, scene: Scene) -> None:
        fight = scene.now.fight
        assert fight is not None
        if fight.current:
            scene.change_turn(scene.now.characters[fight.current], done=True)
        following = _following(scene.now)
        if following is None and scene.now.rules.replicas_in_passes:
            following = _next_pass(scene)
        if following is None:
            if fight.current:
                scene.title = f"Round {fight.round} ends"
            _new_round(scene)
            following = _following(scene.now)
        scene.change_fight(current=following.id if following else "")
        if following:
            scene.change_turn(following, trigger="", held=0)

    def places(self, world: World) -> list[Place]:
        return [
            Place(who.id, score(world, who, turn), turn.done, _note(world, who, turn), turn.held > 0)
            for who, turn in in_order(world)
        ]


def _roll_initiative(scene: Scene, character: Character, unasked: bool) -> int:
    world = scene.world
    if character.kind is Kind.IC:
        return IC_INITIATIVE_PER_SYSTEM * character.build.level
    # Effects are left out of the roll, because the score follows them as they come and go.
    bonus = stats.stat(world, replace(character, effects=()), "initiative")
    dice = stats.stat(world, character, "initiative_dice")
    roller = Roller(
        character, "Initiative", (Explained("Bonus", bonus.parts), dice), unasked=unasked, topic="initiative"
    )
    return combat.roll_initiative(scene.play(world.rules, initiative=roller), bonus.value, max(0, dice.value))


def _following(world: World) -> Character | None:
    waiting = (each for each in world.fighters() if not each[1].done and control.takes_turns(world, each[0]))
    return min(waiting, key=lambda each: _rank(world, *each), default=(None,))[0]


def _next_pass(scene: Scene) -> Character | None:
    """Whoever has a replica left gets another turn in this round."""
    for character, turn in in_order(scene.now):
        over = turn.passes + 1
        if actions_left(scene.now, character, replace(turn, passes=over, used=max(turn.used, over))):
            scene.change_turn(character, passes=over, used=max(turn.used, over), done=False, kind="")
    return _following(scene.now)


def _new_round(scene: Scene) -> None:
    fight = scene.now.fight
    assert fight is not None
    turns = {
        key: Turn(
            turn.rolled,
            turn.tiebreak,
            trigger=turn.trigger,
            held=turn.held,
            last=turn.last,
            aims=turn.aims,
            uses=turn.uses,
        )
        for key, turn in fight.turns.items()
    }
    stage.next_round(scene, turns, ROUND)
    scene.schedule("round-over")
    scene.say(f"Round {fight.round + 1} begins.")


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.held:
        return f"Holding: {turn.trigger}"
    if turn.done or not control.takes_turns(world, character):
        return ""
    return f"{counted(actions_left(world, character, turn), 'action')} left"
