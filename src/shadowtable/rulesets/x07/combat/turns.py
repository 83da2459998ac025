"""The turn order."""

from collections.abc import Container, Sequence
from itertools import groupby

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import in_sight
from shadowtable.engine.system.ranking import Ranking
from shadowtable.engine.system.widgets import Place
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import rules
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.core.events import RoundEnded
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, Turn, World

IC_INITIATIVE_PER_SYSTEM = 4


def score(world: World, character: Character, turn: Turn) -> int:
    """The roll holds for the whole fight. Effects move it while they last."""
    shift = stats.of(world, character).initiative_shift if character.effects else 0
    return turn.rolled + shift - turn.disrupted


def actions_left(world: World, character: Character, turn: Turn) -> int:
    now = score(world, character, turn)
    if turn.disrupted and now <= 0:
        return 0
    actions = rules.primary_actions(now)
    if actions > 1 and character.kind is Kind.IC:
        actions = 1
    if world.settings.replicas_in_passes:
        actions = min(actions, turn.passes + 1)
    return actions - turn.used if actions > turn.used else 0


def roll_stand_off(
    scene: Scene, character: Character, title: str, *, unasked: bool, topic: str = "held-actions"
) -> int:
    dice = max(1, stats.value(scene.world, character, "initiative_dice"))
    rollers = {"stand-off": lambda _: Roller(character, title, unasked=unasked, topic=topic)}
    return rules.stand_off(scene.play(scene.world.settings, **rollers), dice)


ORDER = Ranking[World, Character, Turn](
    lambda world, who, turn: (-score(world, who, turn), -turn.tiebreak), crew.takes_turns
)


class Initiative:
    def join(self, scene: Scene, characters: Sequence[Character], *, unasked: bool) -> None:
        scores = scene.each(characters, lambda character: _roll_initiative(scene, character, unasked))
        joined = {who.id: Turn(rolled) for who, rolled in zip(characters, scores, strict=True)}
        stage.enter_fight(scene, joined)
        tied = _newly_tied(scene.now, joined)
        rolls = scene.each(
            tied, lambda each: roll_stand_off(scene, each, "Tie-break", unasked=unasked, topic="initiative")
        )
        for character, rolled in zip(tied, rolls, strict=True):
            scene.edit_turn(character).tiebreak = rolled

    def next_turn(self, scene: Scene) -> None:
        fight = scene.fight
        if fight.current:
            scene.edit_turn(scene.now.characters[fight.current]).done = True
        following = ORDER.following(scene.now)
        if following is None and scene.now.settings.replicas_in_passes:
            following = _next_pass(scene)
        if following is None:
            if fight.current:
                scene.title = f"Round {fight.round} ends"
            _new_round(scene)
            following = ORDER.following(scene.now)
        scene.edit_fight().current = following.id if following else ""
        if following:
            _stop_holding(scene, following)

    def places(self, world: World) -> list[Place]:
        return [
            Place(
                who.id,
                score(world, who, turn),
                turn.done,
                _note(world, world.characters[who.id], turn),
                turn.held > 0,
            )
            for who, turn in ORDER.in_order(world)
        ]


def _newly_tied(world: World, joined: Container[str]) -> list[Character]:
    """Those in sight roll only against each other, so a hidden NPC goes before one who has had no tie."""
    tied = []
    for _score, alike in groupby(ORDER.in_order(world), key=lambda each: score(world, *each)):
        if len(level := list(alike)) == 1:
            continue
        seen = in_sight(who for who, _turn in level)
        openly = len(seen) > 1 and any(who.id in joined for who in seen)
        tied += [who for who, turn in level if (openly or who.hidden) and not turn.tiebreak]
    return tied


def _roll_initiative(scene: Scene, character: Character, unasked: bool) -> int:
    """Effects are left out of the roll, because the score follows them as they come and go."""
    if character.kind is Kind.IC:
        return IC_INITIATIVE_PER_SYSTEM * character.build.level
    own = stats.of(scene.world, character)
    bonus, dice = own.natural.stat("initiative"), own.stat("initiative_dice")

    def roller(_rolled: object) -> Roller:
        return Roller(
            character,
            "Initiative",
            (Explained("Bonus", bonus.parts), dice),
            unasked=unasked,
            topic="initiative",
        )

    return rules.roll_initiative(scene.play(own.settings, initiative=roller), bonus.value, max(0, dice.value))


def _stop_holding(scene: Scene, character: Character) -> None:
    if (turn := scene.now.turn(character)) and (turn.trigger or turn.held):
        lapsed = scene.edit_turn(character)
        lapsed.trigger, lapsed.held = "", 0


def _next_pass(scene: Scene) -> Character | None:
    """Whoever has a replica left gets another turn in this round."""
    for character, turn in ORDER.in_order(scene.now):
        over = turn.passes + 1
        if actions_left(scene.now, character, replace(turn, passes=over, used=max(turn.used, over))):
            again = scene.edit_turn(character)
            again.passes, again.used, again.done, again.kind = over, max(turn.used, over), False, ""
    return ORDER.following(scene.now)


def _new_round(scene: Scene) -> None:
    fight = scene.fight
    stage.next_round(scene, {key: turn.renewed() for key, turn in fight.turns.items()}, ROUND)
    scene.tell(RoundEnded())
    scene.say(f"Round {fight.round + 1} begins.")


def _note(world: World, character: Character, turn: Turn) -> str:
    if turn.held:
        return f"Holding: {turn.trigger}"
    if turn.done or not crew.takes_turns(world, character):
        return ""
    return f"{counted(actions_left(world, character, turn), 'action')} left"
