"""The turn order."""

from collections.abc import Mapping, Sequence

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import Joined, TurnBegan
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.system.widgets import Place
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core.events import TurnEnded
from shadowtable.rulesets.minced.health.hindrances import SURPRISED, can
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, Turn, World


def bonus(world: World, character: Character) -> Explained:
    """All of the score but the die. It follows wounds, stun and effects as they come and go."""
    base = stats.stat(world, character, "initiative")
    return (
        Explained("Bonus", base.parts)
        .plus("Wounds", -stats.wound(world, character))
        .plus("Stun", -character.harm.stun)
    )


def score(world: World, character: Character, turn: Turn) -> int:
    return _score(world, character, turn.die + turn.shift)


def _score(world: World, character: Character, rolled: int) -> int:
    points = stats.value(world, character, "initiative") + rolled
    points -= stats.wound(world, character) + character.harm.stun
    if character.effects and character.effect(stats.PROJECTING):
        points += stats.value(world, character, "willpower") - stats.value(world, character, "reaction")
    return points // 2 if character.build.quality("combat-paralysis") else points


def in_order(world: World, turns: Mapping[str, Turn]) -> list[Character]:
    ranks = {
        key: _rank(world, world.characters[key], turn.die + turn.shift, turn.had_a_turn)
        for key, turn in turns.items()
    }
    return [world.characters[key] for key in sorted(ranks, key=ranks.__getitem__)]


@remembered
def _rank(world: World, character: Character, rolled: int, had_a_turn: bool) -> tuple[int, ...]:
    build = character.build
    surging = build.quality("adrenaline-surge") and not had_a_turn and not character.effect(SURPRISED)
    return (
        1 if build.quality("combat-paralysis") else -1 if surging else 0,
        -_score(world, character, rolled),
        -stats.value(world, character, "reaction"),
        -stats.value(world, character, "quickness"),
        character.arrived,
    )


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        dice = scene.each(characters, lambda character: _roll(scene, character, unasked))
        joined = {character.id: Turn(die) for character, die in zip(characters, dice, strict=True)}
        stage.enter_fight(scene, joined)
        for character in characters:
            scene.tell(Joined(character.id))

    def next_turn(self, scene: Scene) -> None:
        """Those who cannot act are passed over, but fire and acid still have their turn with them."""
        assert scene.now.fight is not None
        if current := scene.now.characters.get(scene.now.fight.current):
            _end_turn(scene, current)
        rounds_begun = 0
        while True:
            following = _following(scene.now)
            if following is None and rounds_begun == 2:
                scene.edit_fight().current = ""
                return
            if following is None:
                _new_round(scene)
                rounds_begun += 1
            elif self._begin_turn(scene, following):
                return

    def _begin_turn(self, scene: Scene, character: Character) -> bool:
        scene.edit_fight().current = character.id
        scene.tell(TurnBegan(character.id))
        if character.id not in scene.now.characters:
            return False
        character = scene.current(character)
        if _takes_turns(scene.now, character):
            return True
        _end_turn(scene, character)
        return False

    def places(self, world: World) -> list[Place]:
        turns = world.fight.turns if world.fight else {}
        return [_place(world, who, turns[who.id]) for who in in_order(world, turns)]


def _roll(scene: Scene, character: Character, unasked: bool) -> int:
    roller, added = _roller(scene.world, character, unasked)
    return scene.roll(roller, total(1, bonus=added)) - added


@remembered
def _roller(world: World, character: Character, unasked: bool) -> tuple[Roller, int]:
    added = bonus(world, character)
    return Roller(character, "Initiative", (added,), unasked=unasked, topic="initiative"), added.value


@remembered
def _takes_turns(world: World, character: Character) -> bool:
    return can(world, character, Faculty.MIND) and not character.effect(SURPRISED)


def _following(world: World) -> Character | None:
    assert world.fight is not None
    waiting = [
        (_rank(world, who, turn.die + turn.shift, turn.had_a_turn), key)
        for key, turn in world.fight.turns.items()
        if not (turn.done or (who := world.characters[key]).dead)
    ]
    return world.characters[min(waiting)[1]] if waiting else None


def _end_turn(scene: Scene, character: Character) -> None:
    scene.tell(TurnEnded(character.id))
    scene.edit_turn(character).done = True


def _new_round(scene: Scene) -> None:
    fight = scene.now.fight
    assert fight is not None
    scene.title = f"Round {fight.round} ends"
    turns = {key: turn.renewed() for key, turn in fight.turns.items()}
    stage.next_round(scene, turns, ROUND)
    scene.say(f"Round {fight.round + 1} begins.")


def _place(world: World, character: Character, turn: Turn) -> Place:
    return Place(character.id, score(world, character, turn), turn.done, _note(world, character, turn))


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.done or not _takes_turns(world, character):
        return ""
    left = [name for name, used in (("move", turn.moved), ("action", turn.acted)) if not used]
    if turn.acted and world.is_current(character) and (spare := character.persona.run.spare):
        left.append(counted(spare, "Matrix turn"))
    words = " and ".join(left) or "nothing"
    return f"{words[0].upper()}{words[1:]} left"
