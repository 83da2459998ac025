"""A phase, and what an action takes out of it."""

from collections.abc import Callable

from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.state import Character, Scene, World

SIMPLE, COMPLEX = 1, 2


def actions_left(world: World, character: Character) -> int:
    """The Simple Actions that they could take now."""
    waiting = world.fighting(character) and not world.is_current(character)
    return 0 if waiting or not able(world, character) else max(0, COMPLEX - world.phase(character).simple)


def takes(size: int) -> Callable[[Scene], None]:
    """The cost of a Simple or a Complex Action, which also spoils an aim. Outside a fight it is nothing."""

    def pay(scene: Scene) -> None:
        actor, world = scene.actor, scene.now
        if not world.fighting(actor):
            return
        if not world.is_current(actor):
            scene.disallow(f"It is not {actor.name}'s phase.")
        elif actions_left(world, actor) < size:
            scene.disallow(
                f"{actor.name} has no {'Complex' if size == COMPLEX else 'Simple'} Action left in this phase."
            )
        phase = world.phase(actor)
        turn = scene.edit_turn(actor)
        turn.aimed, turn.phase = 0, replace(phase, simple=phase.simple + size)

    return pay


def use_up(scene: Scene, table: str, key: str, count: int = 1) -> None:
    own = stats.of(scene.now, scene.current(scene.actor))
    scene.edit(scene.actor).build = arms.after_using(own, table, key, count)
