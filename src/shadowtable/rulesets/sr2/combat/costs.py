"""A phase, and what an action takes out of it."""

from collections.abc import Callable

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import Values
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import rolling
from shadowtable.rulesets.sr2.core.pools import COMBAT_POOL, Pool
from shadowtable.rulesets.sr2.state import Character, Phase, Scene, World

SIMPLE, COMPLEX = 1, 2


def actions_left(world: World, character: Character) -> int:
    """The Simple Actions that they could take now."""
    if stats.is_out(character):
        return 0
    fight = world.fight
    if fight is None or character.id not in fight.turns:
        return COMPLEX
    return max(0, COMPLEX - fight.turns[character.id].phase.simple) if fight.current == character.id else 0


def takes(size: int) -> Callable[[Scene], None]:
    """The cost of a Simple or a Complex Action, which also spoils an aim. Outside a fight it is nothing."""

    def pay(scene: Scene) -> None:
        phase = _with_room_for(scene, size)
        turn = scene.edit_turn(scene.actor)
        turn.aimed, turn.phase = 0, replace(phase, simple=phase.simple + size)
        if size == COMPLEX:
            _enter_service(scene)

    return pay


def attack(scene: Scene, size: int, pool: Pool, choices: Values, recoil: int | None = None) -> None:
    """Pay the action and the dice, count the target, and keep the choices for the next attack's form.

    Only a shot has a `recoil`: what has built up in the phase with it.
    """
    phase, actor = _with_room_for(scene, size), scene.actor
    turn = scene.edit_turn(actor)
    turn.aimed, turn.last = 0, choices
    turn.phase = replace(
        phase,
        simple=phase.simple + size,
        pool=phase.pool + pool.taken(COMBAT_POOL),
        recoil=phase.recoil if recoil is None else recoil,
        shots=phase.shots if recoil is None else (*phase.shots, choices["weapon"]),
        targets=(*phase.targets, choices["target"]),
    )
    rolling.spend_karma(scene, pool)
    _enter_service(scene)


def _enter_service(scene: Scene) -> None:
    actor = scene.actor
    if actor.talent.master and scene.now.fighting(actor):
        scene.edit(actor).talent = replace(scene.current(actor).talent, fought=True)


def _with_room_for(scene: Scene, size: int) -> Phase:
    actor, world = scene.actor, scene.now
    if actions_left(world, actor) < size and world.fighting(actor):
        kind = "Complex" if size == COMPLEX else "Simple"
        spent = f"{actor.name} has no {kind} Action left in this phase."
        scene.disallow(spent if world.is_current(actor) else f"It is not {actor.name}'s phase.")
    return world.phase(actor)
