"""A phase, and what an action takes out of it."""

from collections.abc import Callable
from typing import Any

from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2.core import situations
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.state import Character, Scene, World

SIMPLE, COMPLEX = 1, 2
KEPT_FIELDS = frozenset({"target", "weapon", "mode", "range", "cover"})


def change_phase(scene: Scene, character: Character, **fields: Any) -> None:
    scene.edit_turn(character).phase = replace(scene.now.phase(character), **fields)


def count_attack(scene: Scene, target: Character, **fields: Any) -> None:
    """Count the target for this phase, and keep the form for the next attack."""
    actor = scene.actor
    phase = scene.now.phase(actor)
    kept = {field.name: field.value for field in scene.ask.fields if field.name in KEPT_FIELDS}
    draft_turn = scene.edit_turn(actor)
    draft_turn.last, draft_turn.phase = kept, replace(phase, targets=(*phase.targets, target.id), **fields)


def other_targets(world: World, actor: Character, target: Character) -> Part:
    return situations.part(world.settings, "extra-target", len(set(world.phase(actor).targets) - {target.id}))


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
        draft_turn = scene.edit_turn(actor)
        draft_turn.aimed, draft_turn.phase = 0, replace(phase, simple=phase.simple + size)

    return pay
