"""What an action takes out of a turn. Outside a fight, it takes nothing."""

from collections.abc import Callable

from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.state import Character, Scene, Turn, World

Cost = Callable[[Scene], object]


def unfit(world: World, character: Character) -> str:
    """Why they can take no combat action, if they cannot."""
    if stats.fatigue(world, character) < stats.MAJOR:
        return ""
    if character.effect(stats.ENGULFED):
        return f"{character.name} is engulfed, and can only try to put the fire out."
    return f"{character.name} has major fatigue, and can take no combat action."


def ready(world: World, character: Character, *, full: bool = False) -> bool:
    """Whether their turn has room for a simple action now, or with `full`, a full-turn action."""
    turn = world.turn(character)
    if turn is None:
        return True
    free = world.is_current(character) and not turn.acted and not (full and turn.moved)
    return free and not unfit(world, character)


def can_move(world: World, character: Character) -> bool:
    """Whether they could take a move action now."""
    turn = world.turn(character)
    return turn is None or (world.is_current(character) and not turn.moved)


def spend(who: Character | None = None, *, move: bool = False, act: bool = False, combat: bool = True) -> Cost:
    """The move action, the simple action, or both. `combat` is off for what the exhausted can still do."""

    def pay(scene: Scene) -> None:
        character = scene.current(who or scene.actor)
        turn = scene.now.turn(character)
        if turn is None:
            return
        if combat and (act or character.effect(stats.ENGULFED)) and (reason := unfit(scene.now, character)):
            scene.disallow(reason)
        if reason := _refusal(scene.now, character, turn, move=move, act=act):
            scene.disallow(reason)
        spent = scene.edit_turn(character)
        spent.moved, spent.acted = turn.moved or move, turn.acted or act

    return pay


simple = spend(act=True)
move = spend(move=True)
full_turn = spend(move=True, act=True)


def free(scene: Scene) -> None:
    """A free action, which may come on anyone's turn. Online there is as much room in each Matrix turn."""
    actor = scene.current(scene.actor)
    if (turn := scene.now.turn(actor)) is None:
        return
    online = actor.effect(stats.ONLINE) or actor.kind.digital
    most = stats.value(scene.now, actor, "free_actions") * (scene.now.settings.matrix_turns if online else 1)
    if turn.free >= most:
        scene.disallow(f"{actor.name} has no free action left this round.")
    scene.edit_turn(actor).free = turn.free + 1


def _refusal(world: World, character: Character, turn: Turn, *, move: bool, act: bool) -> str:
    if not world.is_current(character):
        return f"It is not {character.name}'s turn."
    if act and turn.acted:
        return f"{character.name} has used this turn's action."
    if move and turn.moved:
        return f"{character.name} has used this turn's move{', and this takes a full turn' if act else ''}."
    return ""
