"""The turn order."""

from collections.abc import Sequence

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import Joined, TurnBegan
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.glimpses import as_last_seen
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.ranking import Ranking
from shadowtable.engine.system.widgets import Place
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core.events import TurnEnded
from shadowtable.rulesets.minced.health.hindrances import SURPRISED, can
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, Turn, World
from shadowtable.rulesets.minced.stats import Stats


def bonus(world: World, character: Character) -> Explained:
    """All of the score but the die. It follows wounds, stun and effects as they come and go."""
    base = stats.stat(world, character, "initiative")
    return (
        Explained("Bonus", base.parts)
        .plus("Wounds", -stats.wound(world, character))
        .plus("Stun", -character.harm.stun)
    )


def score(world: World, character: Character, turn: Turn) -> int:
    return _score(stats.of(world, character), turn.die + turn.shift - character.harm.stun, character.harm.wound)


def _score(now: Stats, rolled: int, wound: int) -> int:
    points = now.value("initiative") + rolled - now.felt(wound)
    if stats.PROJECTING in now.under:
        points += now.value("willpower") - now.value("reaction")
    return points // 2 if now.build.quality("combat-paralysis") else points


def _rank(world: World, character: Character, turn: Turn) -> tuple[int, ...]:
    harm, now = character.harm, stats.of(world, character)
    return _precedence(now, turn.die + turn.shift - harm.stun, harm.wound, turn.had_a_turn)


@kept
def _precedence(now: Stats, rolled: int, wound: int, had_a_turn: bool) -> tuple[int, ...]:
    surging = now.build.quality("adrenaline-surge") and not had_a_turn and SURPRISED not in now.under
    return (
        1 if now.build.quality("combat-paralysis") else -1 if surging else 0,
        -_score(now, rolled, wound),
        -now.value("reaction"),
        -now.value("quickness"),
    )


ORDER = Ranking(_rank, lambda _world, who: not who.dead)


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        dice = scene.each(characters, lambda character: _roll(scene, character, unasked))
        joined = {character.id: Turn(die) for character, die in zip(characters, dice, strict=True)}
        stage.enter_fight(scene, joined)
        for character in characters:
            scene.tell(Joined(character.id))

    def next_turn(self, scene: Scene) -> None:
        """Those who cannot act are passed over, but fire and acid still have their turn with them."""
        if current := scene.now.characters.get(scene.fight.current):
            _end_turn(scene, current)
        rounds_begun = 0
        while True:
            following = ORDER.following(scene.now)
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
        if not character.dead:  # One who died unseen only seems to have a turn.
            scene.tell(TurnBegan(character.id))
        if character.id not in scene.now.characters:
            return False
        character = scene.current(character)
        if _takes_turns(scene.now, character) or _takes_turns(scene.now, as_last_seen(scene.now, character)):
            return True
        _end_turn(scene, character)
        return False

    def places(self, world: World) -> list[Place]:
        return [_place(world, who, turn) for who, turn in ORDER.in_order(world)]


def _roll(scene: Scene, character: Character, unasked: bool) -> int:
    added = bonus(scene.world, character)
    roller = Roller(character, "Initiative", (added,), unasked=unasked, topic="initiative")
    return scene.roll(roller, total(1, bonus=added.value)) - added.value


def _takes_turns(world: World, character: Character) -> bool:
    return can(world, character, Faculty.MIND) and not character.effect(SURPRISED)


def _end_turn(scene: Scene, character: Character) -> None:
    scene.tell(TurnEnded(character.id))
    scene.edit_turn(character).done = True


def _new_round(scene: Scene) -> None:
    fight = scene.fight
    scene.title = f"Round {fight.round} ends"
    turns = {key: turn.renewed() for key, turn in fight.turns.items()}
    stage.next_round(scene, turns, ROUND)
    scene.say(f"Round {fight.round + 1} begins.")


def _place(world: World, character: Character, turn: Turn) -> Place:
    note = _note(world, world.characters[character.id], turn)
    return Place(character.id, score(world, character, turn), turn.done, note)


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.done or not _takes_turns(world, character):
        return ""
    left = [name for name, used in (("move", turn.moved), ("action", turn.acted)) if not used]
    if turn.acted and world.is_current(character) and (spare := character.persona.run.spare):
        left.append(counted(spare, "Matrix turn"))
    words = " and ".join(left) or "nothing"
    return f"{words[0].upper()}{words[1:]} left"
