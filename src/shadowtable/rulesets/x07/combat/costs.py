"""What an action takes out of a turn. Outside a fight, it takes nothing."""

from collections.abc import Callable

from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat.turns import actions_left, score
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.state import Character, Scene, Turn, World

Cost = Callable[[Scene], object]
DISRUPTION = 5
CASTING = "casting"
WEAVING = "weaving"  # The Force that a caster has built. Any other primary action loses it.


def able(world: World, character: Character) -> bool:
    """Awake, or in working order."""
    return hindrances.can(world, character, Faculty.MIND)


def ready(world: World, character: Character) -> bool:
    """Whether they could take a primary action now."""
    fight = world.fight
    if fight is None or (turn := fight.turns.get(character.id)) is None or turn.held:
        return True
    if fight.current != character.id:
        return False
    return actions_left(world, character, turn) > 0 or (
        not character.on_foot and _extra_left(world, character, turn, crew.extra_actions(world, character))
    )


def can_act(world: World, character: Character) -> bool:
    return ready(world, character) and able(world, character)


def ready_for(world: World, character: Character, kind: str, extra: str = "") -> bool:
    """Whether `primary` would be accepted now. A replica must be of the first action's kind."""
    turn = world.turn(character)
    if turn is None or (world.is_current(character) and _extra_left(world, character, turn, extra)):
        return True
    left = turn.held or (world.is_current(character) and actions_left(world, character, turn))
    return bool(left) and turn.kind in ("", kind)


def has_secondary(world: World, character: Character) -> bool:
    turn = world.turn(character)
    return turn is None or (not turn.secondary and (world.is_current(character) or turn.held > 0))


def primary(kind: str, who: Character | None = None, *, extra: str = "", early: bool = False) -> Cost:
    """The primary action or a replica of it.

    `extra` names a stat, such as "matrix_actions", whose actions are used up first. With `early`, the
    character acts together with someone else, ahead of their own turn.
    """

    def pay(scene: Scene) -> None:
        character = scene.current(who or scene.actor)
        turn = scene.now.turn(character)
        if kind != CASTING and character.effect(WEAVING):
            scene.ask.warn("The Force built so far is lost.")
            scene.lift(character, WEAVING)
        if turn is None:
            return
        own_turn = scene.now.is_current(character)
        if own_turn and _extra_left(scene.now, character, turn, extra):
            scene.edit_turn(character).extras = {**turn.extras, extra: turn.extras.get(extra, 0) + 1}
            return
        if turn.kind not in ("", kind):
            scene.disallow(f"A replica repeats the primary action, and {character.name}'s was: {turn.kind}.")
        if turn.held:
            released = scene.edit_turn(character)
            released.held, released.kind = turn.held - 1, kind if turn.done else ""
            return
        if not (own_turn or early):
            scene.disallow(f"It is not {character.name}'s turn.")
        left = actions_left(scene.now, character, turn)
        if not left:
            scene.disallow(f"{character.name} has no primary action left this round.")
        spent = scene.edit_turn(character)
        spent.used, spent.kind, spent.done = turn.used + 1, kind, turn.done or (not own_turn and left <= 1)

    return pay


def secondary(scene: Scene, who: Character | None = None) -> None:
    actor = who or scene.actor
    if turn := scene.now.turn(actor):
        if turn.secondary:
            scene.disallow(f"{actor.name} has used this round's secondary action.")
        elif not (scene.now.is_current(actor) or turn.held):
            scene.disallow(f"It is not {actor.name}'s turn.")
        scene.edit_turn(actor).secondary = True


def can_disrupt(world: World, character: Character) -> bool:
    turn: Turn | None = world.turn(character)
    return hindrances.can(world, character, Faculty.MAGIC) and (
        turn is None or score(world, character, turn) > 0
    )


def disrupt(scene: Scene, character: Character) -> None:
    """A disruptive action, taken out of turn, costs initiative until the round ends."""
    turn = scene.now.turn(character)
    if turn and scene.now.settings.disruption_lasts:
        scene.edit_turn(character).rolled = turn.rolled - DISRUPTION
    elif turn:
        scene.edit_turn(character).disrupted = turn.disrupted + DISRUPTION


def _extra_left(world: World, character: Character, turn: Turn, extra: str) -> bool:
    return bool(extra) and turn.extras.get(extra, 0) < stats.value(world, character, extra)
