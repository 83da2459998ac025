"""Initiative phases, and what an action takes out of one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from shadowtable.dice.sums import total
from shadowtable.engine import stage
from shadowtable.engine.explained import counted
from shadowtable.engine.requests import Roller
from shadowtable.engine.widgets import Place
from shadowtable.rulesets.sr2 import stats, wounds
from shadowtable.rulesets.sr2.rules import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, Turn, World

PHASES_APART = 10
SIMPLE, COMPLEX = 1, 2


def change_turn(scene: Scene, character: Character, **fields: Any) -> None:
    fight = scene.now.fight
    if fight and character.id in fight.turns:
        turn = replace(fight.turns[character.id], **fields)
        scene.update(fight=replace(fight, turns={**fight.turns, character.id: turn}))


def change_phase(scene: Scene, character: Character, **fields: Any) -> None:
    change_turn(scene, character, phase=replace(scene.now.phase(character), **fields))


def is_current(world: World, character: Character) -> bool:
    return world.fight is not None and world.fight.current == character.id


def actions_left(world: World, character: Character) -> int:
    """The Simple Actions that they could take now."""
    waiting = world.fighting(character) and not is_current(world, character)
    return 0 if waiting or stats.is_out(character) else max(0, COMPLEX - world.phase(character).simple)


def takes(size: int) -> Callable[[Scene], None]:
    """The cost of a Simple or a Complex Action, which also spoils an aim. Outside a fight it is nothing."""

    def pay(scene: Scene) -> None:
        actor, world = scene.actor, scene.now
        if not world.fighting(actor):
            return
        if not is_current(world, actor):
            scene.object(f"It is not {actor.name}'s phase.")
        elif actions_left(world, actor) < size:
            scene.object(
                f"{actor.name} has no {'Complex' if size == COMPLEX else 'Simple'} Action left in this phase."
            )
        change_turn(
            scene, actor, aimed=0, phase=replace(world.phase(actor), simple=world.phase(actor).simple + size)
        )

    return pay


def in_order(world: World) -> list[tuple[Character, Turn]]:
    """Whoever is acting stays ahead of those they tie with."""

    def rank(entry: tuple[Character, Turn]) -> tuple[int, ...]:
        who, turn = entry
        adjusted = stats.value(world, who, "reaction") - wounds.wound_modifier(world.rules, who.monitor)
        natural = stats.natural_reaction(world.rules, who.build)
        return (-turn.score, not is_current(world, who), -adjusted, -natural, who.arrived)

    turns = world.fight.turns if world.fight else {}
    return sorted(((world.characters[key], turn) for key, turn in turns.items()), key=rank)


class Phases:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        fight = scene.now.fight
        assert fight is not None
        acting = fight.turns.get(fight.current)
        joined = {
            character.id: Turn(_catch_up(score, acting.score) if acting else score, own_dice=not unasked)
            for character, score in zip(characters, scores, strict=True)
        }
        scene.update(fight=replace(fight, turns={**fight.turns, **joined}))

    def next_turn(self, scene: Scene) -> None:
        fight = scene.now.fight
        assert fight is not None
        if acting := fight.turns.get(fight.current):
            change_turn(scene, scene.now.characters[fight.current], score=acting.score - PHASES_APART)
        _give_the_phase(scene, None)
        following = _following(scene.now)
        if following is None:
            _new_combat_turn(scene)
            following = _following(scene.now)
        _give_the_phase(scene, following)

    def places(self, world: World) -> list[Place]:
        return [
            Place(who.id, max(0, turn.score), turn.score <= 0, _note(world, who, turn))
            for who, turn in in_order(world)
        ]


def _catch_up(score: int, phase: int) -> int:
    """A latecomer has missed the phases that are over."""
    return score - max(0, -((phase - score) // PHASES_APART)) * PHASES_APART


def _roll_initiative(scene: Scene, who: Character, unasked: bool) -> int:
    world = scene.world
    reaction = stats.stat(world, who, "reaction").plus(
        "Wounds", -wounds.wound_modifier(world.rules, who.monitor)
    )
    if reaction.value <= 0 or stats.is_out(who):
        return 0
    roller = Roller(who, "Initiative", (reaction,), unasked=unasked, topic="initiative")
    return scene.roll(roller, total(stats.value(world, who, "initiative_dice"), bonus=reaction.value))


def _following(world: World) -> Character | None:
    return next((who for who, turn in in_order(world) if turn.score > 0 and not stats.is_out(who)), None)


def _give_the_phase(scene: Scene, character: Character | None) -> None:
    assert scene.now.fight is not None
    scene.update(fight=replace(scene.now.fight, current=character.id if character else ""))
    if character:
        change_turn(scene, character, phase=Phase())


def _new_combat_turn(scene: Scene) -> None:
    fight = scene.now.fight
    assert fight is not None
    scene.title = f"Combat Turn {fight.round + 1}"
    fighters = [who for who in scene.everyone() if who.id in fight.turns]
    scores = scene.each(fighters, lambda who: _roll_initiative(scene, who, not fight.turns[who.id].own_dice))
    turns = {
        who.id: replace(fight.turns[who.id], score=score, ran=False)
        for who, score in zip(fighters, scores, strict=True)
    }
    scene.update(fight=replace(fight, turns=turns, round=fight.round + 1))
    stage.end_round(scene, COMBAT_TURN)


def _note(world: World, who: Character, turn: Turn) -> str:
    if not is_current(world, who):
        return ""
    later = ", ".join(map(str, range(turn.score - PHASES_APART, 0, -PHASES_APART)))
    left = f"{counted(actions_left(world, who), 'action')}, pool {stats.pool_left(world, who)}"
    return f"{left}; again on {later}" if later else left
