"""The turn order."""

from collections import defaultdict
from collections.abc import Sequence

from shadowtable.dice.sums import Total, total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import TurnBegan
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.seats import GM_ONLY, in_sight
from shadowtable.engine.system.ranking import Ranking
from shadowtable.engine.system.widgets import Place
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.health.hindrances import idling
from shadowtable.rulesets.sr6.health.rules import marked
from shadowtable.rulesets.sr6.state import Character, Scene, Turn, World
from shadowtable.rulesets.sr6.stats import Stats

BETWEEN_ROUNDS = ("round-ends", "round-passes", "round-begins", "first-turn")
COIN = total(1, 100)
EVEN_CHANCE = 50.5  # In place of the coin of someone whose only tie is with a hidden NPC.


def score(own: Stats, turn: Turn) -> int:
    """The roll holds for the whole fight. Statuses move it while they last."""
    return turn.rolled + own.initiative_shift


def _rank(world: World, character: Character, turn: Turn) -> tuple[int, tuple[int, ...], float]:
    own = stats.of(world, character)
    return -score(own, turn), own.tiebreaks, -(turn.coin or EVEN_CHANCE)


def _is_driven(world: World, who: Character) -> bool:
    """Then it acts on its driver's turn."""
    return bool(who.machine and stats.driver(world, who))


ORDER = Ranking(_rank, lambda world, who: not (stats.is_out(world, who) or _is_driven(world, who)))


def actions_left(world: World, character: Character, turn: Turn) -> tuple[int, int]:
    """Majors and Minors."""
    if idling(world, character):
        return 0, 0
    return max(0, 1 - turn.majors), max(0, stats.of(world, character).minors - turn.minors)


def begin_next_turn(scene: Scene) -> bool:
    """False if nobody is left to act in this round."""
    following = ORDER.following(scene.now)
    scene.edit_fight().current = following.id if following else ""
    if following:
        scene.edit_turn(following).begun = True
        if not stats.is_out(scene.now, following):  # One who fell unseen only seems to have a turn.
            scene.tell(TurnBegan(following.id))
    return following is not None


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(
            characters, lambda character: scene.roll(*_initiative(scene.world, character, unasked))
        )
        fight = scene.fight
        opening = not fight.turns
        joined = {character.id: Turn(rolled) for character, rolled in zip(characters, scores, strict=True)}
        stage.enter_fight(scene, joined)
        _break_ties(scene, characters, unasked)
        if opening and any(who.effect("nauseated") for who in characters):
            scene.schedule("round-begins")

    def next_turn(self, scene: Scene) -> None:
        fight = scene.fight
        if any(due.action == "first-turn" for due in scene.now.queue):
            scene.say("The next round waits for an answer.", audience=GM_ONLY)
            return
        if acting := scene.now.characters.get(fight.current):
            scene.edit_turn(acting).done = True
            if acting.effect("hit-the-dirt"):
                scene.lift(acting, "hit-the-dirt")
        if not begin_next_turn(scene):
            # Each step may wait for a roll, and the queue makes sure that it still happens just once.
            for step in BETWEEN_ROUNDS:
                scene.schedule(step)

    def places(self, world: World) -> list[Place]:
        return [
            Place(
                who.id,
                score(stats.of(world, who), turn),
                turn.done or _is_driven(world, who),
                _note(world, world.characters[who.id], turn),
            )
            for who, turn in ORDER.in_order(world)
        ]


def finish(scene: Scene) -> None:
    scene.edit_world().queue = tuple(due for due in scene.now.queue if due.action not in BETWEEN_ROUNDS)
    for who, _turn in scene.now.fighters():
        scene.lift(who, "full-defense", "hit-the-dirt", "surprised")
        if who.hurt_at or marked(who.monitor):
            scene.edit(who).hurt_at = scene.now.clock
    afflictions.count_every_round(scene, 0)
    scene.say("Wounds and statuses stay as they are. Edge above the attribute is lost.")


def _break_ties(scene: Scene, joining: Sequence[Character], unasked: bool) -> None:
    """Those in sight toss only for a tie with one another, so that a hidden NPC makes no difference to them."""
    world, new = scene.now, {each.id for each in joining}
    ties = defaultdict(list)
    for who, turn in ORDER.in_order(world):
        own = stats.of(world, who)
        ties[score(own, turn), own.tiebreaks].append(who)

    def tosses(who: Character, tied: list[Character]) -> bool:
        rivals = tied if who.hidden else in_sight(tied)
        turn = world.turn(who)
        return len(rivals) > 1 and any(each.id in new for each in rivals) and not (turn and turn.coin)

    def toss(who: Character) -> None:
        roller = Roller(who, "Tie-break", unasked=unasked, topic="initiative")
        scene.edit_turn(who).coin = scene.roll(roller, COIN)

    scene.each([who for tied in ties.values() for who in tied if tosses(who, tied)], toss)


def _initiative(world: World, character: Character, unasked: bool) -> tuple[Roller, Total]:
    own = stats.of(world, character)
    bonus, dice = own.initiative, own.initiative_dice
    roller = Roller(character, "Initiative", (bonus, dice), unasked=unasked, topic="initiative")
    return roller, total(max(1, dice.value), bonus=bonus.value)


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.done or stats.is_out(world, character) or _is_driven(world, character):
        return ""
    majors, minors = actions_left(world, character, turn)
    return f"{counted(majors, 'Major')}, {counted(minors, 'Minor')}"
